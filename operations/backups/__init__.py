"""A whole site in one file, and back. docs/developing/stored-data.md describes the format."""
