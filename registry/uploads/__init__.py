"""Turns uploaded pictures into files that are safe to keep and show."""
