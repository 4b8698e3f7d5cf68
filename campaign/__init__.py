"""Solo play: the campaign, and the daily bout."""
