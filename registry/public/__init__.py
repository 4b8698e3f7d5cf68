"""Reads what anyone may see of fighters and cards. Nothing private or unverified is read here."""
