"""What is in a pack. The published odds and the dice both read these numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from games.trading.cards.catalogue import catalogue
from games.trading.enums import CardType, Tier


@dataclass(frozen=True)
class Slot:
    """One place in a pack. It holds a real person's card if it rolls one, and otherwise the catalogue's."""

    tiers: Mapping[Tier, int]
    """The percentage of the slot's catalogue cards that are of each tier."""
    person: CardType | None = None
    person_percent: int = 0

    def roll_person(self, dice: Random) -> CardType | None:
        """Return the type of real person's card that the slot holds this time, if any."""
        return self.person if dice.randrange(100) < self.person_percent else None

    def roll_catalogue_card(self, dice: Random) -> str:
        """Roll a tier, and return the id of any one of the catalogue's cards of that tier."""
        [tier] = dice.choices(list(self.tiers), list(self.tiers.values()))
        return dice.choice(catalogue_by_tier()[tier])

    def odds(self, people: Mapping[CardType, int]) -> dict[CardType | Tier, float]:
        """Return each outcome's percentage chance, given how many people's cards of each type there are."""
        odds: dict[CardType | Tier, float] = {}
        if self.person and people.get(self.person):
            odds[self.person] = self.person_percent
        if left := 100 - sum(odds.values()):
            odds |= {tier: percent * left / 100 for tier, percent in self.tiers.items()}
        return odds


_ANY = dict(zip(Tier, (60, 25, 10, 4, 1), strict=True))
_BETTER = {Tier.CONTENDER: 60, Tier.ELITE: 27, Tier.LEGEND: 10, Tier.WORLD_CHAMPION: 3}
_BEST = {Tier.ELITE: 65, Tier.LEGEND: 25, Tier.WORLD_CHAMPION: 10}

SLOTS = (
    Slot(_ANY),
    Slot(_ANY),
    Slot(_ANY, CardType.CORNER, 10),
    Slot(_BETTER),
    Slot(_BEST, CardType.FIGHTER, 100),
)


@cache
def catalogue_by_tier() -> dict[Tier, list[str]]:
    return {tier: sorted(id for id, card in catalogue().items() if card.tier == tier) for tier in Tier}
