"""The trading game on the site."""
