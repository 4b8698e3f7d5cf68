"""Physics, the last two steps of the order of operations, and the Snoop."""

import pytest

from tests.games.fisto.scripted import Scripted


def exposed(game):
    return game.bout.view(None)["exposed"]


def test_physics_go_on_their_own_pile_cannot_be_countered_and_affect_every_player():
    game = Scripted("x-ray red", "lord-fisto", "yellow")
    assert game.piles_for(0, "x-ray") == {"physics"}
    game.play(0, "x-ray", "physics")
    assert (game.question, game.bout.view(None)["hands"]) == ("turn", [["red"], ["lord-fisto"], ["yellow"]])


def test_only_the_topmost_physics_is_active():
    assert exposed(Scripted("drain red", "red", physics="x-ray").play(0, "drain", "physics")) == []


def test_when_physics_is_destroyed_the_one_beneath_returns_to_play():
    game = Scripted("fisto red", "red", physics="x-ray drain").attack(0, "fisto").let_it_go()
    assert exposed(game) == [0, 1]


def test_private_physics_affect_only_the_owner_and_anyone_may_play_on_them():
    game = Scripted("x-ray red", "red", "red", physics_1="drain").play(0, "x-ray", "physics-1")
    assert game.bout.view(2)["hands"] == [None, ["red"], ["red"]]


def test_anyone_may_destroy_private_physics_and_the_emptied_pile_still_exists():
    game = Scripted("fisto red", "red", "x-ray red", physics_1="drain").attack(0, "fisto", "physics-1")
    assert game.bout.waiting() == [1, 2]
    assert (game.let_it_go().pile("physics-1"), game.pile("dustbin")) == ("", "drain fisto")
    assert exposed(game.act(1, "end").play(2, "x-ray", "physics-1")) == [1]


def test_with_hoogey_wa_under_drain_you_trade_first_and_then_discard():
    game = (
        Scripted("hoogey-wa red", "yellow black", physics="drain").cast(0, "hoogey-wa", target=1).let_it_go()
    )
    assert game.options(0) == [{"do": "discard", "card": ["yellow", "black"]}]
    assert game.act(0, "discard", "black").pile("dustbin") == "black"


def test_drain_comes_after_the_fisto_draw_and_follows_a_reversed_thrack():
    game = Scripted("lando red", "super-fisto red red", physics="drain").cast(0, "lando")
    game.counter(1, "super-fisto").let_it_go().act(1, "reverse")
    assert (game.size(0), game.question, game.bout.waiting()) == (4, "discard", [1])


def test_drain_ignores_a_smashed_thrack():
    game = (
        Scripted("lando red", "fisto red", physics="drain").cast(0, "lando").counter(1, "fisto").let_it_go()
    )
    assert (game.question, game.active) == ("turn", 1)


def test_drain_acts_once_a_play():
    game = Scripted("kablooey red red red", "red", physics="drain", physics_0="drain").cast(0, "kablooey")
    assert game.act(0, "discard", "red").active == 1


def test_a_private_charge_makes_its_owner_draw_for_every_card_played_on_the_main_chi_pile():
    game = Scripted("lando red", "fisto red", "red", physics_2="charge").cast(0, "lando").counter(1, "fisto")
    assert [game.let_it_go().size(seat) for seat in range(3)] == [2, 1, 3]


def test_charge_on_the_main_pile_makes_everyone_draw_but_not_for_a_private_pile():
    game = Scripted("red red", "blue", physics="charge", chi_0="red").play(0, "red", "chi-0")
    assert (game.size(0), game.size(1)) == (1, 1)
    assert (game.play(1, "blue").size(0), game.size(1), game.places) == (2, 1, [None, None])


@pytest.mark.parametrize(("before", "played"), [("", "charge"), ("charge", "x-ray"), ("drain", "drain")])
def test_physics_trigger_only_if_active_both_when_the_play_began_and_at_its_end(before, played):
    game = Scripted(f"lando {played} red", "red", physics=before).cast(0, "lando", second=played).let_it_go()
    assert (game.size(0), game.size(1), game.active) == (1, 1, 1)


def test_main_physics_resolve_before_private_physics():
    game = Scripted("kablooey red", "red", physics="drain", physics_0="charge").cast(0, "kablooey")
    assert game.options(0) == [{"do": "discard", "card": ["red"]}]
    assert (game.act(0, "discard", "red").hand(0), game.places) == ("green", [None, None])


@pytest.mark.parametrize(("pile", "choice"), [("drain charge", ["red"]), ("charge drain", ["red", "green"])])
def test_under_nightmirror_every_physics_in_its_pile_resolves_oldest_first(pile, choice):
    game = Scripted("kablooey red", "red", physics=f"{pile} nightmirror").cast(0, "kablooey")
    assert game.options(0)[0]["card"] == choice


def test_nightmirror_works_only_from_the_top_and_only_the_top_card_is_attacked():
    game = Scripted("fisto red", "red", physics="x-ray nightmirror drain")
    assert exposed(game) == []
    assert (exposed(game.attack(0, "fisto").let_it_go()), game.pile("physics")) == (
        [0, 1],
        "x-ray nightmirror",
    )


@pytest.mark.parametrize(("first", "second", "drawn"), [("charge", "mellow", 0), ("mellow", "charge", 1)])
def test_when_two_physics_conflict_the_most_recently_played_takes_precedence(first, second, drawn):
    game = Scripted(f"{first} blue red", f"{second} red", physics_0="")
    game.play(0, first, "physics-0").play(1, second, "physics")
    assert game.play(0, "blue").size(0) == 1 + drawn


@pytest.mark.parametrize("chibi", ["red", "white", "black"])
def test_under_mellow_a_chibi_goes_on_any_card_at_no_cost(chibi):
    assert Scripted(f"{chibi} drain", "red", physics="mellow").play(0, chibi).hand(0) == "drain"


def test_spectral_snoop_is_played_on_a_chi_pile_stalking_on_the_factory_and_shadow_on_a_physics_pile():
    game = Scripted("spectral stalking shadow", "red", chi_0="red", chi_1="red", physics_1="")
    assert game.piles_for(0, "spectral") == {"chi", "chi-0"}
    assert game.piles_for(0, "stalking") == {"factory"}
    assert game.piles_for(0, "shadow") == {"physics", "physics-1"}


def test_if_you_play_on_spectral_snoop_you_have_to_put_it_in_your_hand():
    game = Scripted("spectral red", "red lando").play(0, "spectral")
    assert "cast" not in game.deeds(1)
    assert (game.play(1, "red").hand(1), game.pile()) == ("lando spectral", "blue red")


def test_if_you_draw_stalking_snoop_you_cannot_play_it_for_a_full_round():
    game = Scripted("stalking red", "red").play(0, "stalking", "factory").act(1, "draw")
    assert (game.hand(1), game.table.factory_size) == ("red stalking", 30)
    assert "full round" in game.refusal(1, "play", "stalking", "factory")
    assert game.act(1, "end").act(0, "end").piles_for(1, "stalking") == set()
    assert game.act(1, "end").act(0, "end").piles_for(1, "stalking") == {"factory"}


def test_stalking_snoop_is_locked_only_by_drawing_it_and_only_until_it_changes_hands():
    game = Scripted("fob-off red", "red", factory="red red stalking").act(0, "draw")
    assert (game.bout.view(0)["locked"], game.bout.view(1)["locked"]) == (0, None)
    game.cast(0, "fob-off", second="stalking", target=1).let_it_go()
    assert game.piles_for(1, "stalking") == {"factory"}


def test_if_you_play_on_shadow_snoop_you_do_not_take_it_but_draw_five():
    game = Scripted("drain red", "red", physics="shadow").play(0, "drain", "physics")
    assert (game.pile("physics"), game.size(0)) == ("shadow drain", 1 + 5)


def test_shadow_snoop_switches_off_its_pile_and_no_fisto_destroys_it():
    game = Scripted("shadow red", "fisto", physics="x-ray").play(0, "shadow", "physics")
    assert (exposed(game), "attack" in game.deeds(1)) == ([], False)


@pytest.mark.parametrize(
    ("snoop", "pile", "other"),
    [("spectral", "chi", "shadow"), ("stalking", "factory", "spectral"), ("shadow", "physics", "stalking")],
)
def test_any_snoop_is_destroyed_by_playing_another_on_top_of_it(snoop, pile, other):
    game = Scripted(f"{snoop} red", f"{other} red").play(0, snoop, pile).play(1, other, pile)
    assert (game.pile("dustbin"), game.hand(1)) == (f"{snoop} {other}", "red")


def test_all_three_snoop_played_together_win_at_once():
    game = Scripted("spectral stalking shadow red black", "ancient-fisto").act(0, "three_snoop")
    assert (game.places, game.bout.outcome().ending) == ([1, 2], "three_snoop")


def test_three_snoop_need_a_started_pile_and_an_unlocked_stalking_snoop():
    assert "three_snoop" not in Scripted("spectral stalking shadow", "red", chi="").deeds(0)
    assert "three_snoop" not in Scripted("spectral shadow", "red", factory="stalking").act(0, "draw").deeds(0)


def test_physics_may_force_you_to_play_with_your_hand_face_up():
    game = Scripted("x-ray red", "yellow")
    assert game.bout.view(0)["hands"][1] is None
    assert game.play(0, "x-ray", "physics").bout.view(0)["hands"][1] == ["yellow"]


def test_a_physics_card_remains_in_play_until_it_is_destroyed_or_covered():
    game = Scripted("x-ray blue red", "blue drain red").play(0, "x-ray", "physics")
    assert exposed(game.play(1, "blue").play(0, "blue")) == [0, 1]
    assert exposed(game.play(1, "drain", "physics")) == []


def test_on_a_private_physics_pile_too_only_the_top_card_is_active():
    game = Scripted("drain red", "fisto red", physics_1="x-ray").play(0, "drain", "physics-1")
    assert exposed(game) == []
    assert exposed(game.attack(1, "fisto", "physics-1").let_it_go()) == [1]


def test_a_new_physics_card_activates_an_emptied_private_pile():
    assert exposed(Scripted("x-ray red", "red", physics_1="").play(0, "x-ray", "physics-1")) == [1]
