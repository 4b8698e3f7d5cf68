"""Keeps `registry.faces.portraits.photo_urls` working for programs written against the first release."""

from registry.card_art.photo_urls import photo_urls

__all__ = ["photo_urls"]
