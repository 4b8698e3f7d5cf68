"""The template tags that draw copies, and say who holds a card."""
