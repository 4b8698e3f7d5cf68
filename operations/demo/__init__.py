"""Fictional content for trying Ringside, made by the same services as real content."""
