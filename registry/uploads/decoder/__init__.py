"""Decodes an upload. Only a capped process imports this, never the site."""
