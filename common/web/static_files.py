"""Gives each of the site's scripts and style sheets an address that changes with its content."""

from functools import cache
from pathlib import Path
from zlib import crc32

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStaticFiles(StaticFilesStorage):
    """Keeps a page loaded just after an upgrade from running the browser's copy of an older script.

    Django's own storage for this needs `collectstatic`, and this site has no such step.
    """

    def url(self, name: str | None) -> str:
        own = name and name.startswith(("css/", "js/"))
        return super().url(name) + (_version_query(name) if own else "")


@cache
def _version_query(name: str) -> str:
    path = finders.find(name)
    return f"?v={crc32(Path(path).read_bytes()):08x}" if path else ""
