"""Thracks, Burning, Chi and private piles."""

import pytest

from tests.games.fisto.scripted import Scripted


@pytest.mark.parametrize("chibi", ["blue", "red", "rainbow", "white", "black"])
def test_a_thrack_is_fuelled_by_a_chibi_of_any_colour(chibi):
    assert Scripted("lando red", "red", chi=chibi).cast(0, "lando").pile() == f"{chibi} lando"


@pytest.mark.parametrize("thrack", ["lando", "kablooey"])
def test_a_thrack_cannot_be_cast_without_fuel(thrack):
    assert "needs fuel" in Scripted(thrack, "red", chi="blue lando").refusal(0, "cast", thrack, "chi")


@pytest.mark.parametrize("thrack", ["thumb-na", "chi-pool", "slip-na", "fob-off"])
def test_without_the_card_that_it_requires_a_thrack_cannot_be_played(thrack):
    assert " needs a" in Scripted(thrack, "red").refusal(0, "cast", thrack, "chi")


def test_the_second_card_is_shown_before_anyone_responds():
    game = Scripted("chi-pool red", "red").cast(0, "chi-pool", second="red")
    assert (game.question, game.bout.view(1)["play"]["second"]) == ("respond", "red")


def test_chi_pool_plays_a_chibi_at_the_same_time_penalty_and_all():
    game = Scripted("chi-pool white", "red").cast(0, "chi-pool", second="white").let_it_go()
    assert (game.pile(), game.size(0)) == ("blue chi-pool white", 3)


@pytest.mark.parametrize(("card", "pile"), [("red", "chi"), ("fisto", "chi"), ("x-ray", "physics")])
def test_lando_plays_another_card_at_the_same_time(card, pile):
    game = Scripted(f"lando {card} yellow", "red").cast(0, "lando", second=card).let_it_go()
    assert (game.pile(pile).split()[-1], game.hand(0), game.active) == (card, "yellow", 1)


def test_landos_extra_card_opens_no_new_battle():
    game = Scripted("lando pinchy fisto", "red", physics="x-ray", chi_0="red")
    assert "“second” must be" in game.refusal(0, "cast", "lando", "chi", second="pinchy")
    game.cast(0, "lando", second="fisto").let_it_go()
    assert (game.deeds(0), game.piles_for(0, "fisto")) == ({"play"}, {"chi", "chi-0"})


def test_landos_extra_card_may_be_a_chi_that_detaches():
    game = Scripted("lando chi-1 red", "red").cast(0, "lando", second="chi-1").let_it_go()
    assert game.act(0, "detach", "chi-1", "chi", to=[1]).hand(1) == "red lando"


def test_hoogey_wa_trades_hands():
    game = Scripted("hoogey-wa red red", "yellow").cast(0, "hoogey-wa", target=1).let_it_go()
    assert (game.hand(0), game.hand(1)) == ("yellow", "red red")


def test_hoogey_wa_as_your_last_card_puts_the_other_player_out():
    assert Scripted("hoogey-wa", "red").cast(0, "hoogey-wa", target=1).let_it_go().places == [2, 1]


def test_pinchy_takes_a_random_card_that_only_the_two_of_them_see():
    taken = set()
    for seed in "abcdefgh":
        game = Scripted("pinchy", "red yellow", "red", seed=seed).cast(0, "pinchy", target=1).let_it_go()
        taken.add(game.hand(0))
        assert [event.audience for event in game.events if event.kind == "received"] == [(0, 1)]
    assert taken == {"red", "yellow"}


def test_fob_off_gives_someone_a_card():
    game = Scripted("fob-off black red", "red").cast(0, "fob-off", second="black", target=1).let_it_go()
    assert (game.hand(0), game.hand(1)) == ("red", "red black")


def test_a_super_thrack_cannot_be_countered():
    game = Scripted("kablooey red", "ancient-fisto", "red").cast(0, "kablooey")
    assert (game.question, game.size(1), game.size(2)) == ("turn", 2, 2)


def test_kablooey_goes_as_far_as_the_factory_does_and_nobody_loses():
    game = Scripted("kablooey red", "red", "red", factory="red").cast(0, "kablooey")
    assert (game.size(1), game.size(2), game.places) == (2, 1, [None] * 3)


def test_a_super_thrack_cannot_be_burned():
    assert Scripted("kablooey lando", "red", chi="blue fisto").piles_for(0, "kablooey", "burn") == set()


def test_a_thrack_is_burned_on_a_fisto_with_no_effect_and_a_burn_cannot_be_fistoed():
    game = Scripted("hoogey-wa red", "lord-fisto pinchy", chi="blue fisto")
    game.act(0, "burn", "hoogey-wa", "chi", end=True)
    assert (game.question, game.hand(0), game.pile()) == ("turn", "red", "blue fisto hoogey-wa")
    assert "burn" not in game.deeds(1)


def test_a_fisto_may_be_your_play_and_cannot_be_countered():
    game = Scripted("fisto red", "lord-fisto pinchy").play(0, "fisto")
    assert (game.question, game.piles_for(1, "pinchy", "burn")) == ("turn", {"chi"})


def test_chi_fuels_a_thrack_on_any_card_and_is_discarded_at_the_end_of_the_play():
    game = Scripted("chi-1 lando red", "red", chi="blue pinchy").cast(0, "lando", chi="chi-1")
    assert (game.question, game.pile("dustbin")) == ("respond", "")
    assert (game.let_it_go().pile("dustbin"), game.pile(), game.hand(0)) == (
        "chi-1",
        "blue pinchy lando",
        "red",
    )


def test_one_chi_cannot_be_both_the_fuel_and_the_second_card():
    game = Scripted("chi-1 fob-off red", "red")
    assert "“second”" in game.refusal(0, "cast", "fob-off", "chi", chi="chi-1", second="chi-1", target=1)


def test_chi_detaches_cards_to_one_or_more_players_yourself_included_and_cannot_be_fistoed():
    game = Scripted("chi-3 red", "lord-fisto", "red", chi="blue blue lando fisto")
    game.act(0, "detach", "chi-3", "chi", to=[0, 2, 2], end=True)
    assert (game.hand(0), game.hand(2), game.pile()) == ("red fisto", "blue red lando", "blue")
    assert (game.question, game.pile("dustbin")) == ("turn", "chi-3")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_chi_detaches_no_more_than_its_level(level):
    refusal = Scripted(f"chi-{level}", "red").refusal(
        0, "detach", f"chi-{level}", "factory", to=[1] * (level + 1)
    )
    assert refusal.endswith(f"at most {level}.")


def test_chi_detaches_from_common_piles_and_your_own_but_not_the_dustbin():
    piles = {"physics": "drain", "dustbin": "red", "chi_0": "red", "chi_1": "red"}
    game = Scripted("chi-1", "red", physics_0="drain", physics_1="drain", **piles)
    assert game.piles_for(0, "chi-1", "detach") == {"factory", "chi", "physics", "chi-0", "physics-0"}


def test_cards_detached_from_the_factory_are_seen_only_by_whoever_gets_them():
    game = Scripted("chi-1 red", "red", factory="lord-fisto").act(0, "detach", "chi-1", "factory", to=[1])
    assert game.hand(1) == "red lord-fisto"
    assert not any("lord-fisto" in str(event.data) for event in game.events[1:] if event.visible_to(0))


def test_a_main_pile_emptied_by_a_detach_must_be_started_again_even_by_the_owner_of_a_private_one():
    game = Scripted("chi-1 red", "drain red", chi_1="red").act(0, "detach", "chi-1", "chi", to=[1], end=True)
    assert game.options(1)[0] == {"do": "play", "card": ["blue", "red"], "pile": ["chi"]}
    assert game.deeds(1) == {"play", "draw"}


@pytest.mark.parametrize("owner", [0, 1])
def test_thumb_na_creates_a_private_chi_pile_for_you_or_another_started_with_a_chibi(owner):
    game = Scripted("thumb-na red yellow", "red").cast(
        0, "thumb-na", mode="create", target=owner, second="red"
    )
    assert (game.let_it_go().pile(f"chi-{owner}"), game.hand(0)) == ("red", "yellow")


def test_thumb_na_steals_a_private_chi_pile_and_keeps_the_chibi_shown():
    game = Scripted("thumb-na red", "red", chi_1="blue lando")
    game.cast(0, "thumb-na", mode="steal", target=1, second="red").let_it_go()
    assert (game.pile("chi-0"), game.pile("chi-1"), game.hand(0)) == ("blue lando", None, "red")


def test_thumb_na_destroys_a_private_chi_pile():
    game = Scripted("thumb-na red", "red", chi_1="yellow")
    game.cast(0, "thumb-na", mode="destroy", target=1, second="red").let_it_go()
    assert (game.pile("chi-1"), game.pile("dustbin")) == (None, "yellow")


def test_nobody_has_two_private_piles_of_one_kind():
    game = Scripted("thumb-na red", "red", chi_0="red", chi_1="red")
    assert {option["mode"][0] for option in game.options(0) if option["do"] == "cast"} == {"destroy"}


def test_only_its_owner_plays_on_a_private_chi_pile():
    assert Scripted("rainbow", "red", chi_0="red", chi_1="red").piles_for(0, "rainbow") == {"chi", "chi-0"}


def test_a_thrack_on_a_private_chi_pile_cannot_be_fistoed():
    game = Scripted("hoogey-wa red", "lord-fisto", chi_0="red").cast(0, "hoogey-wa", "chi-0", target=1)
    assert (game.question, game.hand(0)) == ("turn", "lord-fisto")


def test_an_emptied_private_chi_pile_still_exists_but_must_be_started_with_a_chibi():
    game = Scripted("chi-1 yellow fisto spectral", "red", chi_0="red")
    game.act(0, "detach", "chi-1", "chi-0", to=[1], end=True).act(1, "end")
    assert [game.piles_for(0, card) for card in ("yellow", "fisto", "spectral")] == [
        {"chi-0"},
        {"chi"},
        {"chi"},
    ]


def test_a_stolen_empty_chi_pile_is_started_with_the_chibi_shown():
    game = Scripted("thumb-na red red", "red", chi_1="").cast(
        0, "thumb-na", mode="steal", target=1, second="red"
    )
    assert (game.let_it_go().pile("chi-0"), game.hand(0)) == ("red", "red")


@pytest.mark.parametrize("owner", [0, 1])
def test_slip_na_creates_a_private_physics_pile_for_you_or_another(owner):
    game = Scripted("slip-na x-ray red", "red").cast(
        0, "slip-na", mode="create", target=owner, second="x-ray"
    )
    assert game.let_it_go().pile(f"physics-{owner}") == "x-ray"


@pytest.mark.parametrize(("mode", "mine", "binned"), [("steal", "mellow", ""), ("destroy", None, "mellow")])
def test_slip_na_steals_or_destroys_a_private_physics_pile_with_no_second_card(mode, mine, binned):
    game = (
        Scripted("slip-na red", "red", physics_1="mellow").cast(0, "slip-na", mode=mode, target=1).let_it_go()
    )
    assert (game.pile("physics-1"), game.pile("physics-0"), game.pile("dustbin")) == (None, mine, binned)


def test_private_piles_do_not_exist_until_a_thrack_creates_them():
    game = Scripted("blue drain", "red")
    assert (game.piles_for(0, "blue"), game.piles_for(0, "drain")) == ({"chi"}, {"physics"})


def test_a_private_chi_pile_operates_exactly_like_the_main_one():
    assert Scripted("blue red", "red", chi_0="red").piles_for(0, "blue") == {"chi"}
    assert Scripted("white red", "red", chi_0="red").play(0, "white", "chi-0").size(0) == 4
    assert Scripted("pinchy red", "red", chi_0="red fisto").piles_for(0, "pinchy", "burn") == {"chi-0"}
