"""Webhooks: news from the outbox, signed and posted to an account's own programs or to Discord."""
