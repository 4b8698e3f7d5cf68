"""The name of somebody who has withdrawn, typed on other people's records. Everyone here is fictional."""

from contextlib import suppress
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.urls import reverse

from common.errors import Forbidden
from operations.personal_data.deleting import delete_account
from registry import consistency
from registry.models import AttestedBlock, RecordEntry, Title
from registry.services.claims import register
from registry.services.merging import merge
from registry.services.profiles import create_profile, give_consent, withdraw_consent
from registry.services.settling_mentions import settle_mentions
from registry.services.submitting import edit_entry, submit
from registry.services.verifying import link_opponent, verify
from tests.support.registry import bout, carded_fighter, consenting_person


@pytest.fixture
def odile(reviewer, player):
    names = {"native_name": "Одиль Варга", "nickname": "The Heron", "ring_names": ["Nokyang Sor Quay"]}
    return consenting_person(reviewer, "Odile Varga", player, **names)


@pytest.fixture
def tomas(reviewer, rival):
    return carded_fighter(reviewer, "Tomas Brandt", owner=rival)


@pytest.fixture
def enter(reviewer, rival, tomas):
    def verified(name="Odile Varga", number=7, **fields):
        entry = submit(rival, tomas, bout(number, opponent_name=name, **fields))
        verify(reviewer, [entry])
        return entry

    return verified


@pytest.fixture
def read_pages(client, api, rival, tomas):
    """Return a function that fetches Tomas's public pages and his own, and gives each one's text."""
    program = api(rival)

    def read():
        pk, card = tomas.pk, tomas.fighter_card_id
        client.force_login(rival)
        pages = [f"/fighters/{pk}/{end}" for end in ("", "record.csv", "record.json")]
        texts = {path: client.get(path) for path in [*pages, f"/cards/{card}/", "/my-card/"]}
        routes = [f"fighters/{pk}/record/", f"cards/{card}/proof/", "record-entries/", "notifications/"]
        texts |= {path: program.get(f"/api/v1/{path}") for path in routes}
        assert {reply.status_code for reply in texts.values()} == {200}
        return {path: reply.content.decode() for path, reply in texts.items()}

    return read


def holding(pages, words):
    return [path for path, text in pages.items() if words in text]


@pytest.fixture
def showing(read_pages):
    """Return a function that lists the pages that now show some words."""
    return lambda words: holding(read_pages(), words)


@pytest.fixture
def settle(api, reviewer, odile):
    def post(outcome, **more):
        waiting = api(reviewer).get(f"/api/v1/review/queue/{odile.pk}/").json()["mentions"]
        body = {"mentions": [mention["id"] for mention in waiting], "outcome": outcome, **more}
        return api(reviewer).post("/api/v1/review/settle-mentions/", body, format="json")

    return post


def queued(api, reviewer):
    rows = api(reviewer).get("/api/v1/review/queue/?kind=mention").json()["results"]
    return {row["id"]: row["mentions"] for row in rows}


def tables_holding(words):
    return {
        model.__name__ for model in apps.get_models() if words in str(list(model._base_manager.values_list()))
    }


SPELLINGS = [
    *("Odile Varga", "ÓDILE  varga", "Varga, Odile", "Odile Varga (Quay Gym)", "Odille Varga"),
    *("O. Varga", 'Odile "The Heron" Varga', "Одиль Варга", "the heron", "Nokyang Sor. Quay"),
]


@pytest.mark.both_databases
def test_withdrawing_hides_each_of_a_persons_names_at_once(player, odile, enter, read_pages):
    entries = [enter(name, number) for number, name in enumerate([*SPELLINGS, "Odile Marsh"], 7)]
    withdraw_consent(player, odile)
    stored = RecordEntry.objects.in_bulk([entry.pk for entry in entries])
    assert [stored[entry.pk].opponent_name for entry in entries] == ["Retired fighter"] * 10 + ["Odile Marsh"]
    pages = read_pages()
    assert [name for name in SPELLINGS if holding(pages, name)] == []
    assert len(holding(pages, "Odile Marsh")) == 9


def test_a_name_is_hidden_in_events_notes_titles_and_attestations(
    reviewer, player, rival, odile, tomas, enter, showing
):
    entry = enter("Ivo Marsh", event="Farewell to Odile Varga's gloves", notes="ODILE VARGA refereed")
    title = submit(rival, tomas, Title(name="Odile Varga Cup", discipline="boxing", year=2015))
    years = {"first_year": 2001, "last_year": 2002, "discipline": "boxing"}
    block = submit(rival, tomas, AttestedBlock(wins=2, attested_by="Coach Odile Varga", **years))
    verify(reviewer, [title], levels={title.pk: "national"})
    verify(reviewer, [block])
    withdraw_consent(player, odile)
    entry.refresh_from_db()
    assert showing("Varga") + showing("VARGA") == []
    assert entry.event == "Farewell to Retired fighter's gloves"
    assert "varga" not in entry.search_event
    assert list(consistency.problems([tomas.pk])) == []


def test_a_deleted_registrations_name_does_not_outlive_the_review(reviewer, player, enter, showing, api):
    profile = register(player, "Wren Halloway").profile
    enter("Wren Halloway")
    delete_account(player)
    assert showing("Halloway") == []
    assert queued(api, reviewer) == {profile.pk: 1}
    [mention] = api(reviewer).get(f"/api/v1/review/queue/{profile.pk}/").json()["mentions"]
    assert mention["typed"] == {"opponent_name": "Wren Halloway"}
    body = {"mentions": [mention["id"]], "outcome": "cleared"}
    assert api(reviewer).post("/api/v1/review/settle-mentions/", body, format="json").status_code == 200
    assert (tables_holding("Halloway"), queued(api, reviewer)) == (set(), {})


def test_linking_a_mention_puts_the_bout_on_both_records(player, odile, enter, settle, showing):
    entry = enter()
    withdraw_consent(player, odile)
    assert settle("linked", preview=True).json()["effects"][0]["after"]["record"] == "0–1–0"
    assert settle("linked").status_code == 200
    entry.refresh_from_db()
    assert (entry.opponent, showing("Varga")) == (odile, [])
    assert tables_holding("Odile Varga") <= {"Profile", "Queue", "Claim"}


def test_linking_a_mention_of_a_bout_that_is_on_their_record_counts_it_once(
    reviewer, player, odile, enter, settle
):
    enter("O. Varga")
    verify(
        reviewer, [submit(player, odile, bout(7, "loss", opponent_name="Tomas Brandt"))], separate_bouts=True
    )
    withdraw_consent(player, odile)
    settle("linked")
    odile.refresh_from_db()
    assert (odile.record, RecordEntry.objects.verified().about(odile.pk).get().from_both_sides) == (
        "0–1–0",
        True,
    )


def test_of_two_withdrawn_namesakes_the_second_is_asked_about_when_it_is_not_the_first(
    reviewer, player, odile, enter, settle, showing, api
):
    enter()
    withdraw_consent(player, odile)
    withdraw_consent(reviewer, other := consenting_person(reviewer, "Odile Varga"))
    settle("someone_else")
    assert (showing("Varga"), queued(api, reviewer)) == ([], {other.pk: 1})


def test_a_name_in_a_script_without_spaces_is_found_inside_other_words(reviewer, enter):
    entry = enter("Ivo Marsh", event="ศึกอำลานกยางทองที่ท่าเรือ")
    withdraw_consent(reviewer, consenting_person(reviewer, "Nokyangthong", native_name="นกยางทอง"))
    entry.refresh_from_db()
    assert entry.event == "ศึกอำลาRetired fighterที่ท่าเรือ"


def test_an_import_after_the_withdrawal_shows_no_name(player, odile, tomas, showing, tmp_path):
    withdraw_consent(player, odile)
    file = tmp_path / "career.csv"
    file.write_text(
        "Date,Opponent,Result,Event\n2019-03-09,Odile Varga,Win,\n2019-08-01,,Win,Odile Varga Cup\n"
    )
    options = ["--fighter", str(tomas.pk), "--discipline", "boxing", "--verify-as", "reviewer"]
    call_command("import_records", str(file), *options, stdout=StringIO())
    tomas.refresh_from_db()
    assert (tomas.record, showing("Varga"), odile.mentions.count()) == ("5–0–0", [], 2)


def test_a_namesake_is_shown_again_and_stays_shown_through_an_edit(
    reviewer, player, rival, odile, enter, settle, showing, api
):
    entry = enter()
    withdraw_consent(player, odile)
    settle("someone_else")
    verify(reviewer, [edit_entry(rival, entry, bout(7, opponent_name="Odile Varga", method="ko"))])
    assert f"/fighters/{entry.fighter_id}/" in showing("Odile Varga")
    assert queued(api, reviewer) == {}


def test_consenting_again_brings_back_what_was_not_yet_settled(reviewer, player, rival, odile, enter, api):
    entry = enter("Varga, Odile")
    withdraw_consent(player, odile)
    edit = edit_entry(rival, entry, bout(7, opponent_name="Retired fighter", method="ko"))
    verify(reviewer, [edit])
    give_consent(player, odile)
    edit.refresh_from_db()
    assert (edit.opponent_name, queued(api, reviewer)) == ("Varga, Odile", {})


@pytest.mark.parametrize("how", ["typed later", "unlinked", "merged"])
def test_a_name_that_turns_up_after_the_withdrawal_is_hidden_too(
    reviewer, player, odile, enter, showing, api, how
):
    if how == "typed later":
        withdraw_consent(player, odile)
        enter()
    elif how == "unlinked":
        link_opponent(reviewer, entry := enter(), odile)
        withdraw_consent(player, odile)
        assert showing("Varga") == []
        link_opponent(reviewer, entry, None)
    else:
        enter("Dilly Vargason")
        withdraw_consent(player, odile)
        merge(reviewer, odile, create_profile(reviewer, "Dilly Vargason"))
    assert (showing("Varga"), queued(api, reviewer)) == ([], {odile.pk: 1})


def test_an_unproven_registration_hides_only_opponents_of_its_very_name(player, enter):
    entry = enter("Quay Knight", event="Quay Night 4")
    withdraw_consent(player, register(player, "Quay Night").profile)
    entry.refresh_from_db()
    assert (entry.opponent_name, entry.event) == ("Quay Knight", "Quay Night 4")


def test_a_reviewer_settles_mentions_in_the_dossier(reviewer, player, odile, enter, client):
    entry = enter("Varga, Odile")
    withdraw_consent(player, odile)
    client.force_login(reviewer)
    assert "1 mention" in client.get("/admin/registry/queue/").text
    dossier = f"/admin/registry/queue/{odile.pk}/change/"
    assert "Varga, Odile" in client.get(dossier).text
    body = {"settle": "linked", "mention": odile.mentions.get().pk}
    assert "Varga, Odile" not in client.post(dossier, body, follow=True).text
    assert RecordEntry.objects.get(pk=entry.pk).opponent == odile
    assert "already been settled" in client.post(dossier, body, follow=True).text


def test_nobody_settles_a_mention_on_their_own_record(player, rival, odile, enter):
    enter()
    withdraw_consent(player, odile)
    rival.is_staff = True
    rival.save()
    with pytest.raises(Forbidden, match="own career"):
        settle_mentions(rival, [odile.mentions.get().pk], "someone_else")


def test_the_withdrawal_and_deletion_pages_say_what_stays(player, odile, client):
    client.force_login(player)
    for path in ("/my-card/consent/", reverse("delete_account")):
        page = client.get(path).text
        assert "a reviewer then links or clears" in page
        assert "downloaded or printed" in page


@pytest.mark.parametrize("cleared", [False, True])
def test_importing_a_file_again_does_not_double_a_bout_whose_opponent_is_hidden(
    player, odile, tomas, settle, tmp_path, cleared
):
    file = tmp_path / "career.csv"
    file.write_text("Date,Opponent,Result\n2019-03-09,Odile Varga,Win\n")
    options = [str(file), "--fighter", str(tomas.pk), "--discipline", "boxing", "--verify-as", "reviewer"]
    call_command("import_records", *options, stdout=StringIO())
    withdraw_consent(player, odile)
    if cleared:
        settle("cleared")
    # The import may ask whether the two are one bout, which writes nothing.
    with suppress(CommandError, SystemExit):
        call_command("import_records", *options, stdout=StringIO(), stderr=StringIO())
    assert RecordEntry.objects.standing().filter(year=2019).count() == 1
