"""The API routes for events, their entries and their matches."""
