from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.trading.cards.people import TEMPLATES
from games.trading.enums import Discipline, Tier
from registry.careers.career import Career, CountedTitle, Fought
from registry.careers.stats import disciplines_of, explain_stats, stat_sources, stats_from
from registry.careers.tiers import explain_tier, fighter_basis, next_tier, tier_of
from registry.enums import Method, Result, TitleLevel


def career(wins=0, losses=0, draws=0, no_contests=0, amateur_wins=0, amateur_losses=0, title=None):
    counts = zip(Result.values, (wins, losses, draws, no_contests), strict=True)
    bouts = Counter({Fought(result, "boxing"): count for result, count in counts})
    bouts[Fought("win", "judo", pro=False)] = amateur_wins
    bouts[Fought("loss", "judo", pro=False)] = amateur_losses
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
def test_each_threshold_on_both_sides(below, lower, at, tier):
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
def test_what_is_missing_for_the_next_tier(now, ways):
    assert next_tier(now).ways == ways


def test_nothing_is_above_a_world_champion():
    assert next_tier(career(title="world")) is None


def test_the_main_discipline_has_most_bouts_and_two_more_count_from_three():
    def fought(**counts):
        return Career(Counter({Fought("win", name): count for name, count in counts.items()}))

    assert disciplines_of(fought(judo=2, mma=9, bjj=3)) == ["mma", "bjj"]
    assert disciplines_of(fought(judo=4, mma=9, bjj=3, boxing=5)) == ["mma", "boxing", "judo"]
    champion = fought(mma=30)
    champion.titles.append(CountedTitle(TitleLevel.REGIONAL, Discipline.JUDO))
    assert disciplines_of(champion) == ["mma", "judo"]
    champion.titles.append(CountedTitle(TitleLevel.WORLD, Discipline.BJJ))
    assert disciplines_of(champion) == ["bjj", "mma", "judo"]


def shifts(*groups):
    bouts = Counter({Fought(result, "mma", True, method, round): n for n, result, method, round in groups})
    return {
        stat: s["record"] for stat, s in stat_sources(Career(bouts), Discipline.MMA, Tier.PROSPECT).items()
    }


@pytest.mark.parametrize(
    ("stat", "groups"),
    [
        ("power", [(20, "win", "ko", 2), (10, "loss", "decision", 3)]),
        ("speed", [(10, "win", "tko", 1), (10, "win", "submission", 1), (10, "loss", "decision", 3)]),
        ("technique", [(20, "win", "submission", 2), (10, "loss", "decision", 3)]),
        ("defence", [(30, "win", "", None)]),
        ("stamina", [(18, "win", "decision", 3), (12, "loss", "decision", 3)]),
        ("heart", [(30, "loss", "decision", 3), (30, "win", "decision", 3)]),
    ],
)
def test_each_sign_in_a_record_raises_its_stat(stat, groups):
    assert shifts(*groups)[stat] > 0


def test_a_short_career_shifts_less_than_a_long_one_of_the_same_kind():
    assert [shifts((count, "win", "ko", 2))["power"] for count in (1, 4, 30)] == [0, 1, 2]
    assert {stat: n for stat, n in shifts((4, "win", "ko", 2)).items() if n} == {"power": 1, "stamina": -1}


bouts = st.builds(
    Fought,
    st.sampled_from(Result.values),
    st.sampled_from(Discipline),
    st.booleans(),
    st.sampled_from(["", *Method.values]),
    st.sampled_from([None, 1, 3]),
)


@settings(derandomize=True, deadline=None)
@given(
    st.dictionaries(bouts, st.integers(1, 200), max_size=6),
    st.sampled_from(Discipline),
    st.sampled_from(Tier),
)
def test_shifts_sum_to_zero_and_every_point_is_accounted_for(counts, discipline, tier):
    sources = stat_sources(Career(Counter(counts)), discipline, tier)
    assert sum(stats_from(sources)) == sum(TEMPLATES[discipline]) + tier.rank
    for line in explain_stats(sources):
        assert 1 <= line.value == line.template + line.record + line.tier <= 10
        assert abs(line.record) <= 2
