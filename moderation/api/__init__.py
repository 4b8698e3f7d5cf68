"""The API for reports, measures and blocks."""
