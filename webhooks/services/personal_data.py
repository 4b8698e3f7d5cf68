"""Gives an account's webhooks for the export of its data."""

from typing import Any

from accounts.models import User


def webhooks_of(user: User) -> list[dict[str, Any]]:
    """Return the account's webhooks with their deliveries, and without their signing secrets."""
    return [
        {name: getattr(webhook, name) for name in ("url", "format", "events", "active", "created_at")}
        | {"deliveries": list(webhook.deliveries.values("event", "status", "created_at"))}
        for webhook in user.webhooks.all()
    ]
