"""The API of the campaign and of the daily bout."""
