"""What may change in the code without changing a bout that has begun, and what an export seals."""

import json
from dataclasses import fields

import pytest

from games import transcript
from games.hosted import GAMES
from games.replay import Replay, Step, StepKind
from games.trading import data_files
from games.trading.cards import card_to_json
from games.trading.cards.catalogue import catalogue
from games.trading.decks.starters import starter_deck
from games.trading.engine import judging
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet

GAME = GAMES["trading"]
KICKBOXING = starter_deck(Discipline.KICKBOXING)


@pytest.fixture
def export():
    setup = build_setup([KICKBOXING] * 2, seed="sealed")
    replay = Replay(GAME, setup, "sealed")
    while waiting := replay.state.waiting():
        prompt = replay.state.prompt(waiting[0])
        replay.play(Step(waiting[0], StepKind.CHOICE, prompt.id, {}))
    written = transcript.write(
        "trading", "sealed", setup, replay.steps, replay.events, replay.state.outcome()
    )
    return json.loads(json.dumps(written))


def test_rewording_the_judges_reasons_changes_no_digest(export, monkeypatch):
    monkeypatch.setattr(judging, "stored_reason", lambda grounds: "In other words.")
    transcript.verify(export)
    export["scorecards"][0]["reason"] = "In other words."
    transcript.verify(export)


def test_the_grounds_for_a_score_are_checked_and_cannot_be_dropped(export):
    bare = [{name: row[name] for name in row.keys() - {"grounds"}} for row in export["scorecards"]]
    with pytest.raises(transcript.InvalidTranscript, match="does not match its digest"):
        transcript.verify(export | {"scorecards": bare})
    export["scorecards"][1]["grounds"]["figures"]["landed"][0] += 1
    with pytest.raises(transcript.InvalidTranscript, match="Scorecard row 2 differs"):
        transcript.verify(export)


def test_an_export_of_a_later_version_is_refused_as_such(export):
    export["setup"]["version"] = 99
    with pytest.raises(transcript.InvalidTranscript, match=r"^This Ringside cannot play rules version 99"):
        transcript.verify(export)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scorecards": None}, "not a list"),
        ({"scorecards": {}}, "not a list"),
        ({"seed": "\ud800"}, "does not match its hash"),
    ],
)
def test_a_malformed_export_of_a_bout_with_no_scores_is_refused_with_the_cause(change, cause):
    setup = build_setup([KICKBOXING] * 2, seed="towel")
    replay = Replay(GAME, setup, "towel", [Step(0, StepKind.CONCEDE)])
    export = transcript.write("trading", "towel", setup, replay.steps, replay.events, replay.state.outcome())
    with pytest.raises(transcript.InvalidTranscript, match=cause):
        transcript.verify(export | change)


def test_a_bout_goes_by_what_its_setup_says_that_the_rule_set_allows():
    def banned(setup):
        return GAME.start(setup, "allowed")[0].prompt(0).choices["banned"]

    setup = build_setup([KICKBOXING] * 2, rules=RuleSet.STRIKING, seed="allowed")
    stricter = {**setup, "allowed": {**setup["allowed"], "banned": ["kick", "punch", "block"]}}
    assert banned(setup) == []
    assert banned(stricter)


def test_a_field_that_a_later_version_added_is_not_written_for_version_1():
    fighter = KICKBOXING.fighter
    assert "signature" in card_to_json(fighter)
    assert "signature" not in card_to_json(fighter, 1)


def test_every_field_of_a_card_is_listed_under_some_version():
    for card in catalogue().values():
        assert card_to_json(card).keys() == {"type", *(field.name for field in fields(card))}


def test_a_version_reads_the_data_file_that_was_kept_for_it_or_for_the_nearest_after(tmp_path, monkeypatch):
    (tmp_path / "version_2").mkdir()
    (tmp_path / "version_2" / "tuning.toml").write_text("hand = 7")
    (tmp_path / "tuning.toml").write_text("hand = 8")
    monkeypatch.setattr(data_files, "_FOLDER", tmp_path)
    monkeypatch.setattr(data_files, "RULES_VERSION", 3)
    assert [data_files.read_data("tuning", version)["hand"] for version in (1, 2, 3)] == [7, 7, 8]
