"""Saves a whole site in one file, and restores it. docs/developing/stored-data.md has the format."""
