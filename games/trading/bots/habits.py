"""Predicts what the opponent will do next, from the cards that they have revealed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from games.interface import Event, Json
from games.trading.bots.appraisal import ZONES
from games.trading.cards import TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import RuleSet

# Beliefs before anything is seen, and how many exchanges of evidence they are worth.
_USUALLY_GUARDED = {
    "standing": {"head": 0.65, "body": 0.3, "legs": 0.3, "grappling": 0.2},
    "clinch": {"head": 0.65, "body": 0.3, "legs": 0.15, "grappling": 0.2},
    "ground": {"head": 0.3, "body": 0.15, "legs": 0.6, "grappling": 0.7},
}
_PRIOR_EXCHANGES = 6
_GUARD_SHIFTS = {-0.6: 0.05, 0.0: 0.15, 0.5: 0.4, 0.85: 0.4}
"""How far opponents move their guard to where they were last attacked, and how common each is.

Below 0 they expect a change of target, and above 0 the same again.
"""
_DRAWN_AWAY = 0.5


@dataclass(frozen=True, slots=True)
class SeenExchange:
    """One exchange, as the opponent played it."""

    position: str
    attack: Json | None
    covered: Sequence[str]
    last_hit: str | None
    """The zone in which the bot had most recently attacked them."""


class Habits:
    """Where the opponent tends to attack and to guard, going by this bout's events."""

    def __init__(self, view: Json, events: Sequence[Event]) -> None:
        self._view = view
        self._them: Json = view["seats"][1 - view["seat"]]
        self._seen: list[SeenExchange] = []
        self._last_hit: str | None = None
        position = "standing"
        for event in events:
            if event.kind == "status":
                position = event.data["position"]
            elif event.kind == "reveal":
                theirs = event.data["choices"][1 - view["seat"]]
                covered = theirs["defence"]["covers"] if theirs["defence"] else ()
                self._seen.append(SeenExchange(position, theirs["attack"], covered, self._last_hit))
            elif event.kind == "attack" and event.data["seat"] == view["seat"]:
                self._last_hit = event.data["zone"]

    def guarded(self) -> dict[str, float]:
        """Return the chance that each zone is covered, from their favourites and how they react."""
        shift = self._guard_shift()
        chances = {}
        for zone in ZONES:
            surprise = sum(
                (zone in seen.covered) - _cover_chance(zone, seen.position, seen.last_hit, shift)
                for seen in self._seen
            )
            chance = _cover_chance(zone, self._view["position"], self._last_hit, shift)
            chances[zone] = min(1.0, max(0.0, chance + surprise / (len(self._seen) + _PRIOR_EXCHANGES)))
        return chances

    def _guard_shift(self) -> float:
        """Return how strongly they move their guard to where they were last attacked, by Bayes' rule."""
        beliefs = dict(_GUARD_SHIFTS)
        for seen in self._seen:
            if seen.last_hit:
                for shift in beliefs:
                    chance = _cover_chance(seen.last_hit, seen.position, seen.last_hit, shift)
                    beliefs[shift] *= chance if seen.last_hit in seen.covered else 1 - chance
        return sum(shift * belief for shift, belief in beliefs.items()) / sum(beliefs.values())

    def threat(self) -> dict[str, float]:
        """Return the chance of an attack on each zone, from their style, the cards shown and their Gas."""
        gas = self._them["gas"]
        style = _style(tuple(self._them["fighter"]["disciplines"]), self._them["place"], self._view["rules"])
        weights = dict.fromkeys(ZONES, 0.0)
        for (zone, cost), share in style.items():
            weights[zone] += _PRIOR_EXCHANGES * share * (cost <= gas)
        for seen in self._seen:
            if seen.attack and seen.attack["gas"] <= gas and seen.position == self._view["position"]:
                weights[seen.attack["zone"]] += 1
        # With little Gas, or caught out of position, all that they may have is the basic strike.
        stranded = gas < 2 or self._them["place"] == "bottom"
        weights["body"] += _PRIOR_EXCHANGES * (0.6 if stranded else 0.05)
        total = sum(weights.values())
        return {zone: weight / total for zone, weight in weights.items()}


def _cover_chance(zone: str, position: str, last_hit: str | None, shift: float) -> float:
    usual = _USUALLY_GUARDED[position][zone]
    if zone == last_hit:
        return usual + shift * (1 - usual if shift > 0 else usual)
    return usual * (1 - _DRAWN_AWAY * shift) if last_hit else usual


@cache
def _style(disciplines: tuple[str, ...], place: str, rules: str) -> dict[tuple[str, int], float]:
    """Return the share of each zone and cost among the attacks that these disciplines have from a place."""
    attacks = Counter(
        (str(card.zone), card.gas)
        for card in catalogue().values()
        if isinstance(card, TechniqueCard)
        and card.is_attack
        and place in card.positions
        and not set(card.disciplines).isdisjoint(disciplines)
        and not banned_reason(card, RuleSet(rules))
    )
    return {key: count / attacks.total() for key, count in attacks.items()}
