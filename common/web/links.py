from django.conf import settings


def absolute(path: str) -> str:
    """The public address of a path, for links that leave the site."""
    return settings.SITE_URL + path
