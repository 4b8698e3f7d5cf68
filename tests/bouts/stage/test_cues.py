import json
import re
from html import unescape
from itertools import pairwise

import pytest

from bouts.games.fightcard import cues as fightcard
from bouts.games.trading import cues as trading
from bouts.stage.cues import cue_region
from bouts.stage.poses import moves, pose_tables
from games.fightcard.text.commentary import ENDINGS as FIGHTCARD_ENDINGS
from games.interface import Event
from games.trading.cards import TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.enums import Discipline
from games.trading.text.commentary import ENDINGS
from tests.bouts.stage.recorded_cues import every_passage, fightcard_passages, trading_passages

ATTACKS = {"strike": "strikes", "grapple": "holds", "submission": "holds"}
# What each kind of event must be acted as. The others are told by what comes before or after them.
ACTED_AS = {
    "opening": {"walk-in"},
    "round": {"round"},
    "reveal": {"circle", *ATTACKS},
    "attack": set(ATTACKS),
    "stand_up": {"break"},
    "bell": {"bell"},
    "corner": {"corner"},
    "doctor": {"doctor"},
    "result": {"verdict"},
    "slot": {"circle", *ATTACKS},
    "combo": {"flourish"},
    "end": {"verdict"},
}
UNACTED = {"status", "hand", "cancelled", "turn", "taunt", "spoilt", "damage"}


def acts(cues):
    return [cue["do"] for cue in cues]


def assert_poses_are_known(cue):
    if cue["do"] in ATTACKS:
        assert cue["pose"] in moves()[ATTACKS[cue["do"]]], cue
    assert {cue.get("pose"), cue.get("guard"), *cue.get("poses", ())} <= {None, *pose_tables()}, cue


def test_every_kind_of_recorded_event_gives_cues_with_known_poses():
    kinds = set()
    for events, cues, _ in every_passage():
        for kind in {event.kind for event in events} - UNACTED:
            assert ACTED_AS[kind] & set(acts(cues)), (kind, cues)
            kinds.add(kind)
        for cue in cues:
            assert_poses_are_known(cue)
    assert kinds == set(ACTED_AS)


@pytest.mark.parametrize("version", [1, 2])
def test_the_blows_are_acted_in_the_order_and_with_the_damage_that_was_stored(version):
    for events, cues, _ in trading_passages(version):
        stored = []
        for attack in (event.data for event in events if event.kind == "attack"):
            stored.append((attack["seat"], attack["damage"]))
            if attack["counter"]:
                stored.append((1 - attack["seat"], attack["counter"]["damage"]))
        assert [(cue["seat"], cue.get("damage", 0)) for cue in cues if cue["do"] in ATTACKS] == stored


@pytest.mark.parametrize("version", [1, 2])
def test_a_fighter_is_counted_over_unless_the_blow_ended_the_bout(version):
    seen = set()
    for events, cues, _ in trading_passages(version):
        ending = events[-1].data["ending"] if events[-1].kind == "result" else None
        for cue, following in pairwise(cues):
            if cue.get("down") or cue.get("tap"):
                assert following.get("seats", [following.get("seat")]) == [1 - cue["seat"]]
                seen.add((following["do"], None if following["do"] == "count" else ending))
    finishes = {("count-out", "ko"), ("wave-off", "tko_knockdowns"), ("wave-off", "submission")}
    assert seen == {("count", None), *finishes}


def test_the_judges_are_read_before_the_verdict_of_a_decision_and_of_nothing_else():
    results = [(events[-1].data, cues) for events, cues, _ in trading_passages(2) if "verdict" in acts(cues)]
    for result, cues in results:
        assert cues[-1] == {"do": "verdict", "winner": result["winner"], "text": ENDINGS[result["ending"]]}
        totals = [[judge["red"], judge["blue"]] for judge in result["totals"]]
        went_to_the_cards = result["ending"].endswith(("decision", "draw"))
        assert cues[-2].get("cards") == (totals if went_to_the_cards else None)
    assert {result["ending"] for result, _ in results} == set(ENDINGS)


def test_each_slot_of_a_reveal_takes_as_long_as_its_cards_take_to_turn():
    for events, cues, _ in fightcard_passages(2):
        if any(event.kind == "slot" for event in events):
            assert sum(cue.get("ms", 0) for cue in cues[1:]) == 3 * 800


@pytest.mark.parametrize("ending", FIGHTCARD_ENDINGS)
def test_each_ending_of_fight_card_has_its_verdict(ending):
    winner = None if ending in ("double_knockout", "level_at_limit") else 1
    finish, verdict = fightcard._finish({"ending": ending, "winner": winner})
    assert verdict == {"do": "verdict", "winner": winner, "text": FIGHTCARD_ENDINGS[ending]}
    assert finish.get("seats") == {"double_knockout": [0, 1], "decision": None, "level_at_limit": None}.get(
        ending, [0]
    )


def test_every_technique_in_the_catalogue_can_be_acted():
    for card in catalogue().values():
        if isinstance(card, TechniqueCard):
            label = {"card": card.id, "zone": card.zone, "damage": 1, "knockdown": False}
            attack = {**label, "seat": 0, "grade": "clean", "counter": None, "moved": None}
            choices = [{"defence": None if card.is_attack else label}] * 2
            passage = [Event("reveal", {"choices": choices, "first": None})]
            if card.zone:
                passage.append(Event("attack", attack))
            for cue in trading.cues_of(passage, catalogue().get):
                assert_poses_are_known(cue)


def test_the_table_of_moves_names_only_poses_that_exist():
    table = moves()
    assert set(table["stances"]) == set(Discipline)
    staged = {**table["strikes"], **table["holds"], **table["guards"]}
    stand_ins = {move[key] for move in table["holds"].values() for key in ("above", "below") if key in move}
    wind_ups = {move["after"] for move in table["strikes"].values() if "after" in move}
    assert {*table["stances"].values(), *staged, *wind_ups} <= set(pose_tables())
    assert stand_ins <= {name for name in table["holds"] if "foe" in pose_tables()[name]}


def test_a_cues_text_stays_text():
    cues = [{"do": "verdict", "text": 'TKO (doctor\'s <b>stoppage</b> &amp; "all")'}]
    quoted = re.fullmatch(r"<div [^'<]*'([^'<]*)'></div>", cue_region("one", cues))[1]
    assert json.loads(unescape(quoted))["cues"] == cues
