from games.trading.cards import Card as PlayableCard
from games.trading.people import house_fighter
from games.trading.words import CardType, Discipline, Tier
from registry.faces.portraits import photo_url
from registry.models import Card

_BILL = (
    (Tier.WORLD_CHAMPION, Discipline.MUAY_THAI),
    (Tier.LEGEND, Discipline.TAEKWONDO),
    (Tier.ELITE, Discipline.BOXING),
)


def headliners() -> list[tuple[PlayableCard, str]]:
    """Three fighters for the front page, with their photos. House fighters stand in on a new site."""
    people = Card.objects.published().filter(type=CardType.FIGHTER, profile__isnull=False)
    bill: list[tuple[PlayableCard, str]] = []
    for tier, discipline in _BILL:
        others = people.exclude(pk__in=[card.id for card, _ in bill]).select_related("revision", "profile")
        best = others.filter(tier_rank__lte=tier.rank).order_by("-tier_rank", "search_name", "id")
        card = best.in_discipline(discipline).first() or best.first()
        bill.append((card.playable(), photo_url(card)) if card else (house_fighter(discipline), ""))
    return bill
