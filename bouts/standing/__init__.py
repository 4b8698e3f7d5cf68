"""Ratings and belts."""
