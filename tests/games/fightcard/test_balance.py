"""The balance targets of Fight Card! on a short, seeded run."""

from games.balance import Bench
from games.fightcard import balance


def test_neither_an_art_nor_the_draws_miss_their_target_by_more_than_a_short_run_can_explain():
    targets = [target for part in balance.TOPICS["arts"](250, "quick") for target in part.measure(Bench())]
    assert len(targets) == 14
    for target in targets:
        margin = target.measured.margin
        assert target.low - margin <= target.measured.value <= target.high + margin, target.name
