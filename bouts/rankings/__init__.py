"""Ratings, belts and win-loss records, and which bouts count towards them."""
