"""The computer players of Super Fisto."""
