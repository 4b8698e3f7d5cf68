"""Holds the pages that import and export fight records."""
