"""Turns a path into the site's public address for it."""

from django.conf import settings


def public_url(path: str) -> str:
    """Return the public address of a path, for links that leave the site."""
    return settings.SITE_URL + path
