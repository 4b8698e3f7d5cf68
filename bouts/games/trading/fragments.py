"""Keeps the small parts of a table once they are drawn, since the same ones come round in every bout."""

from collections.abc import Hashable

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.translation import cached_by_language

# Most take a few hundred bytes, and a card of the hand about 3 kB.
FRAGMENTS_KEPT = 16384


@cached_by_language(FRAGMENTS_KEPT)
def fragment(name: str, **context: Hashable) -> SafeString:
    """Draw a template in `bouts/trading/` that depends on only these values and the language."""
    html = render_to_string(f"bouts/trading/{name}.html", context)
    return mark_safe(" ".join(filter(None, map(str.strip, html.splitlines()))))


def joined(*parts: SafeString) -> SafeString:
    return mark_safe("".join(parts))
