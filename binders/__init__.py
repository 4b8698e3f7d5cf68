"""Copies of cards: packs, binders, trades, printed runs, and following fighters."""
