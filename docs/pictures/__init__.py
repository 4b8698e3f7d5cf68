"""Follows the guides in Chromium, by the labels that they name, and takes their pictures again."""
