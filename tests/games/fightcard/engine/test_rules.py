"""A test for each rule of the printed game, in its order, and then for each of our rulings."""

from collections import Counter

import pytest

from games.fightcard.catalogue import arts, taunts
from games.fightcard.engine.setup import build_setup
from games.interface import IllegalAction, Outcome, Withdrawal
from tests.games.fightcard.staged import GAME, OPEN, dealt, hold, of_kind, sparring, turn

NAMES = ["Ana", "Bo"]
THREE_KICKS = "low-kick low-kick low-kick"


def start(seed="rules", health=10):
    return GAME.start(build_setup(["boxing", "judo"], health), seed)[0]


def play_defaults(fight):
    return [event for seat in (0, 1) for event in fight.apply(seat, fight.prompt(seat).default)]


def told(events):
    return [line for event in events if (line := GAME.describe(event, NAMES))]


def test_each_player_starts_with_the_deck_of_their_martial_art():
    held = [Counter(side.hand + side.pile) for side in start().sides]
    assert held == [Counter(arts()["boxing"].deck()), Counter(arts()["judo"].deck())]


def test_the_first_card_lines_up_with_the_opponents_first_card():
    assert dealt("low-kick jumping jumping", "low-block jumping jumping") == (0, 0)
    assert dealt("low-kick jumping jumping", "jumping jumping low-block") == (1, 0)


@pytest.mark.parametrize("health", [10, 20])
def test_health_is_ten_or_twenty_and_everyone_can_see_it(health):
    assert [side["health"] for side in start(health=health).view(None)["sides"]] == [health, health]
    with pytest.raises(ValueError, match="10 or 20"):
        start(health=health + 1)


def test_each_deck_is_shuffled():
    mirror = GAME.start(build_setup(["boxing", "boxing"]), "rules")[0]
    orders = [mirror.sides[0].pile, mirror.sides[1].pile, start("another").sides[0].pile]
    assert len(set(map(tuple, orders))) == 3


def test_each_player_draws_five_cards():
    assert [(len(side.hand), len(side.pile)) for side in start().sides] == [(5, 25), (5, 25)]


def test_a_taunt_is_heard_before_the_cards_turn_and_changes_nothing():
    rude, taunt = start(), taunts()[0]
    rude.apply(0, {**rude.prompt(0).default, "taunt": taunt["id"]})
    heard, *rest = rude.apply(1, rude.prompt(1).default)
    assert told([heard]) == [f"Ana: “{taunt['text']}”"]
    assert heard.visible_to(None)
    assert rest == play_defaults(start())


def test_a_player_picks_three_cards_from_their_hand_and_their_order():
    slots = of_kind(turn(sparring(), "hook dodge jab", OPEN), "slot")
    assert [slot["plays"][0]["card"] for slot in slots] == ["hook", "dodge", "jab"]


def test_the_cards_go_face_down():
    fight = sparring()
    hold(fight, 0, "hook dodge jab")
    before = fight.view(1)
    assert fight.apply(0, {"cards": ["hook", "dodge", "jab"]}) == []
    before["sides"][0]["ready"] = True
    assert fight.view(1) == before
    assert fight.view(0)["row"] == ["hook", "dodge", "jab"]


def test_once_both_have_played_the_cards_are_revealed_one_two_three():
    events = turn(sparring(), "jab low-kick high-block", "high-block high-block dodge")
    assert told(events)[:3] == [
        "Card 1: Bo blocks Ana's Jab with High Block.",
        "Card 2: Ana's Low Kick lands for 1. Bo's High Block is at the wrong level.",
        "Card 3: Both defend, and nothing is thrown.",
    ]


def test_damage_is_counted_with_all_bonuses():
    assert dealt("flying jab cross") == (2 + 1 + 1 + 1, 0)


def test_the_opponent_shows_the_damage_done_to_them():
    fight = sparring()
    turn(fight, THREE_KICKS, OPEN)
    assert [side["health"] for side in fight.view(None)["sides"]] == [20, 17]


def test_you_show_the_damage_done_to_you_in_the_same_turn():
    events = turn(sparring(), THREE_KICKS, "hook jumping jumping")
    assert "Ana takes 1 and has 19 left. Bo takes 3 and has 17 left." in told(events)


def test_each_successful_attack_deals_one_point():
    assert dealt("low-kick hook high-axe-kick") == (3, 0)


@pytest.mark.parametrize(
    ("attack", "block", "damage"),
    [("hook", "high", 0), ("hook", "low", 1), ("low-kick", "low", 0), ("low-kick", "high", 1)],
)
def test_a_block_must_be_at_the_level_of_the_attack(attack, block, damage):
    assert dealt(f"{attack} dodge dodge", f"{block}-block dodge dodge") == (damage, 0)


def test_jumping_spinning_high_axe_kick_deals_three():
    assert dealt("jumping spinning high-axe-kick") == (3, 0)


@pytest.mark.parametrize("defence", ["high-block", "dodge"])
def test_a_stacked_attack_that_is_blocked_or_dodged_does_nothing(defence):
    assert dealt("jumping spinning high-axe-kick", f"jumping jumping {defence}") == (0, 0)


def test_a_failed_stack_costs_all_of_that_turns_damage():
    assert dealt("low-kick jumping hook", "jumping jumping dodge") == (0, 0)
    assert dealt("jumping hook low-kick", "jumping dodge hook") == (0, 1)
    events = turn(sparring(), "jumping hook low-kick", "jumping dodge hook")
    assert "Ana's stacked attack failed, so they do no damage this turn." in told(events)


def test_a_player_who_has_lost_twenty_health_has_lost():
    fight = sparring()
    for _ in range(6):
        turn(fight, THREE_KICKS, OPEN)
    turn(fight, "hook dodge dodge", OPEN)
    assert fight.outcome() is None
    turn(fight, "hook dodge dodge", OPEN)
    assert fight.outcome() == Outcome(((0,), (1,)), "knockout")


def test_both_players_may_lose_at_the_same_time():
    fight = sparring()
    fight.sides[0].health = fight.sides[1].health = 1
    turn(fight, "jumping hook jumping", "flying hook jumping")
    assert fight.outcome() == Outcome(((0, 1),), "double_knockout")


def test_a_combo_adds_the_bonus_on_the_combo_card():
    assert dealt("jab jab hook") == (3 + 2, 0)
    assert "Combo! Ana lands Double Jab, Hook (1-1-3) for 2 more." in told(
        turn(sparring(), "jab jab hook", OPEN)
    )


def test_boxing_has_one_one_three():
    assert "1-1-3" in [combo.notation for combo in arts()["boxing"].combos]


@pytest.mark.parametrize("facing", ["dodge flying flying", "flying dodge flying", "flying flying dodge"])
def test_every_card_of_a_combo_must_land(facing):
    assert dealt("jab jab hook", facing) == (2, 0)


def test_a_combo_must_be_played_in_the_written_order():
    assert dealt("jab hook jab") == dealt("hook jab jab") == dealt("cross jab hook") == (3, 0)


def test_a_star_counts_as_any_number():
    assert dealt("star jab hook") == dealt("jab jab star") == (3 + 2, 0)
    assert dealt("star star star") == (3 + 3, 0)
    assert dealt("high-axe-kick star low-kick") == (3, 0)


@pytest.mark.parametrize("winner", [0, 1])
def test_the_first_to_bring_the_other_to_zero_wins(winner):
    fight = sparring()
    fight.sides[0].health = fight.sides[1].health = 3
    rows = [THREE_KICKS, "hook hook jumping"]
    turn(fight, rows[winner], rows[1 - winner])
    assert fight.outcome() == Outcome(((winner,), (1 - winner,)), "knockout")


def test_both_below_zero_is_a_draw_however_far_below():
    fight = sparring()
    fight.sides[0].health, fight.sides[1].health = 2, 1
    events = turn(fight, "jumping low-kick jab", "flying hook jab")
    assert fight.outcome() == Outcome(((0, 1),), "double_knockout")
    assert told(events)[-1].endswith("Fight again!")


def last_turn(health, red, blue, **options):
    fight = sparring(**options)
    fight.sides[0].health, fight.sides[1].health = health
    return fight, turn(fight, red, blue)


def test_blows_land_a_slot_at_a_time_and_those_after_a_knockout_come_too_late():
    fight, events = last_turn((2, 1), "low-kick jumping jumping", "jab cross hook")
    assert fight.outcome() == Outcome(((0,), (1,)), "knockout")
    assert [slot["plays"][1]["result"] for slot in of_kind(events, "slot")] == ["landed", "late", "late"]
    assert of_kind(events, "combo") == []
    assert of_kind(events, "damage") == [{"turn": 1, "dealt": [1, 1], "health": [1, 0]}]
    assert "Bo's Cross comes too late" in told(events)[1]


def test_in_rules_version_1_the_same_turn_lands_at_once_and_is_a_draw():
    fight, _ = last_turn((2, 1), "low-kick jumping jumping", "jab cross hook", version=1)
    assert fight.outcome() == Outcome(((0, 1),), "double_knockout")


def test_a_combos_bonus_lands_with_its_last_card():
    fight, _ = last_turn((2, 4), "jab cross hook", "low-kick low-kick jumping")
    assert ([side.health for side in fight.sides], fight.outcome().ranking) == ([0, 2], ((1,), (0,)))


def test_a_stack_that_fails_in_a_later_slot_still_spoils_a_knockout():
    fight, _ = last_turn((5, 1), "low-kick jumping hook", "jumping jumping dodge")
    assert fight.outcome() is None


def test_exactly_zero_beats_below_zero_in_the_same_slot():
    fight, events = last_turn((1, 1), "jumping hook dodge", "dodge low-kick dodge")
    assert fight.outcome() == Outcome(((0,), (1,)), "knockout")
    assert "Ana takes 1 and is on exactly zero. Bo takes 2 and is 1 below zero." in told(events)


def test_with_both_on_exactly_zero_the_next_blow_decides():
    fight, events = last_turn((1, 1), "hook dodge dodge", "hook dodge dodge")
    assert (fight.outcome(), told(events)[-1]) == (None, "Turn 2. Both are on zero: the next blow decides.")
    turn(fight, "low-block hook hook", "hook dodge dodge")
    assert fight.outcome() == Outcome(((1,), (0,)), "knockout")


@pytest.mark.parametrize("art", arts().values(), ids=arts())
def test_every_art_has_thirty_cards_of_all_kinds_and_combos_that_it_can_play(art):
    cards = [art.by_id[card] for card in art.deck()]
    kinds, marks = Counter(card.kind for card in cards), Counter(card.mark for card in cards)
    assert len(cards) == 30
    assert len(art.by_id) == len(art.moves)
    usual = {"attack": 16, "block": 8, "dodge": 3, "stackable": 3}
    assert all(abs(kinds[kind] - count) <= 2 for kind, count in usual.items())
    assert {card.label for card in cards if card.level} == {
        f"{level} {kind}" for level in ("High", "Low") for kind in ("attack", "block")
    }
    assert all(bool(card.bonus) == (card.kind == "stackable") for card in cards)
    assert all(len(combo.marks) in (2, 3) and Counter(combo.marks) <= marks for combo in art.combos)
    assert set(marks) - {"", "*"} == {mark for combo in art.combos for mark in combo.marks}


def test_there_are_at_least_six_arts_each_with_its_own_combo_card():
    assert (
        len({frozenset(combo.marks for combo in art.combos) for art in arts().values()}) == len(arts()) >= 6
    )


def test_a_player_keeps_two_cards_and_draws_back_to_five():
    fight = start()
    hand, pile = list(fight.sides[0].hand), list(fight.sides[0].pile)
    play_defaults(fight)
    assert fight.view(0)["hand"] == hand[3:] + pile[:-4:-1]
    assert fight.view(1)["sides"][0]["discards"] == hand[:3]


def test_discards_are_reshuffled_only_when_the_pile_runs_out():
    fight = start()
    fight.sides[0].health = fight.sides[1].health = 1000
    shuffles = [len(of_kind(play_defaults(fight), "shuffle")) for _ in range(9)]
    assert shuffles == [0] * 8 + [2]
    assert [(len(side.hand), len(side.pile), side.discards) for side in fight.sides] == [(5, 25, [])] * 2


def test_a_dodge_avoids_either_level_and_attack_against_attack_both_land():
    assert dealt("hook low-kick hook", "dodge dodge low-kick") == (1, 1)


def test_a_stackable_defends_nothing_and_is_wasted_without_an_attack_straight_after_it():
    assert dealt("flying dodge hook", "hook jumping jumping") == (1, 1)
    assert dealt("hook hook flying") == (2, 0)
    assert dealt("flying hook hook") == (4, 0)


def test_a_stack_is_defended_only_in_the_slot_of_its_attack():
    assert dealt("jumping spinning hook", "dodge high-block low-block") == (3, 0)


def test_only_the_stacked_attack_can_spoil_a_turn():
    assert dealt("jumping hook low-kick", "flying flying dodge") == (2, 0)
    assert dealt("low-kick hook jumping", "flying dodge dodge") == (1, 0)


def test_a_combo_needs_consecutive_slots_and_only_the_best_counts():
    assert dealt("jab dodge cross") == (2, 0)
    assert dealt("jab cross dodge") == dealt("dodge jab cross") == (2 + 1, 0)
    assert dealt("jab cross hook") == (3 + 3, 0)
    assert dealt("jab cross hook", "flying flying dodge") == (2 + 1, 0)


@pytest.mark.parametrize(
    ("last_row", "outcome"),
    [(THREE_KICKS, Outcome(((1,), (0,)), "decision")), (OPEN, Outcome(((0, 1),), "level_at_limit"))],
)
def test_after_fifty_turns_the_healthier_player_wins_and_equal_health_draws(last_row, outcome):
    fight = sparring()
    for _ in range(49):
        turn(fight, OPEN, OPEN)
    assert fight.outcome() is None
    turn(fight, OPEN, last_row)
    assert fight.outcome() == outcome


@pytest.mark.parametrize(
    ("how", "ending"), [(Withdrawal.CONCEDE, "concession"), (Withdrawal.FORFEIT, "forfeit")]
)
def test_leaving_loses_and_shows_no_face_down_card(how, ending):
    fight = start()
    fight.apply(1, fight.prompt(1).default)
    assert [event.kind for event in fight.withdraw(0, how)] == ["end"]
    assert fight.outcome() == Outcome(((1,), (0,)), ending)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (["jab", "jab", "hook"], "is an object"),
        ({"cards": ["jab", "jab", "hook"], "tuant": "bow"}, "is an object"),
        ({"cards": ["jab", "hook"]}, "exactly three"),
        ({"cards": ["jab", "jab", "hook", "dodge"]}, "exactly three"),
        ({"cards": "jab"}, "exactly three"),
        ({"cards": ["jab", ["jab"], 2]}, "by its id"),
        ({"cards": ["jab", "jab", "jab"]}, "only 2 Jab"),
        ({"cards": ["jab", "jab", "cross"]}, "no Cross"),
        ({"cards": ["jab", "jab", "hook"], "taunt": "My own words"}, "listed taunts"),
        ({"cards": ["jab", "jab", "hook"], "taunt": {}}, "listed taunts"),
    ],
)
def test_a_bad_turn_is_refused_with_the_reason_and_nothing_changed(action, reason):
    fight = sparring()
    hold(fight, 0, "jab jab hook dodge flying")
    before = fight.view(0)
    with pytest.raises(IllegalAction, match=reason):
        fight.apply(0, action)
    assert fight.view(0) == before


def test_cards_once_laid_cannot_be_changed():
    fight = start()
    action = fight.prompt(0).default
    fight.apply(0, action)
    with pytest.raises(IllegalAction, match="no cards to play now"):
        fight.apply(0, action)
