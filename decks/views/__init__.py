"""The pages for decks. Each view is thin, and calls the same services as the API."""
