from collections import Counter
from dataclasses import replace

import pytest

from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.decks.playtest import WinRate, card_worths, play_bouts
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, RuleSet, Weapon

BOXING = starter_deck(Discipline.BOXING)


def test_the_interval_is_wilsons_and_a_draw_is_half_a_win():
    rate = WinRate(wins=80, draws=2, losses=181)
    # The worked example, 81 of 263, in Newcombe's comparison of intervals for a single proportion.
    assert (rate.rate, round(rate.low, 4), round(rate.high, 4)) == (81 / 263, 0.2553, 0.3662)


def test_bouts_count_the_same_however_they_are_split():
    def play(*bounds):
        return play_bouts(BOXING, starter_deck(Discipline.MMA), RuleSet.MMA, "split", range(*bounds))

    assert play(0, 7) + play(7, 20) == play(0, 20)
    assert WinRate.of(play(0, 20)).bouts == 20


def test_the_lab_finds_a_card_that_wins_bouts_and_one_that_cannot_be_played():
    jab = catalogue()["jab"]
    hammer = replace(jab, id="hammer", gas=0, damage=200, accuracy=100)
    kick = replace(jab, id="kick", weapon=Weapon.KICK)
    deck = Deck((BOXING.fighter, hammer, *[kick] * 3, *BOXING.fight_cards[4:]))
    # Both sides have the hammer, so whoever holds it first should win.
    counts = play_bouts(deck, deck, RuleSet.BOXING, "worth", range(300))

    best, *_ = worths = card_worths({card.id for card in deck.fight_cards}, counts)
    assert (best.id, best.verdict) == ("hammer", "earns_its_place")
    assert 0 < best.lift.low < best.lift.value < best.lift.high
    assert best.dealt > 100 > best.taken
    [unplayed] = [worth for worth in worths if worth.id == "kick"]
    assert (unplayed.verdict, unplayed.played_when_drawn) == ("seldom_played", 0)


@pytest.mark.parametrize(("won", "verdict"), [(527, "earns_its_place"), (473, "holds_it_back")])
def test_a_lift_that_chance_would_give_one_card_of_sixteen_earns_no_verdict(won, verdict):
    counts = Counter({"won": 1000, "lost": 1000, "jab:drawn": 1, "jab:played": 1})
    counts.update({"jab:opened:won": won, "jab:opened:lost": 1000 - won})

    def verdict_among(others):
        worths = card_worths(["jab", *map(str, range(others))], counts)
        return next(worth.verdict for worth in worths if worth.id == "jab")

    assert (verdict_among(0), verdict_among(15)) == (verdict, "unclear")
