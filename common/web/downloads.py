"""Makes replies that are files."""

from pathlib import PurePath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_SHOWN = {".pdf": "application/pdf", ".png": "image/png", ".jpg": "image/jpeg"}
_SAVED = {".csv": "text/csv; charset=utf-8", ".json": "application/json", ".txt": "text/plain; charset=utf-8"}


def download(name: str, content: bytes | str) -> HttpResponse:
    """Return a file as a reply. Its name's ending gives its type, and whether a browser shows or saves it."""
    suffix = PurePath(name).suffix
    headers = {"Content-Disposition": content_disposition_header(suffix in _SAVED, name)}
    return HttpResponse(content, content_type=(_SHOWN | _SAVED)[suffix], headers=headers)
