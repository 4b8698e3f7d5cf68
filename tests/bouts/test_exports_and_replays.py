"""Exports, `verify_bout` and replays."""

import copy
import hashlib
import io
import json

import pytest
from django.core.management import call_command

from bouts.services import access
from decks.services.editing import create_deck
from games import transcript
from games.replay import Replay, Step, StepKind
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from games.trading.game import TradingGame
from tests.support.bouts import play_out, start_bout


@pytest.fixture
def bout(player, rival):
    """Finished. Red's deck is private, and blue's a starter."""
    deck = create_deck(player, "Mine", [card.id for card in starter_deck(Discipline.KICKBOXING).cards])
    return play_out(start_bout(player, rival, deck=deck.pk))


@pytest.fixture
def export(api, bout, player):
    return api(player).get(f"/api/v1/bouts/{bout.pk}/export/").json()


def verify_bout(path):
    out, status = io.StringIO(), 0
    try:
        call_command("verify_bout", str(path), "--json", stdout=out, stderr=io.StringIO())
    except SystemExit as stop:
        status = stop.code
    return status, json.loads(out.getvalue())


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def altered(export, path, value):
    changed = parent = copy.copy(export)
    for key in path[:-1]:
        parent[key] = copy.copy(parent[key])
        parent = parent[key]
    parent[path[-1]] = (
        value + 1 if isinstance(value, int) else "basic-guard-low" if value is None else value + "x"
    )
    return changed


def test_an_export_verifies_however_it_was_saved(export, bout, tmp_path):
    path, text = tmp_path / "bout.json", json.dumps(export, indent=2, sort_keys=True, ensure_ascii=False)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(text, encoding, newline="\r\n")
        status, report = verify_bout(path)
        assert (status, report["valid"]) == (0, True), encoding

    assert hashlib.sha256(export["seed"].encode()).hexdigest() == bout.seed_hash
    assert len(export["scorecards"]) == bout.scorecards.count() > 0


def test_any_altered_action_roll_score_or_result_fails(export):
    watched = [
        (path, value)
        for path, value in leaves(export)
        if path[-1] != "reason"
        and (path[0] not in ("events", "setup") or path[-1] in ("roll", "damage", "condition"))
    ]
    assert {path[0] for path, _ in watched} == set(export)

    for path, value in watched:
        with pytest.raises(transcript.InvalidTranscript):
            transcript.verify(altered(export, path, value))


def test_a_forger_who_recomputes_the_digest_is_still_caught_by_the_replay(export):
    number = next(n for n, event in enumerate(export["events"]) if event["kind"] == "attack")
    forgeries = {
        f"Event {number + 1} differs": altered(export, ("events", number, "data", "roll"), 100),
        "Scorecard row 1 differs": altered(export, ("scorecards", 0, "red"), 10),
        "stop before the bout is over": export | {"actions": export["actions"][:-1]},
        "seed does not match": export | {"seed": "0" * 64},
    }
    for reason, forged in forgeries.items():
        with pytest.raises(transcript.InvalidTranscript, match=reason):
            transcript.verify(forged | {"digest": transcript._digest(forged)})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\xff", "not JSON"),
        (b"[]", "not an exported"),
        (b"{}", "lacks"),
        (None, "Cannot read"),
    ],
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "bout.json"
    if content is not None:
        path.write_bytes(content)

    status, report = verify_bout(path)

    assert (status, report["valid"]) == (1, False)
    assert cause in report["reason"]


def test_only_the_players_get_an_export_unless_both_decks_are_public(api, bout, player, rival):
    between_starters = play_out(start_bout(player, rival))
    live = start_bout(player, rival)

    def status(user, bout):
        return api(user).get(f"/api/v1/bouts/{bout.pk}/export/").status_code

    assert [status(user, bout) for user in (player, rival, None)] == [200, 200, 403]
    assert (status(None, between_starters), status(player, live)) == (200, 409)


def test_a_corner_can_be_replayed_only_if_its_deck_is_public_or_yours(client, bout, player, rival):
    def open_corners():
        return [n for n in (0, 1) if client.get(f"/bouts/{bout.pk}/replay/{n}/").status_code == 200]

    assert open_corners() == [1]
    client.force_login(rival)
    assert open_corners() == [1]
    client.force_login(player)
    assert open_corners() == [0, 1]


def test_a_replay_steps_through_stored_events_without_the_engine(client, bout, monkeypatch):
    monkeypatch.delattr(TradingGame, "start")
    hands = [
        row.data["cards"] for row in access.Viewpoint(bout, bout.seats.last()).events() if row.kind == "hand"
    ]
    first = client.get(f"/bouts/{bout.pk}/replay/1/")
    steps = first.context["step"].paginator.page_range

    pages = [client.get(f"/bouts/{bout.pk}/replay/?step={step}") for step in steps]

    assert sorted(card.id for card in first.context["hand"]) == sorted(hands[0])
    assert not any("hand" in page.context for page in pages)
    assert ["scorecard" in page.text for page in pages] == [False] * (len(pages) - 1) + [True]
    conditions = [[seat["condition"] for seat in page.context["moment"]["seats"]] for page in pages]
    assert conditions[0] == [seat["max_condition"] for seat in bout.view["seats"]]
    assert conditions[-1] == [seat["condition"] for seat in bout.view["seats"]]


def test_another_bout_played_with_the_same_seed_does_not_have_the_digest_that_the_site_shows(
    api, bout, export
):
    forged = Replay(TradingGame(), export["setup"], export["seed"], [Step(1, StepKind.CONCEDE)])
    forgery = transcript.write(
        "trading", export["seed"], export["setup"], forged.steps, forged.events, forged.state.outcome()
    )

    shown = api().get(f"/api/v1/bouts/{bout.pk}/").json()["digest"]

    assert export["digest"] == shown != forgery["digest"]
    assert shown in api().get(bout.get_absolute_url()).text
