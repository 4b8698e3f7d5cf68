"""Checks which scripts card images can be drawn in."""

from collections.abc import Iterator

from PIL import features

from games.text import listed
from operations.doctor.findings import Finding, Part
from registry.card_art.text_layout import drawable

FONTS = Part("fonts")
# A word in each script. The Thai stacks a tone mark on a vowel, which takes shaping.
_OWN = {"Latin": "Võ sĩ", "Cyrillic": "Боец", "Thai": "ผู้ชี้ขาด"}
_BY_PACKAGE = {
    "fonts-noto-core": {
        "Burmese": "လက်ဝှေ့",
        "Khmer": "ប្រដាល់",
        "Lao": "ມວຍ",
        "Arabic": "ملاكم",
        "Hebrew": "לוחם",
        "Devanagari": "कुश्ती",
        "Greek": "Πάλη",
        "Georgian": "ჭიდაობა",
        "Armenian": "Կոխ",
    },
    "fonts-noto-cjk": {"Japanese": "からて", "Chinese": "散打", "Korean": "태권도"},
}


def check() -> Iterator[Finding]:
    if not features.check("raqm"):
        yield FONTS.problem(
            "Pillow cannot shape text, so card images leave out Thai, Burmese, Arabic and the like.",
            "Install FriBiDi (`apt install libfribidi0`), and restart the site and its workers.",
        )
        return
    try:
        missing = _undrawable(_OWN)
    except OSError:
        missing = list(_OWN)
    if missing:
        yield FONTS.problem(
            f"Ringside's own fonts fail to draw {listed(missing)}.",
            "Install Ringside again, with its `fontpkg` dependencies.",
        )
        return
    yield FONTS.ok(f"Card images draw {listed(list(_OWN))}, and Thai is shaped.")
    for package, words in _BY_PACKAGE.items():
        if missing := _undrawable(words):
            yield FONTS.warning(
                f"Card images cannot draw names in {listed(missing)}.",
                f"If your fighters use them, `apt install {package}`, and restart the site and its workers.",
            )


def _undrawable(words: dict[str, str]) -> list[str]:
    return [script for script, word in words.items() if not drawable(word)]
