"""What each release stored and offered still works. Never change a release's files to make these pass."""

import json
import shutil
from copy import deepcopy
from io import StringIO
from pkgutil import resolve_name

import pytest
from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.template import Context, Template
from rest_framework.test import APIClient

from accounts.models import User
from bouts import consistency
from bouts.models import Bout, Status
from decks.models import Deck
from games.trading.cards.catalogue import catalogue
from games.trading.engine import judging
from registry.imports.tasks import work_on_import
from registry.models import Card
from registry.tasks import refresh_cards
from tests.compatibility import offered
from tests.compatibility.finishing import finish_at_the_desk
from tests.compatibility.release import GAMES, RELEASES, TRIAL, lines, load, lost, recorded
from tests.compatibility.settings_offered import effects_of
from tests.support.bouts import play_out
from tests.support.database import SavedRows


@pytest.fixture(
    params=[*sorted(RELEASES.glob("*/")), *filter(None, [TRIAL])], ids=lambda folder: f"release-{folder.name}"
)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def _restored():
    """The rows and files that restoring each release gave. It runs every migration, so it is done once."""
    return {}


@pytest.fixture
def stored(release, transactional_db, settings, tmp_path, tmp_path_factory, time_machine, _restored):
    """The release's site, restored at the moment when it was saved."""
    facts = load(release / "site.json.gz")
    time_machine.move_to(facts["made_at"], tick=False)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    if release in _restored:
        rows, files = _restored[release]
        rows.restore()
        rows.continue_ids()
        shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    else:
        run("restore", release / "site.zip")
        _restored[release] = SavedRows(), shutil.copytree(tmp_path, tmp_path_factory.mktemp("kept") / "home")
    settings.SECRET_KEY = (tmp_path / "secret_key").read_text()
    return facts


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), "--json", stdout=output, stderr=StringIO())
    return json.loads(output.getvalue())


def calls_of(client):
    """Return a function that calls the API as `Caller.call` does, through a test client."""

    def call(path, body=None):
        reply = client.get(f"/api/v1/{path}") if body is None else client.post(f"/api/v1/{path}", body)
        assert reply.status_code < 300, (path, reply.content)
        return reply.json()

    return call


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_stored_site_opens_whole_and_its_bouts_events_and_import_are_finished(stored, client, api):
    for reader in (stored, *stored.get("other_readers", [])):
        program = APIClient(headers={"Authorization": f"Token {reader['token']}"})
        for path, reply in reader["replies"].items():
            assert list(lost(reply, program.get(f"/api/v1/{path}").json(), path)) == []
    program = APIClient(headers={"Authorization": f"Token {stored['token']}"})
    for path, content in stored["uploads"].items():
        assert program.get(f"/api/v1/{path}").getvalue().hex() == content
    assert client.post("/accounts/login/", stored["login"]).url == "/"
    client.logout()
    for link in stored["links"]:
        assert client.get(link, follow=True).status_code == 200, link

    for bout in Bout.objects.filter(pk__in=stored["live_bouts"], status=Status.LIVE):
        play_out(bout)
    desk = calls_of(api(User.objects.get(username="organiser")))
    under_way = desk("tournaments/?status=running&page_size=500")["results"]
    ended = [finish_at_the_desk(desk, event["id"])["status"] for event in under_way]
    [upload] = (job["id"] for job in stored["replies"]["imports/"]["results"] if job["status"] == "ready")
    calls_of(program)(f"imports/{upload}/confirm/", {})
    work_on_import(upload)
    for path in stored.get("unfinished", []):
        calls_of(program)(path, {})

    assert Bout.objects.filter(pk__in=stored["live_bouts"], status=Status.FINISHED).count() == len(GAMES)
    assert set(ended) == {"finished"}
    imported = calls_of(program)(f"imports/{upload}/")
    assert (imported["status"], imported["report"]["added"]) == ("done", 1)
    assert run("audit")["problems"] == []


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("release", [RELEASES / "1"], ids=["release-1"])
def test_a_stored_sites_cards_are_reissued_and_keep_their_revisions_tiers_and_decks(stored):
    program = APIClient(headers={"Authorization": f"Token {stored['token']}"})
    tiers = dict(Card.objects.values_list("id", "tier"))
    legal = dict(Deck.objects.values_list("id", "legal"))
    setups = dict(Bout.objects.values_list("id", "setup"))
    assert run("audit")["problems"] == []

    refresh_cards()

    path = "cards/fighter-1/revisions/"
    newest, *earlier = program.get(f"/api/v1/{path}").json()["results"]
    assert list(lost(stored["replies"][path]["results"], earlier, path)) == []
    assert (newest["cause"], newest["tier"]) == ("reissued", earlier[0]["tier"])
    assert (bool(newest["signature"]), earlier[0]["signature"]) == (True, None)
    assert dict(Card.objects.values_list("id", "tier")) == tiers
    assert dict(Deck.objects.values_list("id", "legal")) == legal
    assert dict(Bout.objects.values_list("id", "setup")) == setups
    for bout in Bout.objects.filter(pk__in=stored["live_bouts"], status=Status.LIVE):
        play_out(bout)
    assert run("audit")["problems"] == []


@pytest.mark.slow
def test_rewording_the_judges_reasons_spoils_no_stored_digest_or_export(release, stored, monkeypatch):
    monkeypatch.setattr(judging, "stored_reason", lambda grounds: "In other words.")
    judged = Bout.objects.filter(scorecards__isnull=False).distinct()

    assert judged
    assert [problem for bout in judged for problem in consistency.problems(bout)] == []
    assert run("verify_bout", release / "trading.json")["valid"]


def test_a_deck_list_gives_the_same_cards(release, stored):
    program = APIClient(headers={"Authorization": f"Token {stored['token']}"})
    deck = program.post("/api/v1/decks/", {"list": (release / "deck.txt").read_text()}).json()

    def counts(deck):
        return {card["id"]: card["count"] for card in deck["cards"]}

    assert counts(deck) == counts(stored["replies"][f"decks/{stored['deck']}/"])


@pytest.mark.parametrize("name", ["record.csv", "record.json"])
def test_a_record_export_imports_whole(release, name, administrator, api):
    exported = json.loads((release / "record.json").read_text())
    report = run("import_records", release / name, "--fighter", exported["fighter"], "--verify-as", "admin")
    assert (report["skipped"], report["errors"]) == ([], [])

    [fighter] = api().get("/api/v1/fighters/", {"search": exported["fighter"]}).json()["results"]
    again = api(administrator).get(f"/api/v1/fighters/{fighter['id']}/export/").json()
    assert list(lost([row | {"status": "verified"} for row in exported["bouts"]], again["bouts"])) == []


@pytest.mark.parametrize("game", GAMES)
def test_an_exported_bout_still_verifies(release, game):
    assert run("verify_bout", release / f"{game}.json")["valid"]


def test_no_command_or_option_has_gone(release):
    assert "ringside serve --port" in lines(release, "commands.txt")
    assert lines(release, "commands.txt") - offered.commands() == set()


def test_every_setting_has_the_effect_that_it_had(release):
    for case in recorded(release, "settings.json"):
        assert list(lost(case["effects"], effects_of(case["environment"]))) == []


def test_no_task_has_changed_its_name(release):
    assert lines(release, "tasks.txt") - offered.tasks() == set()


def test_every_python_name_that_the_manual_offered_is_where_it_was(release):
    assert [name for name in lines(release, "names.txt") if resolve_name(name) is None] == []


def test_the_template_tags_that_the_manual_offered_draw_a_card():
    template = Template('{% load card_faces %}{% card jab gas=3 photo="" record="1–0" %}{% pictogram jab %}')
    assert "Jab" in template.render(Context({"jab": catalogue()["jab"]}))


def test_somebody_who_was_logged_in_still_is(release, stored, client):
    client.cookies["sessionid"] = Session.objects.create(**recorded(release, "session.json")).session_key

    assert client.get("/api/v1/me/").json()["username"] == stored["login"]["login"]


def test_nothing_has_gone_from_the_api(release):
    assert offered.api_breaks(load(release / "openapi.json.gz"), offered.api_schema()) == []


def test_a_removal_or_a_new_demand_is_a_break_and_an_addition_is_not():
    old = load(RELEASES / "1" / "openapi.json.gz")
    new = deepcopy(old)
    shapes = new["components"]["schemas"]
    del new["paths"]["/api/v1/belts/"]
    del shapes["Error"]["properties"]["code"]
    shapes["TierEnum"]["enum"].remove("elite")
    new["paths"]["/api/v1/cards/"]["get"]["parameters"].append({"name": "x", "schema": {}, "required": True})

    breaks = offered.api_breaks(old, new)

    assert "gone: GET /api/v1/belts/" in breaks
    assert "gone: GET /api/v1/me/ gives 401 application/json.code" in breaks
    assert "gone: GET /api/v1/cards/{id}/ gives 200 application/json.tier may be 'elite'" in breaks
    assert "new: GET /api/v1/cards/ requires ?x" in breaks
    del new["paths"]["/api/v1/cards/"]
    assert offered.api_breaks(new, old | {"components": new["components"]}) == []


def test_a_changed_or_missing_value_is_a_loss_and_a_new_one_is_not():
    old = {"a": [{"b": 1, "c": 2}], "d": [1]}

    assert list(lost(old, {"a": [{"b": 1, "c": 2, "e": 3}], "d": [1]})) == []
    assert list(lost(old, {"a": [{"b": 2}], "d": []})) == [
        ".a[0].b was 1 and is 2",
        ".a[0].c is gone",
        ".d was [1] and is []",
    ]


def test_a_sentence_for_people_may_be_reworded_but_not_dropped_and_what_a_person_typed_may_not():
    old = {"text": "Red wins.", "name": "Open seat", "reason": "No proof."}

    assert list(lost(old, old | {"text": "Red has won.", "name": "Free"}, "bouts/1/")) == []
    assert len(list(lost(old, old | {"text": "", "reason": "Unproved."}, "bouts/1/"))) == 2
    assert len(list(lost(old, old | {"text": "Red has won."}, "notifications/"))) == 1
