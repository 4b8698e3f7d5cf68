"""Playing blind, and all that must stay hidden from a blind player."""

from dataclasses import asdict
from itertools import product

import pytest

from games.fisto.cards import catalogue
from tests.games.fisto.scripted import Scripted


def blind(*hands, **table):
    return Scripted(*hands, **{"physics": "blackout"} | table)


def known_to(game, seat):
    prompt = game.bout.prompt(seat)
    events = [asdict(event) if event.visible_to(seat) else event.kind for event in game.events]
    return [game.bout.view(seat), prompt and asdict(prompt), game.bout.waiting(), events]


def test_blackout_hides_your_hand_from_you():
    game = blind("red fisto", "red")
    assert game.bout.view(0)["hands"] == [None, None]
    assert game.options(0) == [{"do": "flip", "position": [0, 1]}, {"do": "draw"}, {"do": "end"}]


@pytest.mark.parametrize("chi", ["blue", ""])
def test_a_blind_players_view_prompt_events_and_refusals_are_the_same_whatever_they_hold_or_draw(chi):
    glimpses = []
    for hand, factory in [
        ("red red", "red red"),
        ("blue lord-fisto", "red stalking"),
        ("shadow spectral", "red lando"),
    ]:
        game = blind(hand, "red", chi=chi, factory=factory)
        before = known_to(game, 0)
        game.act(0, "draw")
        tries = product(["play", "cast", "counter", "three_snoop", "discard"], [None, *catalogue()])
        glimpses.append([before, known_to(game, 0), [game.refusal(0, do, card, "chi") for do, card in tries]])
    assert glimpses[0] == glimpses[1] == glimpses[2]


def test_a_blind_player_is_asked_to_respond_whatever_they_hold_even_after_opting_to_pass():
    glimpses = []
    for hand in ("red red", "fisto lord-fisto"):
        game = Scripted("blue lando red", hand, physics_1="blackout").play(0, "blue")
        game.act(1, "end", auto_pass=True).cast(0, "lando")
        glimpses.append([known_to(game, 1), game.refusal(1, "counter", "fisto")])
    assert glimpses[0] == glimpses[1]
    assert game.deeds(1) == {"pass", "flip"}


def test_a_card_turned_over_is_played_if_it_can_be():
    game = blind("blue blue", "red").act(0, "flip", position=1, end=True)
    assert (game.pile(), game.active) == ("blue blue", 1)


def test_a_card_turned_over_with_several_uses_must_be_put_to_one():
    game = blind("fisto fisto", "red").act(0, "flip", position=0)
    assert game.deeds(0) == {"play", "attack"}


def test_on_a_miss_the_card_returns_you_draw_and_the_turn_ends():
    game = blind("red", "red").act(0, "flip", position=0)
    assert (game.hand(0), game.active) == ("red green", 1)


def test_the_hand_is_reshuffled_so_that_a_position_tells_nothing():
    games = [blind("red yellow", "red", seed=seed).act(0, "flip", position=0) for seed in "abcdefgh"]
    assert len({game.log[0] for game in games}) == 2


@pytest.mark.parametrize(("other", "pile"), [("red", "blue chi-pool red"), ("drain", "blue")])
def test_a_second_card_is_turned_over_too_and_both_must_make_the_play(other, pile):
    games = (blind(f"chi-pool {other}", "red", seed=seed).act(0, "flip", position=0) for seed in "abcdefgh")
    game = next(game for game in games if game.log[0].endswith("Chi-Pool."))
    assert game.let_it_go().pile() == pile


def test_three_snoop_can_be_turned_over_one_by_one():
    game = blind("spectral stalking shadow", "red").act(0, "flip", position=0)
    assert game.act(0, "flip", position=0).places == [1, 2]


@pytest.mark.parametrize(("hand", "pile"), [("fisto fisto", "blue lando fisto"), ("red red", "blue lando")])
def test_a_blind_counter_that_misses_is_a_pass(hand, pile):
    game = Scripted("lando red", hand, physics_1="blackout").cast(0, "lando").act(1, "flip", position=0)
    assert game.pile() == pile


def test_a_blind_winner_can_reverse_only_with_the_card_that_was_shown():
    game = Scripted("chi-pool red", "super-fisto super-fisto", physics_1="blackout")
    game.cast(0, "chi-pool", second="red").act(1, "flip", position=0).let_it_go()
    assert game.options(1)[1] == {"do": "reverse", "second": ["shown"]}


def test_a_blind_discard_is_by_position():
    game = blind("kablooey kablooey", "red", physics_0="drain").act(0, "flip", position=0)
    game.cast(0, "kablooey")
    assert game.options(0) == [{"do": "flip", "position": [0]}]


def test_with_hands_face_up_too_the_other_players_see_yours_but_you_and_spectators_do_not():
    game = blind("red", "yellow", physics="blackout x-ray nightmirror")
    hands = [game.bout.view(seat)["hands"] for seat in (0, 1, None)]
    assert hands == [[None, ["yellow"]], [["red"], None], [None, None]]


def test_a_blind_player_is_not_told_what_pinchy_took():
    game = Scripted("pinchy", "red red", physics_1="blackout").cast(0, "pinchy", target=1).let_it_go()
    assert [event.audience for event in game.events if event.kind == "received"] == [(0,)]


def test_a_third_card_turned_over_after_two_snoop_is_a_miss_unless_it_is_the_third_snoop():
    games = (
        blind("spectral shadow lando", "red", seed=seed).act(0, "flip", position=0) for seed in "abcdefghij"
    )
    games = (game.act(0, "flip", position=0) for game in games if "Snoop" in game.log[0])
    game = next(game for game in games if "Snoop" in game.log[1])
    assert (game.log[2], game.pile(), game.active) == ("Ann, playing blind, turns over Lando.", "blue", 1)


def test_another_player_can_drop_a_blackout_on_your_private_pile_and_force_you_to_play_blind():
    game = Scripted("blackout red", "blue red", physics_1="drain").play(0, "blackout", "physics-1")
    assert (game.bout.view(1)["hands"][1], game.deeds(1)) == (None, {"flip", "draw", "end"})
    assert game.bout.view(0)["hands"][0] == ["red"]
