"""The numbers that the rules use. `data/tuning.toml` says what each means."""

from dataclasses import dataclass
from functools import cache

from games.trading.data_files import read_data
from games.trading.versions import RULES_VERSION


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """A bout's numbers. One that a later version adds needs a default that leaves older bouts alone."""

    rounds: int
    title_rounds: int
    exchanges: int
    hand: int
    swaps: int

    base_condition: int
    condition_per_heart: int
    base_gas: int
    off_discipline_gas: int
    base_recovery: int

    clean_over: int
    partial_over: int
    accuracy_per_point: int
    top_accuracy: int

    average_power: int
    power_percent: int
    damage_per_gas_drained: int
    most_slowed: int

    base_knockdown: int
    body_knockdown: int
    legs_knockdown: int
    shaken_knockdown: int
    knockdown_limit: int

    cut_chance: int
    lethwei_cut_chance: int
    cut_limit: int
    worn_percent: int

    damage_weight: int
    side_damage_weight: int
    landed_points: int
    gas_points: int
    clean_points: int
    stop_points: int
    counter_points: int
    control_points: int
    control_damage_points: int
    knockdown_points: int
    domination_damage: int
    lowest_score: int

    beaten_to_it: int = 0
    """In version 1 alone, the accuracy that a clean hit costs the slower attack, whatever the Speeds."""
    opening_percent: int = 0
    beaten_per_speed: int = 0


@cache
def tuning(version: int = RULES_VERSION) -> Tuning:
    """Return a rules version's numbers. A bout in progress uses those frozen in its setup."""
    return Tuning(**read_data("tuning", version))
