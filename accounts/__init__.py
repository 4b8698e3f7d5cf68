"""Users, their roles, tokens and notifications."""
