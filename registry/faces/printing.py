"""Keeps `registry.faces.printing.cards_pdf` working for programs written against the first release."""

from registry.card_art.printing import cards_pdf

__all__ = ["cards_pdf"]
