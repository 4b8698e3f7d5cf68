"""The tier thresholds, and what a career needs for the next tier."""

from collections import Counter

import pytest

from games.trading.enums import Discipline
from registry.careers.career import Career, CountedBout, CountedTitle
from registry.careers.tiers import explain_tier, fighter_basis, next_tier, tier_of
from registry.enums import FightResult, TitleLevel


def career(wins=0, losses=0, draws=0, no_contests=0, amateur_wins=0, amateur_losses=0, title=None):
    counts = zip(FightResult.values, (wins, losses, draws, no_contests), strict=True)
    bouts = Counter({CountedBout(result, "boxing"): count for result, count in counts})
    bouts[CountedBout("win", "judo", pro=False)] = amateur_wins
    bouts[CountedBout("loss", "judo", pro=False)] = amateur_losses
    return Career(bouts, [CountedTitle(TitleLevel(title), Discipline.BOXING)] if title else [])


@pytest.mark.parametrize(
    ("below", "lower", "at", "tier"),
    [
        (career(2), None, career(3), "prospect"),
        (career(0, 2), None, career(0, 1, 1, 1), "prospect"),
        (career(9), "prospect", career(10), "contender"),
        (career(0, 9), "prospect", career(0, 9, amateur_losses=1), "contender"),
        (career(24), "contender", career(25), "elite"),
        (career(12, 12, 1), "contender", career(13, 12), "elite"),
        (career(1, 0, 23), "contender", career(1, 0, 23, 1), "elite"),
        (career(14, 10, amateur_losses=4), "contender", career(11, 12, amateur_wins=2), "elite"),
        (career(49), "elite", career(50), "legend"),
        (career(49, amateur_wins=20), "elite", career(33, 16, 0, 1), "legend"),
        (career(25, 25, amateur_wins=1), "elite", career(26, 24, amateur_losses=9), "legend"),
        (career(500, title="international"), "legend", career(title="world"), "world_champion"),
    ],
)
def test_a_tier_is_reached_at_its_threshold_and_not_below(below, lower, at, tier):
    assert (tier_of(below), tier_of(at)) == (lower, tier)


@pytest.mark.parametrize(
    ("level", "tier"),
    [
        ("regional", "contender"),
        ("national", "elite"),
        ("major_stadium", "elite"),
        ("major_promotion", "elite"),
        ("continental", "legend"),
        ("international", "legend"),
        ("world", "world_champion"),
    ],
)
def test_a_title_alone_supports_its_tier(level, tier):
    assert tier_of(career(title=level)) == tier


def test_a_lesser_title_does_not_hold_a_record_back():
    rule = explain_tier(fighter_basis(career(20, 7, title="regional")))
    assert rule == (
        "Elite is earned by 25 or more verified bouts with a winning record. "
        "This career has 27 (20 won, 7 lost)."
    )


@pytest.mark.parametrize(
    ("now", "ways"),
    [
        (career(2), ["1 more verified bout", "any verified title"]),
        (career(4), ["6 more verified bouts", "a verified regional title"]),
        (
            career(12, 14),
            [
                "3 more verified wins, for a winning record",
                "a verified national, major stadium or major promotion title",
            ],
        ),
        (
            career(30, amateur_wins=30),
            [
                "20 more verified professional bouts, ending with more wins than losses",
                "a verified continental or international title",
            ],
        ),
        (career(50), ["a verified world title"]),
    ],
)
def test_the_next_tier_says_what_is_missing(now, ways):
    assert next_tier(now).ways == ways


def test_nothing_is_above_a_world_champion():
    assert next_tier(career(title="world")) is None
