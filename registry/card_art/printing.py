"""Makes a PDF of published cards, for printing."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from common.background import run_aside_promptly
from common.errors import NotFound, Refused
from registry.card_art.image_cache import image_files_for
from registry.card_art.print_sheets import print_sheets, shop_pages
from registry.card_art.rendering import BackImage
from registry.models import Card
from registry.public.backs import back_of


def cards_pdf(card_ids: Iterable[str], *, backs: bool = False) -> bytes:
    """Return a PDF of the cards at 63 × 88 mm, nine to a page, in this order.

    Repeat an id for more copies. With `backs`, every other page holds the backs of the page before.
    """
    ids = list(card_ids)
    cards = _published(ids)
    with image_files_for(list(cards.values())) as images:
        reverses = {id: BackImage(images[id].inputs, back_of(cards[id])) for id in cards} if backs else None
        return run_aside_promptly(print_sheets, ids, images, reverses)


def print_shop_pdf(card_ids: Iterable[str]) -> bytes:
    """Return a PDF for a print shop: each card's front and then its back, a page each, with bleed."""
    ids = list(card_ids)
    cards = _published(ids)
    with image_files_for(list(cards.values())) as images:
        sides = [(images[id], BackImage(images[id].inputs, back_of(cards[id]))) for id in ids]
        return run_aside_promptly(shop_pages, sides)


def _published(ids: list[str]) -> dict[str, Card]:
    if not ids:
        raise Refused(_("There are no cards to print."), code="nothing_to_print")
    cards = Card.objects.published().select_related("revision", "profile").in_bulk(set(ids))
    if missing := sorted(set(ids) - cards.keys()):
        raise NotFound(
            _("These cards are retired or unknown, so cannot be printed: %(cards)s.")
            % {"cards": ", ".join(missing)}
        )
    return cards
