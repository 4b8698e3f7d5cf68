"""Fistoes, their battles, and the first three steps of the order of operations."""

import pytest

from games.fisto.cards import catalogue
from games.interface import Withdrawal
from tests.games.fisto.scripted import Scripted


def test_there_are_seven_fistoes_from_mini_to_ancient():
    assert [(card.name, card.level) for card in catalogue().values() if card.type == "fisto"] == [
        ("Mini Fisto", -1),
        ("Fisto", 1),
        ("Double Fisto", 2),
        ("Super Fisto", 3),
        ("Über Fisto", 4),
        ("Lord Fisto", 5),
        ("Ancient Fisto", 6),
    ]


def test_a_fisto_counters_a_thrack_which_is_smashed_and_the_second_card_stays_in_hand():
    game = (
        Scripted("chi-pool red", "fisto red")
        .cast(0, "chi-pool", second="red")
        .counter(1, "fisto")
        .let_it_go()
    )
    assert (game.pile(), game.hand(0), game.hand(1)) == ("blue chi-pool fisto", "red green", "red")


def test_every_opponent_is_asked_in_a_hurry_whether_or_not_they_hold_a_fisto():
    game = Scripted("lando red", "red", "fisto").cast(0, "lando")
    prompts = [game.bout.prompt(seat) for seat in game.bout.waiting()]
    assert [(prompt.hurried, prompt.default) for prompt in prompts] == [(True, {"do": "pass"})] * 2


def test_a_player_may_opt_to_pass_automatically_when_they_cannot_counter():
    game = Scripted("blue red", "blue fisto", "lando red")
    game.act(0, "play", "blue", "chi", end=True, auto_pass=True)
    game.act(1, "play", "blue", "chi", end=True, auto_pass=True)
    assert game.cast(2, "lando").bout.waiting() == [1]


def test_the_option_to_counter_goes_in_turn_order_and_a_battle_is_between_two_players():
    game = Scripted("lando red", "red", "fisto red", "lord-fisto red").cast(0, "lando")
    game.act(3, "counter", "lord-fisto").act(2, "counter", "fisto").act(1, "pass")
    assert (game.pile(), game.hand(3), game.bout.waiting()) == ("blue lando fisto", "red lord-fisto", [0])
    assert game.act(0, "pass").question == "turn"


@pytest.mark.parametrize("fisto", ["fisto", "double-fisto"])
def test_only_a_higher_fisto_counters_a_fisto(fisto):
    game = Scripted(f"lando {fisto}", "double-fisto red").cast(0, "lando").counter(1, "double-fisto")
    assert game.refusal(0, "counter", fisto) == "A counter must be of a higher level than the last Fisto."


def test_a_fisto_shown_as_the_second_card_cannot_fight():
    game = Scripted("lando lord-fisto", "fisto red").cast(0, "lando", second="lord-fisto").counter(1, "fisto")
    assert game.refusal(0, "counter", "lord-fisto") == "That Fisto is shown as your second card."


def test_if_the_caster_plays_the_biggest_fisto_the_thrack_survives_and_the_challenger_draws_its_level():
    game = Scripted("chi-pool red red super-fisto", "fisto red").cast(0, "chi-pool", second="red")
    game.counter(1, "fisto").counter(0, "super-fisto").let_it_go()
    assert (game.pile(), game.size(1)) == ("blue chi-pool fisto super-fisto red", 1 + 3)


def test_the_first_fisto_decides_the_outcome_and_the_highest_the_draw():
    game = Scripted("lando double-fisto red", "fisto ancient-fisto red").cast(0, "lando")
    game.counter(1, "fisto").counter(0, "double-fisto").counter(1, "ancient-fisto")
    assert game.log[-3:] == [
        "Bo wins the Fisto battle against Ann with Ancient Fisto.",
        "Bo Smashes Lando, so it does nothing.",
        "Ann draws 6 cards for losing the battle.",
    ]


@pytest.mark.parametrize(
    ("fisto", "outcomes"),
    [
        ("double-fisto", {"smash", "transfer"}),
        ("super-fisto", {"smash", "reverse"}),
        ("uber-fisto", {"smash", "reverse", "transfer"}),
        ("lord-fisto", {"smash", "reverse", "transfer"}),
        ("ancient-fisto", {"smash", "reverse", "transfer"}),
    ],
)
def test_the_winner_chooses_among_the_outcomes_of_their_first_fisto(fisto, outcomes):
    assert (
        Scripted("lando red", f"{fisto} red").cast(0, "lando").counter(1, fisto).let_it_go().deeds(1)
        == outcomes
    )


def test_reverse_executes_the_thrack_under_the_winners_control():
    game = Scripted("hoogey-wa red", "super-fisto red red", "yellow").cast(0, "hoogey-wa", target=2)
    game.counter(1, "super-fisto").let_it_go().act(1, "reverse", target=2)
    assert (game.hand(1), game.hand(2), game.size(0)) == ("yellow", "red red", 1 + 3)


@pytest.mark.parametrize(
    ("second", "top", "casters", "winners"),
    [
        ("yellow", "yellow", "red green green green", "drain"),
        ("shown", "red", "green green green", "yellow drain"),
    ],
)
def test_on_a_reverse_you_play_the_required_card_from_your_hand_or_take_your_opponents(
    second, top, casters, winners
):
    game = Scripted("chi-pool red", "super-fisto yellow drain").cast(0, "chi-pool", second="red")
    game.counter(1, "super-fisto").let_it_go().act(1, "reverse", second=second)
    assert (game.pile().split()[-1], game.hand(0), game.hand(1)) == (top, casters, winners)


def test_a_reverse_with_no_legal_target_does_nothing():
    game = Scripted("pinchy", "super-fisto red").cast(0, "pinchy", target=1).counter(1, "super-fisto")
    assert "Pinchy has no target, so it does nothing." in game.let_it_go().act(1, "reverse").log


@pytest.mark.parametrize("receiver", [0, 1, 2])
def test_transfer_neutralises_the_thrack_and_gives_it_to_any_player(receiver):
    game = Scripted("pinchy red", "double-fisto red", "red").cast(0, "pinchy", target=1)
    game.counter(1, "double-fisto").let_it_go().act(1, "transfer", target=receiver)
    assert (game.pile(), game.hand(receiver).split()[-1]) == ("blue double-fisto", "pinchy")


def test_losing_to_a_lone_mini_fisto_means_discarding_a_card_perhaps_your_last():
    game = Scripted("lando black", "mini-fisto red").cast(0, "lando").counter(1, "mini-fisto").let_it_go()
    assert (game.act(0, "discard", "black").places, game.pile("dustbin")) == ([1, 2], "black")


def test_you_may_draw_your_one_card_even_during_a_battle_and_fight_with_it():
    game = Scripted("lando red", "fisto red", factory="red " * 9 + "lord-fisto").cast(0, "lando")
    assert game.deeds(1) == {"pass", "counter"}
    game.counter(1, "fisto").act(0, "draw")
    assert game.deeds(0) == {"pass", "counter"}
    assert game.counter(0, "lord-fisto").let_it_go().size(1) == 1 + 5


def test_a_countered_play_was_still_your_play_and_a_counter_is_not_one():
    game = Scripted("lando red", "fisto red red").cast(0, "lando", end=False).counter(1, "fisto").let_it_go()
    assert game.deeds(0) == {"draw", "end"}
    assert "play" in game.act(0, "end").deeds(1)


def test_a_last_card_that_is_countered_does_not_put_you_out_but_a_last_fisto_that_wins_does():
    assert Scripted("lando", "fisto", "red").cast(0, "lando").counter(1, "fisto").let_it_go().places == [
        None,
        1,
        None,
    ]


def test_the_thrack_resolves_before_the_fisto_draw():
    game = Scripted("hoogey-wa double-fisto red", "fisto yellow").cast(0, "hoogey-wa", target=1)
    game.counter(1, "fisto").counter(0, "double-fisto").let_it_go()
    assert (game.hand(0), game.hand(1)) == ("yellow", "red green green")


def test_a_failed_fisto_draw_comes_before_going_out():
    game = Scripted("lando red", "lord-fisto", factory="red").cast(0, "lando").counter(1, "lord-fisto")
    assert game.let_it_go().act(1, "smash").bout.outcome().ending == "last_standing"


def test_an_unopposed_fisto_destroys_physics_both_are_discarded_and_nobody_draws():
    game = Scripted("fisto red", "red", physics="x-ray").attack(0, "fisto").let_it_go()
    assert (game.pile("physics"), game.pile("dustbin"), game.size(0), game.size(1)) == (
        "",
        "x-ray fisto",
        1,
        1,
    )


def test_an_attack_on_physics_is_countered_only_by_a_higher_fisto():
    game = Scripted("fisto red", "fisto double-fisto", physics="drain").attack(0, "fisto")
    assert game.options(1)[1] == {"do": "counter", "card": ["double-fisto"]}


def test_a_failed_attack_leaves_the_physics_draws_the_highest_level_and_discards_every_fisto():
    game = Scripted("fisto red", "super-fisto red", physics="drain").attack(0, "fisto")
    game.counter(1, "super-fisto").let_it_go()
    assert (game.pile("physics"), game.size(0), game.pile("dustbin")) == ("drain", 4, "fisto super-fisto")


def test_an_attacker_who_wins_the_battle_destroys_the_physics_and_the_defender_draws():
    game = Scripted("fisto uber-fisto red", "double-fisto red", physics="drain").attack(0, "fisto")
    game.counter(1, "double-fisto").counter(0, "uber-fisto").let_it_go()
    assert (game.pile("physics"), game.size(1), game.pile()) == ("", 1 + 4, "blue")


def test_a_challenger_who_resigns_in_mid_battle_loses_it():
    game = Scripted("chi-pool red red lord-fisto", "fisto red", "red").cast(0, "chi-pool", second="red")
    game.counter(1, "fisto").counter(0, "lord-fisto").bout.withdraw(1, Withdrawal.CONCEDE)
    assert (game.pile().split()[-1], game.active) == ("red", 2)


def test_a_thrack_whose_target_resigns_does_nothing_and_others_keep_their_prompts():
    game = Scripted("hoogey-wa red", "yellow", "red").cast(0, "hoogey-wa", target=1)
    asked = game.bout.prompt(2).id
    game.bout.withdraw(1, Withdrawal.CONCEDE)
    assert game.bout.prompt(2).id == asked
    assert game.let_it_go().hand(0) == "red"


@pytest.mark.parametrize(("fistoes", "survives"), [(1, False), (2, True), (3, False), (4, True)])
def test_the_stack_of_fistoes_resolves_from_the_top_down(fistoes, survives):
    game = Scripted("fob-off red blue double-fisto uber-fisto", "fisto super-fisto yellow")
    game.cast(0, "fob-off", second="red", target=1)
    for number, fisto in enumerate(["fisto", "double-fisto", "super-fisto", "uber-fisto"][:fistoes], 1):
        game.counter(number % 2, fisto)
    assert ("red" in game.let_it_go().hand(1)) == survives


def test_physics_can_be_destroyed_only_during_your_own_turn():
    game = Scripted("lando red", "lord-fisto red", physics="drain")
    assert game.refusal(1, "attack", "lord-fisto", "physics") == "It is not your move."
    assert game.cast(0, "lando").deeds(1) == {"pass", "counter"}
