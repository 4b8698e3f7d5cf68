"""The search for the most live bouts, on made-up trials."""

import pytest

from benchmarks import load
from benchmarks.releases import TODAY
from benchmarks.simulated_players import CHOICE_SECONDS, Traffic


def site_that_holds(most):
    """Return a trial function. Past its limit the site answers nobody."""

    def trial(bouts):
        traffic = Traffic(0, 1)
        if bouts <= most:
            traffic.milliseconds["choice"] = [1] * (2 * bouts * load.SECONDS // CHOICE_SECONDS)
            traffic.chosen["bout"], traffic.seen["bout"] = [0.1, 0.2], [0.3, 0.3]
        return load.Trial(TODAY, bouts, traffic, [10] if bouts <= most else [], {"web": bouts / 100})

    return trial


@pytest.mark.parametrize(("most", "found"), [(500, 198), (190, 180), (150, 140), (100, 100)])
def test_the_search_reports_only_a_load_that_held(most, found):
    trial = site_that_holds(most)

    *_, last = load._most_bouts(trial, trial(100))

    assert last.value == found
