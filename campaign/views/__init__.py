"""The pages of the campaign and of the daily bout."""
