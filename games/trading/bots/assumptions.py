"""What the bots take for granted about each version of the rules: the usual size of things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.interface import Json


@dataclass(frozen=True, slots=True, kw_only=True)
class Assumptions:
    """Rules of thumb for one rules version. Worths and prices are in points of damage."""

    typical_damage: float
    damage_a_gas: float
    """How much harder an attack hits for each Gas that it costs."""
    bare_miss: int
    """The percent chance that a typical attack misses unguarded. Below 0, that much guard adds no miss."""
    damage_per_gas: int
    """The damage of a body shot that drains 1 Gas."""
    style_worth: float
    """The worth of a point with each judge from Gear or an Event. In version 1 they are too few to count."""
    gas_worth: float
    gas_price: float
    """What the novice asks for each Gas that it spends before the last exchange of a round."""
    opening_price: float
    """What it costs to be open at a zone that is sure to be attacked."""
    place_worth: Mapping[str, float]
    """What an exchange in each place is worth, whatever the hand."""
    follow_up: float
    """What it is worth besides, as a share of the damage of the hardest attack held for that place."""
    unseen_attacks: Sequence[tuple[float, int]]
    """The worth and Gas cost of the attacks that a later exchange can probably draw."""
    drawn_away: float
    """How much of its usual guard a zone loses when the opponent covers where they were last hit."""
    reads_starters: bool
    """Whether to expect the harder attacks of the opponent's starters, or any of their disciplines'."""
    attack_evidence: int
    guard_evidence: int
    """How many exchanges it takes for an opponent's attacks, or guards, to count as much as what is usual."""

    # How much a hand needs a fresh card, a first defence and a free Training card.
    fresh_draw: float
    defence_need: float
    training_need: float

    # What an exchange brings each fighter, and how far luck moves the gap between them.
    usual_damage: float
    usual_points: float
    damage_spread: float
    points_spread: float


ASSUMPTIONS = {
    1: Assumptions(
        typical_damage=18,
        damage_a_gas=4,
        bare_miss=25,
        damage_per_gas=12,
        style_worth=0,
        gas_worth=1.8,
        gas_price=1.6,
        opening_price=0,
        place_worth={"standing": 0.0, "clinch": 1.0, "top": 5.0, "bottom": -4.0},
        follow_up=0.3,
        unseen_attacks=((7.0, 0), (8.3, 1), (10.0, 2), (11.5, 3)),
        drawn_away=0.5,
        attack_evidence=6,
        reads_starters=False,
        guard_evidence=6,
        fresh_draw=1.4,
        defence_need=0.9,
        training_need=2.0,
        usual_damage=9.5,
        usual_points=12.0,
        damage_spread=9.0,
        points_spread=15.0,
    ),
    2: Assumptions(
        typical_damage=21,
        damage_a_gas=6,
        bare_miss=-35,
        damage_per_gas=15,
        style_worth=0.5,
        gas_worth=3.5,
        gas_price=1.8,
        opening_price=2,
        place_worth={"standing": 0.0, "clinch": 2.5, "top": 11.0, "bottom": -7.0},
        follow_up=0.4,
        unseen_attacks=((8.0, 0), (14.0, 1), (20.0, 2), (26.0, 3)),
        drawn_away=0.7,
        attack_evidence=3,
        reads_starters=True,
        guard_evidence=10,
        fresh_draw=2.1,
        defence_need=0.1,
        training_need=1.5,
        usual_damage=15.5,
        usual_points=19.5,
        damage_spread=11.0,
        points_spread=20.0,
    ),
}


def assumptions_for(view: Json) -> Assumptions:
    return ASSUMPTIONS[view["version"]]
