"""The review of a finished bout: its chances, its luck, and the choices that it picks out."""

import json
from operator import sub

import pytest

from games.dice import Dice
from games.hosted import GAMES
from games.replay import Replay, Step, StepKind
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet
from games.trading.review.chances import played_to_the_bell
from games.trading.review.choices import best_alternative
from games.trading.review.findings import review
from tests.games.playthrough import choose
from tests.games.trading.scripted import Script, technique

GAME = GAMES["trading"]
FEW = 8
GUARD = {"attack": "basic-strike", "defence": "basic-guard-high"}


def mirror(discipline, version=2):
    return build_setup([starter_deck(discipline, version)] * 2, seed="events", version=version)


def played(setup, seed, players, decisions=100):
    """Return the replay of a bout between players, each a bot's name or one action to repeat."""
    replay = Replay(GAME, setup, seed)
    while replay.state.waiting() and len(replay.steps) < 2 * decisions:
        seat = replay.state.waiting()[0]
        prompt, player = replay.state.prompt(seat), players[seat]
        if isinstance(player, str):
            action = choose(GAME, player, replay.state, seat, replay.events, Dice("bot", seat, prompt.id))
        else:
            action = player if prompt.kind == "exchange" else prompt.default
        replay.play(Step(seat, StepKind.CHOICE, prompt.id, action))
    return replay


@pytest.mark.parametrize(("version", "seat"), [(1, 0), (2, 1)])
def test_a_review_has_a_chance_for_each_exchange_and_ends_at_the_result(version, seat):
    setup = mirror(Discipline.JUDO, version)
    replay = played(setup, "whole", ("expert", "random"))

    findings = review(setup, "whole", replay.steps, seat, FEW)

    exchanges = [(e.data["round"], e.data["exchange"]) for e in replay.events if e.kind == "reveal"]
    assert [(each["round"], each["exchange"]) for each in findings["chances"]] == exchanges
    assert findings["chances"][-1]["chance"] == 100 * (replay.state.outcome().ranking[0] == (seat,))
    assert json.loads(json.dumps(findings)) == findings


def test_a_review_is_the_same_whatever_the_opponent_kept_hidden():
    mine = starter_deck(Discipline.KICKBOXING)
    shown = (mine.fighter, *mine.corners, *mine.gear)
    reviews, hands = [], []
    for other in (Discipline.KICKBOXING, Discipline.BJJ):
        setup = build_setup([mine, Deck((*shown, *starter_deck(other).fight_cards))], seed="events")
        replay = played(setup, "hidden", ("random", GUARD), decisions=5)
        reviews.append(review(setup, "hidden", replay.steps, 0, 3 * FEW))
        hands.append(replay.state.view(1)["hand"])

    assert hands[0] != hands[1]
    assert reviews[0]["choices"]
    assert reviews[0] == reviews[1]


def test_a_choice_is_judged_without_the_order_of_the_players_own_pile_or_the_rolls_to_come():
    bout, events = GAME.start(mirror(Discipline.BOXING), "order")
    seen = [event for event in events if event.visible_to(0)]
    first = best_alternative(bout, 0, seen, {}, FEW, Dice("same"))

    bout.sides[0].pile.reverse()
    bout.dice = Dice("other rolls")

    assert first
    assert best_alternative(bout, 0, seen, {}, FEW, Dice("same")) == first


def test_doing_nothing_is_found_costly_and_each_better_choice_could_have_been_played():
    setup = mirror(Discipline.KICKBOXING)
    replay = played(setup, "idle", ({}, "novice"), decisions=3)

    choices = review(setup, "idle", replay.steps, 0, 3 * FEW)["choices"]

    assert choices
    assert [each["cost"] for each in choices] == sorted((each["cost"] for each in choices), reverse=True)
    for choice in choices:
        assert choice["played"] == []
        assert choice["cost"] >= max(2, choice["margin"])
        assert all(id in choice["hand"] or id.startswith("basic-") for id in choice["better"])


def test_leaving_the_cutman_idle_with_three_cuts_is_found():
    script = Script([catalogue()["club-cutman"], technique("blow")], numbers=None)
    script.finish_round()
    script.red.cuts = 3

    other = best_alternative(script.bout, 0, script.events, {"corners": [], "swap": []}, FEW, Dice("cuts"))

    assert other.action["corners"] == ["club-cutman"]


def test_the_same_choices_are_lucky_on_high_rolls_and_unlucky_on_low_ones():
    setup, choice = mirror(Discipline.BOXING), {"attack": "basic-strike", "defence": "basic-guard-middle"}
    rounds = {seed: played(setup, seed, (choice, choice), decisions=3) for seed in "abcdefghijkl"}
    worst, *_, best = sorted(rounds, key=lambda seed: sub(*(s.condition for s in rounds[seed].state.sides)))

    assert review(setup, worst, rounds[worst].steps, 0, 2 * FEW)["luck"] < -10
    assert review(setup, best, rounds[best].steps, 0, 2 * FEW)["luck"] > 10


@pytest.mark.parametrize("answers", [0, 1, 3])
def test_a_bout_that_was_given_up_is_reviewed_as_far_as_it_went(answers):
    setup = mirror(Discipline.BOXING)
    steps = [*played(setup, "towel", (GUARD, GUARD)).steps[:answers], Step(1, StepKind.CONCEDE)]

    assert len(review(setup, "towel", steps, 0, 2)["chances"]) == answers // 2


def test_a_round_won_raises_the_chance_and_the_two_seats_chances_are_opposite():
    script = Script([technique("blow")], rules=RuleSet.STRIKING, numbers=None)
    script.exchange("blow")
    script.finish_round()

    red, blue = (played_to_the_bell(script.bout.copy(Dice("a")), seat, Dice("a")) for seat in (0, 1))

    assert 0.7 < red < 0.85
    assert red + blue == pytest.approx(1, abs=0.01)
