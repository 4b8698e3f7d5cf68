"""The disciplines and stats that a career gives a Fighter card."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.trading.cards.people import TEMPLATES
from games.trading.enums import Discipline, Tier
from registry.careers.career import Career, CountedBout, CountedTitle
from registry.careers.stats import disciplines_of, explain_stats, stat_sources, stats_from
from registry.enums import FightResult, Method, TitleLevel


def test_the_main_discipline_has_most_bouts_and_two_more_count_from_three():
    def fought(**counts):
        return Career(Counter({CountedBout("win", name): count for name, count in counts.items()}))

    assert disciplines_of(fought(judo=2, mma=9, bjj=3)) == ["mma", "bjj"]
    assert disciplines_of(fought(judo=4, mma=9, bjj=3, boxing=5)) == ["mma", "boxing", "judo"]
    champion = fought(mma=30)
    champion.titles.append(CountedTitle(TitleLevel.REGIONAL, Discipline.JUDO))
    assert disciplines_of(champion) == ["mma", "judo"]
    champion.titles.append(CountedTitle(TitleLevel.WORLD, Discipline.BJJ))
    assert disciplines_of(champion) == ["bjj", "mma", "judo"]


def shifts(*groups):
    bouts = Counter(
        {CountedBout(result, "mma", True, method, round): n for n, result, method, round in groups}
    )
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
    def power(times):
        bouts = [("win", "ko", 2), ("win", "decision", 3), ("loss", "tko", 2)]
        return shifts(*((times, *bout) for bout in bouts))["power"]

    assert [power(times) for times in (1, 10)] == [1, 2]


bouts = st.builds(
    CountedBout,
    st.sampled_from(FightResult.values),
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
