"""The signature that a career earns, and the cards that blocks give. Every career here is invented."""

from datetime import date
from random import Random

import pytest

from games.trading.cards import card_from_json, card_to_json
from games.trading.cards.people import career_cards
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import Discipline, Tier
from registry.careers.career import Career, CountedBout
from registry.careers.earning import earned_by
from registry.careers.signatures import RULES, explain_signature, feats_of, signature_basis
from registry.careers.stats import explain_stats

RESULTS = {"W": "win", "L": "loss", "D": "draw", "N": "no_contest"}
METHODS = {"k": "ko", "s": "submission", "d": "decision", "": ""}


def listed(bouts):
    """Return a career of one bout a year, from words such as "Wk1": a win by knockout in round 1."""
    career = Career()
    for year, word in enumerate(bouts.split(), 1980):
        bout = CountedBout(RESULTS[word[0]], "mma", True, METHODS[word[1:2]], int(word[2:] or 0) or None)
        career.add_bout(bout, date(year, 1, 1))
    return career


def attested(wins, losses, wins_by_stoppage=None, losses_by_stoppage=None, discipline="muay_thai"):
    career = Career()
    career.add_attested(CountedBout("win", discipline), wins, wins_by_stoppage)
    career.add_attested(CountedBout("loss", discipline), losses, losses_by_stoppage)
    return career


EARNERS = {
    "perfect_record": ("W W D N W", "Unbeaten in 4 bouts."),
    "hot_streak": ("L W W W N W W W W L", "Won at least 7 bouts in a row."),
    "fast_starter": ("Wk1 Ws1 Lk1 Ld", "Won 2 of 4 bouts in the first round."),
    "tap_collector": ("Ws2 Ws2 Lk1 Ld", "Won 2 of 4 bouts by submission."),
    "heavy_hands": ("Wk2 Wk Lk1 Ld", "Won 2 of 4 bouts by knockout or technical knockout."),
    "late_finisher": ("Wk3 Ws5 Lk1 Ld", "Stopped 2 opponents in the third round or later."),
    "iron_chin": ("Wd Ld Ld Dd", "Never stopped in 4 bouts."),
    "ring_general": ("Wd Wd Lk1 Ld", "Won 2 of 4 bouts on the judges' cards."),
    "winning_habit": ("W W W L", "Won 3 of 4 bouts."),
    "old_hand": ("W L " * 15, "Has fought 30 bouts."),
    "comeback": ("L W L N W L", "Answered a loss with a win 2 times in 5 bouts."),
    "all_action": ("Wk2 Lk1 Ls2", "Win or lose, 3 of 3 bouts ended inside the distance."),
    "point_to_prove": ("W L L", "Has won 1 of 3 so far, and the story is still being written."),
}


@pytest.mark.parametrize("id", SIGNATURES)
def test_each_signature_is_earned_by_its_kind_of_career_and_says_why(id):
    bouts, why = EARNERS[id]
    basis = signature_basis(listed(bouts))
    assert (basis["id"], explain_signature(basis)) == (id, why)


def test_every_rule_names_a_signature_and_a_title_alone_earns_one():
    assert RULES.keys() == SIGNATURES.keys()
    assert signature_basis(Career())["id"] == "point_to_prove"


def test_a_loss_with_no_known_ending_is_not_taken_for_one_that_went_the_distance():
    assert feats_of(listed("Wd Ld Ld L")).never_stopped == 0
    assert feats_of(attested(10, 8, losses_by_stoppage=0)).never_stopped == 18


def test_the_order_in_which_bouts_were_entered_changes_nothing():
    career = listed("L W W W L W W D W")
    career.add_bout(CountedBout("loss", "mma"), date(1982, 1, 1))
    before = feats_of(career)
    career.results.reverse()
    assert feats_of(career) == before
    assert (before.longest_run, before.comebacks) == (2, 3)


def test_a_signature_survives_its_cards_json_and_version_1_never_sees_it():
    for card in career_cards(Discipline.JUDO, Tier.WORLD_CHAMPION):
        assert card_from_json(card_to_json(card)) == card
        assert "signature" not in card_to_json(card, 1)


def test_a_gyms_fighters_with_only_totals_get_varied_cards():
    dice = Random(1)
    records = [(12, 4), *((wins, dice.randint(2, 14)) for wins in range(13, 58, 2)), (58, 9)]
    cards = [earned_by(attested(*record)) for record in records]
    assert len(cards) == 25
    assert len({(card.stats, card.signature_id) for card in cards}) >= 15


def test_totals_speak_for_bouts_with_no_known_ending_and_the_proof_says_so():
    short, long = earned_by(attested(12, 4)), earned_by(attested(58, 9))
    assert short.stat_sources["speed"]["record"] > 0 > long.stat_sources["speed"]["record"]
    assert short.stat_sources["stamina"]["record"] < 0 < long.stat_sources["stamina"]["record"]
    stamina = explain_stats(long.stat_sources)[4].evidence
    assert "More than 36 in all is a sign of stamina, and this career has 67." in stamina


@pytest.mark.parametrize(
    ("discipline", "stat", "signature"),
    [("boxing", "power", "heavy_hands"), ("judo", "technique", "tap_collector")],
)
def test_attested_stoppages_are_knockouts_or_submissions_by_discipline(discipline, stat, signature):
    finisher, boxer = (earned_by(attested(18, 8, count, 2, discipline)) for count in (16, 0))
    assert (finisher.stat_sources[stat]["record"], finisher.signature_id) == (2, signature)
    assert (boxer.stat_sources["stamina"]["record"], boxer.signature_id) == (2, "ring_general")
    assert finisher.stat_sources["speed"]["of"] == 0
