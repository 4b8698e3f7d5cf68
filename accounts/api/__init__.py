"""The API routes for accounts, notifications and the caller's own credentials."""
