"""The statistics behind `ringside balance`, which all the games share."""

from games.balance import Bench, Sample, Series, share
from games.trading.balance.matchup import DeckMatchup
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, RuleSet


def test_intervals_are_those_of_the_normal_approximation():
    assert (share(1200, 2400).value, round(share(1200, 2400).margin, 2)) == (50, 2.0)
    assert round(Sample([1, 0] * 1200).win_rate.margin, 2) == 2.0


def test_paired_bouts_between_equal_decks_cancel_exactly():
    deck = starter_deck(Discipline.BOXING)
    [sample] = Bench().run([Series(DeckMatchup((deck, deck), RuleSet.BOXING), 10, "s", paired=True)])
    assert (sample.scores, sample.results.bouts) == ([0.5] * 5, 10)
