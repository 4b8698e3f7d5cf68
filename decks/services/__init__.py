"""What people can do with decks. Pages, the API and bouts all call these."""
