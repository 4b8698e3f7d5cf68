"""The deal, turns, the first turn, Chibis and the end of the game."""

from collections import Counter

import pytest

from games.fisto.cards import catalogue
from games.fisto.engine.setup import build_setup
from games.fisto.game import FistoGame
from games.interface import Withdrawal
from tests.games.fisto.scripted import Scripted


def test_the_deck_has_120_cards_of_six_types():
    counts = Counter()
    for card in catalogue().values():
        counts[card.type] += card.count
    assert counts == {"chibi": 44, "fisto": 24, "thrack": 28, "physics": 14, "chi": 7, "snoop": 3}


@pytest.mark.parametrize("seats", [1, 7])
def test_it_is_a_game_for_two_to_six_players(seats):
    with pytest.raises(ValueError, match="2 to 6"):
        build_setup(seats)


@pytest.mark.parametrize("seats", range(2, 7))
def test_each_player_is_dealt_eight_and_the_rest_are_the_factory(seats):
    view = FistoGame().start(build_setup(seats), "deal")[0].view(None)
    assert (view["sizes"], view["factory"]) == ([8] * seats, 120 - 8 * seats)


def test_the_named_seat_goes_first_and_otherwise_the_seed_chooses():
    def starters(first):
        return {FistoGame().start(build_setup(3, first), str(n))[0].waiting()[0] for n in range(20)}

    assert (starters(2), starters(None)) == ({2}, {0, 1, 2})


def test_play_passes_clockwise():
    game = Scripted("blue red", "blue red", "blue red")
    assert [game.play(seat, "blue").active for seat in range(3)] == [1, 2, 0]


def test_you_can_only_play_once_each_turn():
    game = Scripted("blue blue red", "red").play(0, "blue", end=False)
    assert game.refusal(0, "play", "blue", "chi") == "You have made this turn’s play."


def test_nobody_plays_out_of_turn():
    assert Scripted("blue", "blue").refusal(1, "play", "blue", "chi") == "It is not your move."


def test_you_do_not_have_to_draw_if_you_play():
    game = Scripted("blue red", "red").play(0, "blue", end=False).act(0, "end")
    assert (game.hand(0), game.active) == ("red", 1)


def test_if_you_do_not_play_you_have_to_draw():
    game = Scripted("blue red", "red").act(0, "end")
    assert (game.hand(0), game.active) == ("blue red green", 1)


def test_you_can_draw_then_play_even_the_card_just_drawn():
    game = Scripted("red", "red", factory="red blue").act(0, "draw").play(0, "blue", end=False)
    assert (game.pile(), game.active) == ("blue blue", 1)


def test_you_can_play_then_draw():
    game = Scripted("blue red", "red").play(0, "blue", end=False).act(0, "draw")
    assert (game.hand(0), game.active) == ("red green", 1)


def test_do_not_draw_more_than_once():
    game = Scripted("blue", "red").act(0, "draw")
    assert "draw" not in game.deeds(0)
    assert game.act(0, "end").size(0) == 2


def test_if_you_still_cannot_play_after_drawing_your_turn_is_over():
    assert Scripted("red", "red").act(0, "draw").options(0) == [{"do": "end"}]


def test_a_penalty_does_not_use_up_the_turns_draw():
    assert "draw" in Scripted("white red", "red").play(0, "white", end=False).deeds(0)


def test_there_is_no_limit_to_a_hand():
    assert Scripted("red " * 60, "red").act(0, "end").size(0) == 61


def test_if_you_have_to_draw_from_an_empty_factory_you_lose():
    outcome = Scripted("red", "red red", factory="").act(0, "end").bout.outcome()
    assert (outcome.ranking, outcome.ending) == (((1,), (0,)), "last_standing")


def test_a_penalty_that_the_factory_cannot_cover_loses_even_with_your_last_card():
    game = Scripted("white", "red", "red", factory="red red").play(0, "white")
    assert (game.places, game.active, game.table.factory_size) == ([3, None, None], 1, 2)


def test_taking_the_factorys_last_card_is_safe_and_leaves_no_optional_draw():
    game = Scripted("red", "blue red", factory="red").act(0, "end")
    assert (game.places, game.deeds(1)) == ([None, None], {"play", "end"})


def test_the_very_first_card_must_be_a_chibi():
    game = Scripted("red fisto drain chi-1 shadow lando", "red", chi="")
    assert game.options(0) == [{"do": "play", "card": ["red"], "pile": ["chi"]}, {"do": "draw"}]
    assert game.refusal(0, "play", "drain", "physics") == "The Chi-Pile must be started with a Chibi."


def test_with_no_chibi_to_start_you_draw_and_pass_and_the_next_player_must_start():
    game = Scripted("drain", "red drain", chi="", factory="fisto fisto").act(0, "draw").act(0, "end")
    assert (game.hand(0), game.deeds(1)) == ("fisto drain", {"play", "draw"})


def test_a_chibi_drawn_while_the_pile_is_unstarted_must_be_played():
    assert Scripted("drain", "red", chi="").act(0, "draw").deeds(0) == {"play"}
    assert Scripted("drain", "red", chi="").act(0, "end").pile() == "green"


@pytest.mark.parametrize("top", ["blue", "rainbow", "blue lando", "blue fisto", "blue spectral"])
def test_a_chibi_goes_on_any_card_but_a_chibi_of_another_colour(top):
    assert Scripted("blue", "red", chi=top).piles_for(0, "blue") == {"chi"}


@pytest.mark.parametrize("top", ["red", "white", "black"])
def test_a_chibi_does_not_go_on_a_chibi_of_another_colour(top):
    refusal = Scripted("blue", "red", chi=top).refusal(0, "play", "blue", "chi")
    assert refusal == f"A Blue Chibi cannot go on a {top.title()} Chibi."


def test_a_rainbow_chibi_is_all_colours():
    game = Scripted("rainbow red", "yellow red").play(0, "rainbow").play(1, "yellow")
    assert game.pile() == "blue rainbow yellow"


@pytest.mark.parametrize(
    ("pile", "drawn"), [("rainbow", 0), ("blue", 3), ("white", 3), ("red lando", 3), ("", 3)]
)
def test_a_white_chibi_goes_on_any_card_but_draws_three_unless_on_a_rainbow(pile, drawn):
    assert Scripted("white red", "red", chi=pile).play(0, "white").size(0) == 1 + drawn


@pytest.mark.parametrize(
    ("pile", "drawn"),
    [
        ("red red red", 0),
        ("blue rainbow red red red", 0),
        ("red rainbow red", 0),
        ("red red", 3),
        ("red rainbow blue", 3),
        ("red red red fisto", 3),
        ("red fisto fisto fisto", 3),
    ],
)
def test_a_black_chibi_goes_on_any_card_but_draws_three_unless_on_three_of_one_colour(pile, drawn):
    assert Scripted("black red", "red", chi=pile).play(0, "black").size(0) == 1 + drawn


def test_the_first_of_two_players_to_get_rid_of_their_cards_wins():
    outcome = Scripted("blue", "red").play(0, "blue", end=False).bout.outcome()
    assert (outcome.ranking, outcome.ending) == (((0,), (1,)), "went_out")


def test_with_more_players_the_game_goes_on_until_the_last_with_cards_has_lost():
    game = Scripted("blue", "red", "blue", "blue").play(0, "blue").act(1, "end").play(2, "blue")
    assert game.bout.outcome() is None
    assert game.play(3, "blue").bout.outcome().ranking == ((0,), (2,), (3,), (1,))


def test_a_last_card_that_carries_a_penalty_does_not_put_you_out():
    assert Scripted("white", "red").play(0, "white").places == [None, None]


def test_several_who_go_out_together_are_placed_clockwise_from_the_active_player():
    game = Scripted("lando", "mini-fisto", "red", "red").cast(0, "lando").counter(1, "mini-fisto").let_it_go()
    assert game.places == [1, 2, None, None]


def test_a_player_who_is_out_is_neither_asked_nor_aimed_at_and_loses_their_piles():
    game = Scripted("blue", "hoogey-wa red", "red", chi_0="red").play(0, "blue")
    assert (game.pile("chi-0"), game.pile("dustbin")) == (None, "red")
    assert game.refusal(1, "cast", "hoogey-wa", "chi", target=0) == "For that move, “target” must be 2."
    assert game.cast(1, "hoogey-wa", target=2).bout.waiting() == [2]


def test_at_the_turn_limit_the_fewest_cards_rank_highest():
    outcome = (
        Scripted("red red", "blue red", "red", turn_limit=2).act(0, "end").play(1, "blue").bout.outcome()
    )
    assert (outcome.ranking, outcome.ending) == (((1, 2), (0,)), "turn_limit")


def test_resigning_takes_the_worst_open_place_and_the_rest_play_on():
    game = Scripted("red", "red", "red")
    game.bout.withdraw(0, Withdrawal.CONCEDE)
    assert (game.places, game.active) == ([3, None, None], 1)
    game.bout.withdraw(2, Withdrawal.FORFEIT)
    assert (game.places, game.bout.outcome().ending) == ([3, 1, 2], "forfeit")


@pytest.mark.parametrize(
    ("table", "default"),
    [
        ({}, {"do": "end"}),
        ({"chi": ""}, {"do": "play", "card": "blue", "pile": "chi", "end": True}),
        ({"factory": ""}, {"do": "play", "card": "blue", "pile": "chi", "end": True}),
    ],
)
def test_a_time_out_ends_the_turn_unless_it_must_play_to_start_the_pile_or_to_survive(table, default):
    assert Scripted("blue red", "red", **table).bout.prompt(0).default == default


def test_a_turn_has_no_phases_and_lasts_until_its_player_says_that_it_is_finished():
    game = Scripted("blue red", "red").play(0, "blue", end=False)
    assert game.active == 0
    assert game.act(0, "end").active == 1


def test_cards_sent_to_the_dustbin_never_return_even_when_the_factory_runs_out():
    game = Scripted("red", "red", factory="", dustbin="green green").act(0, "end")
    assert game.places == [2, 1]
    assert game.pile("dustbin").startswith("green green")
