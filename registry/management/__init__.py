"""Holds the registry's management commands."""
