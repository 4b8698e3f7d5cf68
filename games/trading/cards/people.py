"""Makes cards for people, from each discipline's stat template, the tier and the crew role."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from operator import add

from games.interface import Json
from games.trading.cards import CornerCard, FighterCard
from games.trading.cards.effects import Duration, Effect, EffectKind
from games.trading.cards.signatures import SIGNATURES, Signature
from games.trading.data_files import read_data
from games.trading.enums import CrewRole, Discipline, Stats, Tier
from games.trading.versions import RULES_VERSION

_DATA = read_data("people")

TEMPLATES: Mapping[Discipline, Stats] = {
    discipline: Stats(*_DATA["templates"][discipline]) for discipline in Discipline
}


def fighter_purse(tier: Tier) -> int:
    return int(_DATA["purse"]["fighter"][tier.rank])


def card_purse(tier: Tier) -> int:
    """Return the Purse cost of any card of this tier but a Fighter."""
    return int(_DATA["purse"]["other"][tier.rank])


def tier_points(discipline: Discipline, tier: Tier) -> Stats:
    """Return the points that a tier adds to the template: none for a Prospect, four for a World Champion."""
    earned = _DATA["tier_points"][discipline][: tier.rank]
    return Stats(*(earned.count(stat) for stat in Stats._fields))


def fighter_card(
    id: str,
    name: str,
    tier: Tier,
    disciplines: Iterable[Discipline],
    stats: Stats,
    signature: Signature | None = None,
) -> FighterCard:
    return FighterCard(
        id=id,
        name=name,
        tier=tier,
        purse=fighter_purse(tier),
        disciplines=tuple(disciplines),
        stats=stats,
        signature=signature,
    )


def corner_card(id: str, name: str, tier: Tier, role: CrewRole, version: int = RULES_VERSION) -> CornerCard:
    """Return a crew member's card. The role gives the ability, and the tier its strength."""
    abilities = _abilities(version)
    effects = tuple(
        Effect(EffectKind(ability["kind"]), amount, lasts=Duration.ROUND)
        for ability in abilities[role]
        if (amount := ability["amounts"][tier.rank])
    )
    gas = abilities.get("gas", 0)
    return CornerCard(
        id=id, name=name, tier=tier, purse=card_purse(tier), role=role, effects=effects, gas=gas
    )


@cache
def _abilities(version: int) -> Json:
    abilities: Json = read_data("people", version)["abilities"]
    return abilities


def reference_fighter(discipline: Discipline, tier: Tier) -> FighterCard:
    """Return a fictional fighter with the template and the tier's points, and no shifts from a record."""
    stats = Stats(*map(sum, zip(TEMPLATES[discipline], tier_points(discipline, tier), strict=True)))
    id = f"reference-{discipline}-{tier}".replace("_", "-")
    return replace(
        fighter_card(id, f"{discipline.english_label} {tier.english_label}", tier, [discipline], stats),
        house=True,
    )


def career_cards(discipline: Discipline, tier: Tier) -> list[FighterCard]:
    """Return fictional fighters of this tier, with the most lopsided shapes that real careers give."""
    plain = reference_fighter(discipline, tier)
    return [
        replace(
            plain,
            id=f"{plain.id}-{number}",
            name=f"{plain.name} {number}",
            stats=Stats(*map(add, plain.stats, shifts)),
            signature=SIGNATURES[signature],
        )
        for number, (shifts, signature) in enumerate(read_data("career_shapes")["shapes"], 1)
    ]


def house_fighter(discipline: Discipline) -> FighterCard:
    """Return the fictional Prospect who leads a discipline's starter deck."""
    return replace(
        reference_fighter(discipline, Tier.PROSPECT),
        id=f"house-{discipline}".replace("_", "-"),
        name=_DATA["house_fighters"][discipline],
    )
