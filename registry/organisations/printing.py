"""Makes one PDF of the cards that a gym chooses from its roster."""

from collections.abc import Sequence

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from common.errors import Refused
from registry.card_art.printing import cards_pdf, print_shop_pdf
from registry.models import Card, Organisation
from registry.organisations.access import require_gym_manager

MOST_CARDS = 100
MOST_COPIES = 9


class Layout(TextChoices):
    HOME = "home", gettext_lazy("At home: nine to an A4 sheet, with the backs on the other side")
    SHOP = "shop", gettext_lazy("For a print shop: each front and back on its own page, with 3 mm of bleed")


def cards_of(gym: Organisation) -> QuerySet[Card]:
    """Return the published cards of those on the roster, by name."""
    cards = Card.objects.published().filter(profile__in=gym.memberships.joined().values("profile"))
    return cards.select_related("revision", "profile").order_by("profile__search_name", "pk")


def gym_pdf(user: User, gym: Organisation, card_ids: Sequence[str], layout: str, copies: int = 1) -> bytes:
    """Return these cards of the roster, fronts and backs. A print shop makes its own `copies`."""
    require_gym_manager(user, gym)
    ids = list(dict.fromkeys(card_ids))
    if not 1 <= len(ids) <= MOST_CARDS:
        message = _("Choose from 1 to %(most)d cards for one PDF.") % {"most": MOST_CARDS}
        raise Refused.about("card", message)
    if others := set(ids) - set(cards_of(gym).values_list("pk", flat=True)):
        message = _("%(card)s is not a published card of somebody on this roster.")
        raise Refused.about("card", message % {"card": min(others)[:60]})
    if layout == Layout.SHOP:
        return print_shop_pdf(ids)
    return cards_pdf([card_id for card_id in ids for _copy in range(copies)], backs=True)
