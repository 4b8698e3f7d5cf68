"""A language in which every message is its English inside ⟦ ⟧, so that unmarked text stands out."""

import re
from contextlib import contextmanager

from django.conf import settings
from django.test import override_settings
from django.utils import translation
from django.utils.translation import trans_real
from selectolax.lexbor import LexborHTMLParser

PSEUDO = "en-xa"
ASKS_FOR_PSEUDO = {"Accept-Language": PSEUDO}
_READ_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "data-confirm", "hx-confirm", "label")
_NOT_WORDS = "script, style, code, kbd, pre, textarea, [translate=no], body [lang]"
_INNERMOST = re.compile("⟦[^⟦⟧]*⟧")
_BREAK = "\0"


def _in_brackets(message):
    _context, _, text = message.rpartition(trans_real.CONTEXT_SEPARATOR)
    # Django splits this one at its commas.
    return text if text == "yes,no,maybe" else f"⟦{text}⟧"


@contextmanager
def pseudo_language():
    """Make it the active language, and the one that a request gets with the headers `ASKS_FOR_PSEUDO`."""
    with override_settings(LANGUAGES=[*settings.LANGUAGES, (PSEUDO, "Pseudo")]):
        catalogue = trans_real.translation(PSEUDO)
        catalogue.gettext = _in_brackets
        catalogue.ngettext = lambda one, many, count: _in_brackets(one if count == 1 else many)
        with translation.override(PSEUDO):
            yield


def outside_brackets(text):
    """Return the runs of a text that are in no message and have a word in them."""
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(_BREAK, text)
    runs = (" ".join(run.split()) for run in text.split(_BREAK))
    return [run for run in runs if re.search("[A-Za-z]{2}", run)]


def unmarked(html):
    """Return what people read or hear on a page that did not come through gettext."""
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_NOT_WORDS)):
        node.decompose()
    labels = [node.attributes[name] or "" for name in _READ_ATTRIBUTES for node in page.css(f"[{name}]")]
    return [run for text in (page.root.text(separator=_BREAK), *labels) for run in outside_brackets(text)]
