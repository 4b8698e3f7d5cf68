"""Predicts what the opponent will do next, from the cards that they have revealed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from games.interface import Event, Json
from games.trading.bots.appraisal import ZONES
from games.trading.bots.assumptions import assumptions_for
from games.trading.cards import TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import Discipline, RuleSet

# Beliefs before anything is seen.
_USUALLY_GUARDED = {
    "standing": {"head": 0.65, "body": 0.3, "legs": 0.3, "grappling": 0.2},
    "clinch": {"head": 0.65, "body": 0.3, "legs": 0.15, "grappling": 0.2},
    "ground": {"head": 0.3, "body": 0.15, "legs": 0.6, "grappling": 0.7},
}
_GUARD_SHIFTS = {-0.6: 0.05, 0.0: 0.15, 0.5: 0.4, 0.85: 0.4}
"""How far opponents move their guard to where they were last attacked, and how common each is.

Below 0 they expect a change of target, and above 0 the same again.
"""
# How often opponents go for an opening, how much likelier they are to guard their own, and how many
# exchanges of evidence each belief is worth.
_TAKES_OPENING, _TAKES_EVIDENCE = 0.75, 2
_GUARDS_OPENING, _GUARDS_EVIDENCE = 0.5, 4


@dataclass(frozen=True, slots=True)
class SeenExchange:
    """One exchange, as the opponent played it."""

    position: str
    attack: Json | None
    covered: Sequence[str]
    last_hit: str | None
    """The zone in which the bot had most recently attacked them."""
    my_opening: str | None
    their_opening: str | None


class Habits:
    """Where the opponent tends to attack and to guard, going by this bout's events."""

    def __init__(self, view: Json, events: Sequence[Event]) -> None:
        self._view = view
        self._them: Json = view["seats"][1 - view["seat"]]
        self._assumed = assumptions_for(view)
        self._seen: list[SeenExchange] = []
        self._last_hit: str | None = None
        position, openings = "standing", [None, None]
        for event in events:
            if event.kind == "status":
                position, seats = event.data["position"], event.data["seats"]
                openings = [seats[view["seat"]].get("open"), seats[1 - view["seat"]].get("open")]
            elif event.kind == "reveal":
                theirs = event.data["choices"][1 - view["seat"]]
                covered = theirs["defence"]["covers"] if theirs["defence"] else ()
                self._seen.append(
                    SeenExchange(position, theirs["attack"], covered, self._last_hit, *openings)
                )
            elif event.kind == "attack" and event.data["seat"] == view["seat"]:
                self._last_hit = event.data["zone"]

    def guarded(self) -> dict[str, float]:
        """Return the chance that each zone is covered, from their favourites and how they react."""
        shift = self._guard_shift()
        chances = {}
        for zone in ZONES:
            surprise = sum(
                (zone in seen.covered) - self._cover_chance(zone, seen.position, seen.last_hit, shift)
                for seen in self._seen
            )
            chance = self._cover_chance(zone, self._view["position"], self._last_hit, shift)
            chances[zone] = min(
                1.0, max(0.0, chance + surprise / (len(self._seen) + self._assumed.guard_evidence))
            )
        if zone := self._them["open"]:
            held = [seen.their_opening in seen.covered for seen in self._seen if seen.their_opening]
            chances[zone] = _believed(min(1, chances[zone] + _GUARDS_OPENING), _GUARDS_EVIDENCE, held)
        return chances

    def _cover_chance(self, zone: str, position: str, last_hit: str | None, shift: float) -> float:
        usual = _USUALLY_GUARDED[position][zone]
        if zone == last_hit:
            return usual + shift * (1 - usual if shift > 0 else usual)
        return usual * (1 - self._assumed.drawn_away * shift) if last_hit else usual

    def _guard_shift(self) -> float:
        """Return how strongly they move their guard to where they were last attacked, by Bayes' rule."""
        beliefs = dict(_GUARD_SHIFTS)
        for seen in self._seen:
            if seen.last_hit:
                for shift in beliefs:
                    chance = self._cover_chance(seen.last_hit, seen.position, seen.last_hit, shift)
                    beliefs[shift] *= chance if seen.last_hit in seen.covered else 1 - chance
        return sum(shift * belief for shift, belief in beliefs.items()) / sum(beliefs.values())

    def threat(self) -> dict[str, float]:
        """Return the chance of an attack on each zone, from their style, the cards shown and their Gas."""
        gas = self._them["gas"]
        usual = _starter_style if self._assumed.reads_starters else _style
        style = usual(tuple(self._them["fighter"]["disciplines"]), self._them["place"], self._view["rules"])
        weights = dict.fromkeys(ZONES, 0.0)
        for (zone, cost), share in style.items():
            weights[zone] += self._assumed.attack_evidence * share * (cost <= gas)
        for seen in self._seen:
            if seen.attack and seen.attack["gas"] <= gas and seen.position == self._view["position"]:
                weights[seen.attack["zone"]] += 1
        # With little Gas, or caught out of position, all that they may have is the basic strike.
        stranded = gas < 2 or self._them["place"] == "bottom"
        weights["body"] += self._assumed.attack_evidence * (0.6 if stranded else 0.05)
        if opening := self._view["seats"][self._view["seat"]]["open"]:
            self._draw_to(opening, weights)
        total = sum(weights.values())
        return {zone: weight / total for zone, weight in weights.items()}

    def _draw_to(self, opening: str, weights: dict[str, float]) -> None:
        """Raise the weight of an opening that they could attack, to match how often they go for one."""
        took = [s.attack["zone"] == s.my_opening for s in self._seen if s.my_opening and s.attack]
        chance, total = _believed(_TAKES_OPENING, _TAKES_EVIDENCE, took), sum(weights.values())
        if 0 < weights[opening] < chance * total:
            weights[opening] = (total - weights[opening]) * chance / (1 - chance)


def _believed(usual: float, evidence: float, seen: Sequence[bool]) -> float:
    """Return a chance, from what is usual, how many sightings that is worth, and the sightings so far."""
    return (usual * evidence + sum(seen)) / (evidence + len(seen))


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


@cache
def _starter_style(disciplines: tuple[str, ...], place: str, rules: str) -> dict[tuple[str, int], float]:
    """Return the share of each zone and cost in these disciplines' starters, weighted by damage."""
    attacks: Counter[tuple[str, int]] = Counter()
    for card in (card for each in disciplines for card in starter_deck(Discipline(each)).fight_cards):
        if isinstance(card, TechniqueCard) and card.is_attack and place in card.positions:
            attacks[str(card.zone), card.gas] += 0 if banned_reason(card, RuleSet(rules)) else card.damage
    return {key: count / attacks.total() for key, count in attacks.items() if count}
