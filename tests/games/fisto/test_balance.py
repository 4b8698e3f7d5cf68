"""The balance targets of Super Fisto on a short, seeded run."""

from games.balance import Bench
from games.fisto import balance


def test_a_small_sample_meets_every_balance_target():
    parts = [part for topic in balance.TOPICS.values() for part in topic(60, "sample")]
    targets = [target for part in parts for target in part.measure(Bench())]
    assert len(targets) == 12
    assert [target.name for target in targets if not target.met] == []
