"""Issues and revises the cards that people earn, and looks cards up for decks and bouts."""
