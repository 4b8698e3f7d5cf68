"""The template tags that show a card, or only its picture, as HTML."""

from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from games.trading.cards import Card
from games.translation import cached_by_language
from registry.card_art.card_face import background_colour, face_of, subject_of
from registry.card_art.image_cache import design_version
from registry.card_art.looks import NO_CHOICE, Likeness, Look
from registry.card_art.photo_urls import Portrait
from registry.card_art.pictograms.drawings import Subject
from registry.card_art.pictograms.svg import FIGHTER_ID, VIEW_BOX

# A card's HTML is about 1 kB, and a bout's page shows some twenty cards at every exchange.
CARDS_KEPT = 4096

# A translation of one of these must be a part of the stat's whole name, though it need not be the start.
_SHORT_STATS = (
    pgettext_lazy("the start of “Power”", "Pow"),
    pgettext_lazy("the start of “Speed”", "Spe"),
    pgettext_lazy("the start of “Technique”", "Tec"),
    pgettext_lazy("the start of “Defence”", "Def"),
    pgettext_lazy("the start of “Stamina”", "Sta"),
    pgettext_lazy("the start of “Heart”", "Hea"),
)

register = template.Library()


@register.simple_tag(name="card")
@cached_by_language(CARDS_KEPT)
def card_html(card: Card, gas: int | str | None = None, photo: Portrait = "", record: str = "") -> SafeString:
    """Render a card that fills the width it is given.

    It makes no query, and may sit in a link, label or button.

    `gas` is the true cost in a bout, `photo` an address from `photo_urls` or anything from
    `portraits`, and `record` is as "12–3–1".
    """
    address, look = _address_and_look(photo)
    face = face_of(card, look)
    # A missing template variable arrives as an empty string.
    cost = gas if isinstance(gas, int) and face.gas is not None else face.gas
    context = {
        "card": card,
        "face": face,
        "art": _art(face.drawing),
        "stats": [_stat(*stat, str(short)) for stat, short in zip(face.stats, _SHORT_STATS, strict=False)],
        "gas": cost,
        "gas_changed": cost != face.gas,
        "photo": address,
        "record": record,
    }
    return render_to_string("registry/card_art/card.html", context)


def _address_and_look(portrait: Portrait) -> tuple[str, Look]:
    return ("", portrait) if isinstance(portrait, Look) else (portrait, NO_CHOICE)


@cache
def _stat(name: str, value: int, short: str) -> SafeString:
    """Render one stat, whose name a small card cuts to the part that is `short`.

    This is not in the template, where it took half of a card's time.
    """
    before, kept, after = name.partition(short) if short in name else ("", name, "")
    start = format_html("<i>{}</i>", before) if before else ""
    html = '<span style="--value:{0}"><small>{1}{2}<i>{3} </i></small><b>{0}</b></span>'
    return format_html(html, value, start, kept, after)


@register.simple_tag
@lru_cache(CARDS_KEPT)
def pictogram(card: Card, photo: Portrait = "") -> SafeString:
    """Render a card's art alone, as a small tile for a row. Set `--size` to change its height."""
    address, look = _address_and_look(photo)
    art = (
        format_html('<img src="{}" alt="" loading="lazy">', address)
        if address
        else _art(subject_of(card, look))
    )
    return format_html(
        '<span class="pictogram tier-{}" style="--field:{}">{}</span>',
        card.tier,
        background_colour(card),
        art,
    )


@register.simple_tag(name="drawing")
@lru_cache(CARDS_KEPT)
def _art(subject: Subject) -> SafeString:
    """Render a pictogram as an SVG that refers to the shared sprite, or to the file of a fighter's look."""
    if isinstance(subject, Likeness):
        file, fragment = reverse("registry:likeness", args=[subject.name]), FIGHTER_ID
    else:
        file, fragment = reverse("registry:art"), subject
    address = f"{file}?v={design_version()}#{fragment}"
    return format_html('<svg viewBox="{}" aria-hidden="true"><use href="{}"/></svg>', VIEW_BOX, address)
