"""Picks fonts for the text on card images, and fits it to its space.

Pillow has no font fallback, so each line takes the first font that can draw it.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import budoux
import fontpkg_anton
import fontpkg_barlow_condensed
import fontpkg_kanit
import fontpkg_oswald
from fontTools.ttLib import TTFont
from PIL import ImageDraw, ImageFont, features

DISPLAY = str(fontpkg_anton.ROOT / "files" / "Anton-Regular.ttf")
LABEL = str(fontpkg_barlow_condensed.ROOT / "files" / "BarlowCondensed-Bold.ttf")
PROSE = str(fontpkg_barlow_condensed.ROOT / "files" / "BarlowCondensed-Medium.ttf")
_CYRILLIC = str(fontpkg_oswald.ROOT / "files" / "Oswald[wght].ttf")
THAI_DISPLAY = str(fontpkg_kanit.ROOT / "files" / "Kanit-SemiBold.ttf")
THAI_PROSE = str(fontpkg_kanit.ROOT / "files" / "Kanit-Regular.ttf")
# Kanit is far wider than the condensed fonts that it stands in for, and its marks stack above the line.
_SCALES = dict.fromkeys((THAI_DISPLAY, THAI_PROSE), 0.84)
_THAI_LEADING = 1.2
_THAI_LETTERS = re.compile("[\u0e01-\u0e5b]")
# These fonts are used if the machine has them. Pillow looks for a bare name in the system's font folders.
_INSTALLED = (
    "NotoSans-Bold.ttf",
    *(
        f"NotoSans{script}-Bold.ttf"
        for script in ("Myanmar", "Khmer", "Lao", "Arabic", "Hebrew", "Georgian", "Armenian", "Devanagari")
    ),
    "Padauk-Bold.ttf",
    "NotoSansCJK-Bold.ttc",
    "DejaVuSansCondensed-Bold.ttf",
    "Arial Unicode.ttf",
    "YuGothB.ttc",
    "malgunbd.ttf",
    "mmrtextb.ttf",
)
# These scripts, from Hebrew to Burmese and Khmer, have letters that join, stack or run right to left.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
_JOINERS = "\u200c\u200d"
_GEORGIAN = re.compile("[\u10d0-\u10ff]")


@dataclass(frozen=True, slots=True)
class Line:
    """One line of text, with the font that draws it."""

    text: str
    font: ImageFont.FreeTypeFont

    @property
    def size(self) -> int:
        """Return the size that was asked for, which a wide font is drawn below."""
        return round(self.font.size / _SCALES.get(str(self.font.path), 1))

    @property
    def width(self) -> float:
        return self.font.getlength(self.text)

    @property
    def rise(self) -> float:
        """Return how far the letters reach above the baseline."""
        return -self.font.getbbox(self.text, anchor="ls")[1]

    @property
    def drop(self) -> float:
        """Return how far the letters reach below the baseline."""
        return max(0, self.font.getbbox(self.text, anchor="ls")[3])

    def draw(
        self, pen: ImageDraw.ImageDraw, x: float, baseline: float, colour: str, align: str = "l"
    ) -> None:
        pen.text((x, baseline), self.text, colour, self.font, anchor=f"{align}s")


def drawable(text: str) -> str:
    """Return the text without emoji and invisible characters, or "" if no font here can draw its letters."""
    kept = "".join(filter(_is_text, unicodedata.normalize("NFC", " ".join(text.split()))))
    plain = " ".join(kept.split()).strip(f" {_JOINERS}")
    forms = (plain, unicodedata.normalize("NFKC", plain))
    return next((form for form in forms if _font_for(form, DISPLAY)), "")


def capitals(text: str) -> str:
    """Return the text in capitals, if its script uses them and a font here has them."""
    # Georgian has capitals in Unicode but not in names.
    return text if _GEORGIAN.search(text) or not _font_for(text.upper(), DISPLAY) else text.upper()


def line(text: str, family: str, size: int) -> Line:
    """Return the text as a line, in the first font that can draw it. The text must be `drawable`."""
    # Without a shaper, the site's own Thai is still better drawn plainly than as empty boxes.
    path = _font_for(text, family) or (THAI_DISPLAY if _THAI_LETTERS.search(text) else family)
    return Line(text, _font(path, round(size * _SCALES.get(path, 1))))


def fitted(text: str, family: str, size: int, width: float, smallest: int) -> Line:
    """Return the text as one line that fits the width: shrunk as far as `smallest`, and then cut short."""
    natural = line(text, family, size).width
    if natural > width:
        size = max(smallest, int(size * width / natural))
    while size > smallest and line(text, family, size).width > width:
        size -= 1
    result = line(text, family, size)
    ellipsis = "…" if _font_for(f"{text}…", family) == _font_for(text, family) else ""
    while result.width > width:
        text = text[:-1].rstrip()
        result = Line(text + ellipsis, result.font)
    return result


def headline(text: str, size: int, width: float) -> list[Line]:
    """Return a name as large as it can be: on one line, or on two or three if one would be too small."""
    for count, largest, smallest in ((1, 1, 0.64), (2, 0.76, 0.4), (3, 0.4, 0)):
        rows = _balanced(text, count)
        fit = min(fitted(row, DISPLAY, int(size * largest), width, size // 5).size for row in rows)
        if fit >= size * smallest:
            break
    return [fitted(row, DISPLAY, int(fit), width, int(fit)) for row in rows]


def paragraphs(texts: tuple[str, ...], size: int, width: float) -> list[Line]:
    """Return these paragraphs wrapped into lines that fit the width."""
    lines = []
    for text in texts:
        row = ""
        for piece in _unbroken_pieces(text, size, width):
            if row and line(row + piece, PROSE, size).width > width:
                lines.append(line(row, PROSE, size))
                row = ""
            row = (row + piece).lstrip()
        lines.append(line(row, PROSE, size))
    return lines


def leading(text: str) -> float:
    """Return the least distance between two lines of this text, as a multiple of its size."""
    return _THAI_LEADING if _THAI_LETTERS.search(text) else 1


def has_thai(text: str) -> bool:
    return bool(_THAI_LETTERS.search(text))


def thai_words(text: str) -> list[str]:
    """Split Thai, which has no spaces between its words, at the places where a line may break."""
    return _thai_parser().parse(text)


def spaced(pen: ImageDraw.ImageDraw, text: Line, x: float, baseline: float, colour: str, gap: float) -> float:
    """Draw a line with extra space between its letters, unless they join or stack. Return where it ends."""
    if _NEEDS_SHAPING.search(text.text):
        text.draw(pen, x, baseline, colour)
        return x + text.width
    for index, letter in enumerate(text.text):
        at = x + text.font.getlength(text.text[: index + 1]) - text.font.getlength(letter) + gap * index
        pen.text((at, baseline), letter, colour, text.font, anchor="ls")
    return x + text.width + gap * len(text.text)


def _unbroken_pieces(text: str, size: int, width: float) -> Iterator[str]:
    """Yield the parts between which a line may break, each with the space before it.

    Thai has spaces between its phrases, which read best whole, so only one too long for a line is split.
    """
    for phrase in text.split():
        is_too_long = _THAI_LETTERS.search(phrase) and line(phrase, PROSE, size).width > width
        first, *rest = thai_words(phrase) if is_too_long else [phrase]
        yield from (f" {first}", *rest)


@cache
def _thai_parser() -> budoux.Parser:
    return budoux.load_default_thai_parser()


def _balanced(text: str, count: int) -> list[str]:
    """Split the text into rows of about equal length, after spaces and hyphens."""
    breaks = [match.end() for match in re.finditer("[ ・-](?=.)", text)]
    cuts = {min(breaks, key=lambda at: abs(at - len(text) * n / count)) for n in range(1, count) if breaks}
    edges = [0, *sorted(cuts), len(text)]
    return [text[start:end].strip() for start, end in pairwise(edges)]


def _is_text(character: str) -> bool:
    category = unicodedata.category(character)
    is_emoji_part = character in "\ufe0e\ufe0f" or "\U0001f3fb" <= character <= "\U0001f3ff"
    return character in _JOINERS or not (category[0] == "C" or category == "So" or is_emoji_part)


def _font_for(text: str, family: str) -> str | None:
    if _NEEDS_SHAPING.search(text) and not features.check("raqm"):
        return None
    wanted = set(map(ord, text))
    return next((path for path in _candidates(family) if wanted <= _characters(path)), None)


def _candidates(family: str) -> Iterator[str]:
    yield from (family, _CYRILLIC, THAI_PROSE if family == PROSE else THAI_DISPLAY)
    yield from _installed_fonts()


@cache
def _installed_fonts() -> list[str]:
    found = []
    for name in _INSTALLED:
        try:
            found.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return found


@cache
def _characters(path: str) -> frozenset[int]:
    with TTFont(path, fontNumber=0, lazy=True) as font:
        return frozenset(font.getBestCmap())


@lru_cache(maxsize=128)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size)
    if path == _CYRILLIC:
        font.set_variation_by_axes([600])
    return font
