"""How the trading game's bots choose their cards, in each version of the rules."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest

from games.dice import Dice
from games.hosted import GAMES
from games.simulation import play, run_chunk
from games.trading.balance.matchup import DeckMatchup
from games.trading.bots.characters import CHARACTERS
from games.trading.bots.expert import expert
from games.trading.bots.imagining import Imagination
from games.trading.bots.master import master
from games.trading.bots.opponents import likely_players
from games.trading.cards.catalogue import catalogue
from games.trading.cards.signatures import SIGNATURES
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, Weapon, Zone
from tests.games.trading.scripted import CLEAN, MISS, Script, technique

BOTS = GAMES["trading"].bots
HEAD, BODY = technique("head", 11), technique("body", 11, zone=Zone.BODY)
FirstEdition = partial(Script, version=1)
Today = partial(Script, numbers=None)
QUICK_MASTER = partial(master, work=60)


def choices(bot, script, field):
    """What red's bot picks over a few seeds."""
    seen = [event for event in script.events if event.visible_to(0)]
    view, prompt = script.bout.view(0), script.bout.prompt(0)
    picks = (BOTS.get(bot, bot)(view, prompt, seen, Dice("bot", seed))[field] for seed in range(10))
    return Counter(" ".join(pick) if isinstance(pick, list) else pick for pick in picks)


@pytest.mark.parametrize(("guard", "attack"), [("basic-guard-high", "body"), ("basic-guard-middle", "head")])
def test_the_expert_learns_where_the_guard_is_held(guard, attack):
    script = FirstEdition([HEAD, BODY])
    for _ in range(2):
        for card in ("head", "body", None):
            script.exchange(card, {"defence": guard}, rolls=(MISS, MISS))
        script.corner()
    assert choices("expert", script, "attack") == {attack: 10}


@pytest.mark.parametrize(
    ("zone", "guard"), [(Zone.BODY, "basic-guard-middle"), (Zone.LEGS, "basic-guard-low")]
)
def test_the_expert_learns_where_the_attacks_come(zone, guard):
    script = FirstEdition([], [technique("habit", zone=zone)])
    for _ in range(2):
        for _ in range(3):
            script.exchange(None, "habit", rolls=(MISS, MISS))
        script.corner()
    assert choices("expert", script, "defence") == {guard: 10}


def test_the_expert_spreads_its_gas_over_the_round_and_spends_what_is_left_at_the_end():
    script = FirstEdition([technique("heavy", 20, gas=4), *[technique("light", 14, gas=1)] * 3])
    script.red.gas = 4
    assert choices("expert", script, "attack") == {"light": 10}
    script.exchange()
    script.exchange()
    assert choices("expert", script, "attack") == {"heavy": 10}


@pytest.mark.parametrize(("red", "blue", "attack"), [("lead", None, "sure"), (None, "lead", "swing")])
def test_the_expert_protects_a_lead_and_swings_when_behind(red, blue, attack):
    lead = technique("lead", 14, zone=Zone.LEGS)
    script = FirstEdition(
        [technique("sure", 12, accuracy=15), technique("swing", 24, accuracy=-12), lead], [lead]
    )
    script.red.condition = script.blue.condition = 500
    for _ in range(2):
        script.exchange(red, blue, rolls=(CLEAN, CLEAN))
    script.red.hand.remove(script.red.kit.moves["lead"])
    assert choices("expert", script, "attack") == {attack: 10}


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_a_bot_goes_for_the_finish_when_it_is_there(bot):
    script = FirstEdition([technique("sure", 15, accuracy=15), technique("heavy", 22, accuracy=-8)])
    script.exchange()
    script.exchange()
    assert choices(bot, script, "attack") == {"sure": 10}
    script.blue.condition = 20
    assert choices(bot, script, "attack") == {"heavy": 10}


def mirror(discipline, bots, version=2):
    return DeckMatchup([starter_deck(discipline, version)] * 2, home_rules(discipline), bots, version=version)


def test_in_version_1_the_bots_play_as_they_did_in_release_1():
    results = run_chunk(mirror(Discipline.MMA, ("expert", "novice"), version=1), "then", range(12))
    assert results.digest[:16] == "7a39a9022d5b5714"


def test_the_expert_guards_its_opening_and_the_novice_goes_for_one():
    strikes = [technique(zone, 20, zone=zone, accuracy=35, opens=True) for zone in (Zone.HEAD, Zone.LEGS)]
    script = Today(strikes, strikes)
    script.exchange("legs", "legs")
    assert choices("expert", script, "defence") == {"basic-guard-low": 10}
    assert choices("novice", script, "attack") == {"legs": 10}


@pytest.mark.parametrize(("weapon", "corners"), [(Weapon.KICK, "camp-kru"), (Weapon.PUNCH, "")])
def test_the_expert_pays_for_a_trainer_only_when_its_hand_suits_them(weapon, corners):
    script = Today([catalogue()["camp-kru"], *[technique("blow", 20, gas=2, weapon=weapon)] * 3])
    script.finish_round()
    assert choices("expert", script, "corners") == {corners: 10}


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_a_bot_calls_the_cutman_to_keep_the_doctor_away_and_not_when_it_is_fresh(bot):
    script = Today([catalogue()["club-cutman"]])
    script.finish_round()
    assert choices(bot, script, "corners") == {"": 10}
    script.red.cuts = 3
    assert choices(bot, script, "corners") == {"club-cutman": 10}


@pytest.mark.parametrize("bot", ["novice", "expert"])
@pytest.mark.parametrize(("panel", "attack"), [("stadium-scoring", "kick"), ("body-work-panel", "punch")])
def test_a_bot_plays_to_the_judges(bot, panel, attack):
    hand = [
        technique(weapon, 20, zone=Zone.BODY, accuracy=35, weapon=weapon)
        for weapon in (Weapon.KICK, Weapon.PUNCH)
    ]
    hand[1] = replace(hand[1], damage=24)
    script = Today(hand, events=[catalogue()[panel]])
    script.exchange()
    script.exchange()
    assert choices(bot, script, "attack") == {attack: 10}


@pytest.mark.parametrize("discipline", [Discipline.MUAY_THAI, Discipline.BJJ])
def test_the_bout_that_the_master_imagines_looks_from_its_seat_like_the_real_one(discipline):
    deck = starter_deck(discipline)
    deck = deck.with_fighter(replace(deck.fighter, signature=SIGNATURES["comeback"]))

    def checking(view, prompt, events, dice):
        if prompt.kind == "exchange":
            imagined = Imagination(view, events).bout(Dice("any"))
            assert imagined.prompt(view["seat"]) == prompt
            for field in ("condition", "gas", "speed", "open", "place", "hand_size"):
                assert [s[field] for s in imagined.view(0)["seats"]] == [s[field] for s in view["seats"]]
        return expert(view, prompt, events, dice)

    for seed in "abc":
        DeckMatchup([deck] * 2, home_rules(discipline), (checking, checking)).play(seed)


def test_the_master_chooses_alike_whatever_the_opponent_holds():
    picks = []
    for other in (Discipline.JUDO, Discipline.BOXING):
        mine = starter_deck(Discipline.MMA)
        theirs = Deck((mine.fighter, *starter_deck(other).fight_cards))
        bout, events = DeckMatchup([mine, theirs], home_rules(Discipline.MMA)).start("same")
        seen = [event for event in events if event.visible_to(0)]
        picks.append([QUICK_MASTER(bout.view(0), bout.prompt(0), seen, Dice(seed)) for seed in "abc"])
    assert picks[0] == picks[1]


@pytest.mark.parametrize("version", [1, 2])
def test_the_master_plays_a_bout_to_its_end(version):
    assert mirror(Discipline.JUDO, (QUICK_MASTER, "brawler"), version).play("whole").outcome


@pytest.mark.parametrize("kind", ["random", "expert"])
def test_the_master_works_out_what_kind_of_player_it_faces(kind):
    start = mirror(Discipline.KICKBOXING, ()).start("kinds")
    events = play(GAMES["trading"], start, ("expert", kind), "kinds").events
    assert Counter(likely_players(start[0].view(0), events, 10)).most_common(1)[0][0] is BOTS[kind]


def habit_of(name):
    """Return each exchange of some bouts: its number, the zones within reach, and what both played."""
    within_reach = []

    def watched(view, prompt, events, dice):
        if prompt.kind == "exchange":
            within_reach.append({each["zone"] for each in prompt.choices["attack"] if each["playable"]})
        return CHARACTERS[name](view, prompt, events, dice)

    matchup = mirror(Discipline.KICKBOXING, (watched, "novice"))
    reveals = [e.data for seed in "abcdef" for e in matchup.play(seed).events if e.kind == "reveal"]
    return [(r["exchange"], zones, *r["choices"]) for r, zones in zip(reveals, within_reach, strict=True)]


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("headhunter", lambda number, last: "head"),
        ("climber", lambda number, last: ("legs", "body", "head")[number - 1]),
        ("copycat", lambda number, last: last["attack"]["zone"]),
    ],
)
def test_a_character_guards_where_its_habit_says_and_attacks_there_whenever_it_can(name, zone):
    played = pairwise(habit_of(name))
    turns = [(zone(n, before[3]), zones, own) for before, (n, zones, own, _) in played if n > 1]
    kept = [own["attack"]["zone"] == wanted for wanted, _, own in turns]
    assert all(wanted in own["defence"]["covers"] for wanted, _, own in turns)
    assert kept == [wanted in zones for wanted, zones, _ in turns]
    assert sum(kept) > len(kept) / 2


def test_the_brawler_throws_its_hardest_and_the_sniper_waits_for_an_opening():
    hand = [technique("heavy", 22, gas=4, accuracy=0, opens=True), technique("poke", 12, accuracy=50)]
    script = Today(hand, hand)
    assert choices(CHARACTERS["brawler"], script, "attack") == {"heavy": 10}
    assert choices(CHARACTERS["sniper"], script, "attack") == {"poke": 10}
    hand[0], hand[1] = replace(hand[0], accuracy=35, gas=2), replace(hand[1], zone=Zone.LEGS)
    script = Today(hand, hand)
    assert choices(CHARACTERS["sniper"], script, "attack") == {"poke": 10}
    script.exchange(None, "heavy")
    assert choices(CHARACTERS["sniper"], script, "attack") == {"heavy": 10}
