"""Numbered cards that a fighter or their gym prints, each with a code that claims its copy."""
