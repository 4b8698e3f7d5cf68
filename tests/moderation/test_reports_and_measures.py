"""Reporting, renaming and hiding."""

import json
from datetime import date, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from common.models import AuditEntry
from decks.lab.runs import start_run
from moderation.models import Measure, Report
from moderation.tasks import forget_closed_reports
from operations.personal_data.deleting import delete_account
from registry.card_art.photo_urls import portrait
from registry.models import Profile
from registry.services.merging import merge
from registry.services.profiles import create_profile, set_photo
from registry.services.verifying import link_opponent
from tests.support import PASSWORD
from tests.support.bouts import beat
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.news import store_sentence, told
from tests.support.organisations import verified_organisation
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter, verified_bouts
from tests.support.tables import every_table

SLUR = "Vileword"


@pytest.fixture
def moderator(api, reviewer):
    return api(reviewer)


@pytest.fixture
def measure(moderator):
    def take(action, kind, subject, **more):
        body = {"action": action, "kind": kind, "subject": subject, "reason": "It is offensive.", **more}
        return moderator.post("/api/v1/measures/", body)

    return take


@pytest.fixture
def undo(moderator):
    return lambda taken: moderator.post(f"/api/v1/measures/{taken.json()['id']}/undo/")


def report(client, kind, subject, **more):
    return client.post("/api/v1/reports/", {"kind": kind, "subject": subject, "reason": "Look.", **more})


def tables_with(word):
    """Return the tables that hold a word, but for the one from which a measure is undone."""
    found = {name for name, rows in every_table().items() if word.lower() in str(rows).lower()}
    return found - {"moderation.Measure"}


def test_a_renamed_account_keeps_its_old_name_nowhere_and_can_still_log_in(
    make_user, rival, api, client, measure, undo
):
    offender = make_user(SLUR)
    bout = beat(offender, rival, deck=make_deck(offender, published=True).pk)
    store_sentence(rival, f"{SLUR} challenges you.", bout.get_absolute_url())
    pages = [
        bout.get_absolute_url(),
        Desk(rival, 3, accounts=[offender]).event.get_absolute_url() + "standings/",
    ]
    assert all(SLUR in client.get(page).text for page in pages)
    assert report(api(rival), "player", SLUR).status_code == 201

    taken = measure("rename", "player", SLUR)

    assert tables_with(SLUR) == set()
    assert not any(SLUR in client.get(page).text for page in pages)
    assert f"Player{offender.pk}" in told(offender, "It is offensive.")[0]
    assert told(rival, "report") == ["A moderator acted on your report. Thank you."]
    assert (
        "already exists" in Client().post("/accounts/signup/", {"username": SLUR, "password1": PASSWORD}).text
    )
    client.post("/accounts/login/", {"login": SLUR, "password": PASSWORD})
    assert f"Player{offender.pk}" in client.get("/account/").text

    assert [undo(taken).status_code, undo(taken).status_code] == [200, 409]
    assert all(SLUR in Client().get(page).text for page in pages)
    logged = AuditEntry.objects.filter(action__startswith="moderation.").order_by("pk")
    assert [line.action for line in logged] == ["moderation.renamed", "moderation.name_restored"]


def test_a_renamed_guest_is_renamed_in_their_event(rival, measure, undo):
    event = Desk(rival, start=False)
    event.do("guests", text=f"Big {SLUR}")

    taken = measure("rename", "player", event.entry(f"Big {SLUR}").user.username, text="Sam")

    assert tables_with(SLUR) == set()
    assert event.entry("Sam").is_guest
    undo(taken)
    assert event.entry(f"Big {SLUR}").is_guest


@pytest.mark.parametrize("action", ["rename", "hide"])
def test_a_decks_name_leaves_other_peoples_lab_runs_and_events(
    player, rival, api, client, measure, undo, action
):
    deck = make_deck(player, name=SLUR, published=True)
    start_run(rival, make_deck(rival).pk, bouts=100, opponent_id=deck.pk)
    event = Desk(rival, start=False, mode="online")
    api(player).post(f"/api/v1/tournaments/{event.id}/join/", {"deck": deck.pk})
    assert tables_with(SLUR) == {"decks.Deck", "decks.LabRun", "tournaments.Entry"}
    assert report(api(), "deck", deck.pk).status_code == 201

    taken = measure(action, "deck", deck.pk)

    assert tables_with(SLUR) == ({"decks.Deck"} if action == "hide" else set())
    assert SLUR not in client.get("/decks/").text + client.get(deck.get_absolute_url()).text
    republished = api(player).patch(f"/api/v1/decks/{deck.pk}/", {"published": True})
    assert republished.status_code == (409 if action == "hide" else 200)
    undo(taken)
    assert SLUR in client.get(deck.get_absolute_url()).text


def test_a_hidden_event_loses_its_words_and_its_listing_while_its_entrants_play_on(
    player, rival, api, client, measure, undo
):
    event = Desk(player, 2, start=False, name=f"{SLUR} Cup", description=f"All about {SLUR}")
    store_sentence(player, f"{SLUR} Cup has started.", event.event.get_absolute_url())

    taken = measure("hide", "event", event.id)

    assert tables_with(SLUR) == set()
    assert [api(who).get("/api/v1/tournaments/").json()["count"] for who in (None, rival, player)] == [
        0,
        0,
        1,
    ]
    assert event.event.get_absolute_url() not in client.get("/events/").text
    assert api(player).patch(f"/api/v1/tournaments/{event.id}/", {"name": SLUR}).json()["code"] == "hidden"
    assert api(rival).post(f"/api/v1/tournaments/{event.id}/join/").json()["code"] == "hidden"
    event.do("start")
    undo(taken)
    assert (event.event.name, event.event.description) == (f"{SLUR} Cup", f"All about {SLUR}")


def test_a_hidden_photo_leaves_the_card_and_comes_back_with_an_undo(
    reviewer, client, measure, undo, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    fighter = carded_fighter(reviewer)
    set_photo(reviewer, fighter, plain_photo())
    page, photo = "/fighters/", portrait(fighter.cards.get())
    assert photo in client.get(page).text
    assert client.get(photo).status_code == 200

    taken = measure("hide_photo", "profile", fighter.pk)

    assert client.get(photo).status_code == 404
    assert photo not in client.get(page).text + client.get("/cards/").text
    undo(taken)
    assert client.get(photo).status_code == 200


def test_the_person_shown_asks_for_removal_with_no_account_and_is_named_nowhere(reviewer, api, client, undo):
    person, other = carded_fighter(reviewer, "Wren Halloway"), carded_fighter(reviewer, "Gus Tarn")
    linked, _typed = verified_bouts(reviewer, other, wins=2, opponent_name=person.name)
    link_opponent(reviewer, linked, person)
    pages = ["/fighters/", "/cards/?type=fighter", f"/fighters/{other.pk}/", f"/fighters/{person.pk}/"]
    assert [page for page in pages if "Halloway" not in client.get(page).text] == []
    report(api(), "profile", other.pk)
    asking = f"/report/profile/{person.pk}/removal/"
    assert "required" in client.post(asking, {"reason": "That is me."}).text
    assert (
        "sent to the moderators"
        in client.post(asking, {"reason": "That is me.", "contact": "0123"}, follow=True).text
    )

    desk = Client()
    desk.force_login(reviewer)
    queue, case = desk.get("/admin/moderation/report/").text, Report.objects.get(removal=True).case_url
    assert queue.index("Wren Halloway") < queue.index("Gus Tarn")
    assert "0123" in desk.get(case).text
    desk.post(case, {"action": "hide", "reason": "At their request."})

    assert [page for page in [*pages, asking] if "Halloway" in client.get(page).text] == []
    assert "Halloway" not in api(reviewer).get("/api/v1/profiles/claimable/?search=wren").text
    assert list(Report.objects.values_list("status", flat=True)) == ["open", "acted_on"]
    call_command("audit")
    desk.post(case, {"undo": Measure.objects.get().pk})
    assert [page for page in pages if "Halloway" not in client.get(page).text] == []
    assert "Retired fighter" not in client.get(pages[2]).text


def test_a_renamed_profile_has_its_card_renamed_but_a_request_for_removal_stays_open(reviewer, api, measure):
    fighter = carded_fighter(reviewer, f"Mara {SLUR}", nickname=SLUR)
    report(api(), "profile", fighter.pk, removal=True, contact="0123")

    measure("rename", "profile", fighter.pk, text="Mara Quill")
    measure("rename", "profile", fighter.pk, field="nickname")

    assert tables_with(SLUR) == set()
    assert Report.objects.get().status == "open"


def test_a_merge_keeps_a_profile_hidden_until_the_measure_is_undone(reviewer, measure, undo):
    keep, duplicate = carded_fighter(reviewer), create_profile(reviewer, "Mara Quil")
    taken = measure("hide", "profile", duplicate.pk)

    merge(reviewer, keep, duplicate)

    assert not Profile.objects.public().exists()
    undo(taken)
    assert list(Profile.objects.public()) == [keep]


def test_a_hidden_gym_is_not_named_on_its_fighters_profiles(player, reviewer, api, measure, undo):
    gym = verified_organisation(reviewer, player, f"{SLUR} Gym")
    fighter = carded_fighter(reviewer, gym=gym.name)
    gym.memberships.create(profile=fighter, status="joined")
    assert report(api(), "organisation", gym.pk).status_code == 201

    taken = measure("hide", "organisation", gym.pk)

    assert tables_with(SLUR) == set()
    assert report(api(), "organisation", gym.pk).status_code == 404
    undo(taken)
    assert Profile.objects.get().gym == f"{SLUR} Gym"


def test_an_undo_never_overwrites_a_later_change(player, api, measure, undo):
    deck = make_deck(player, name=SLUR, published=True)
    taken = measure("rename", "deck", deck.pk)
    api(player).patch(f"/api/v1/decks/{deck.pk}/", {"name": "A polite name"})

    assert undo(taken).json()["code"] == "changed"


@pytest.mark.parametrize(
    ("action", "more", "field"),
    [
        ("hide", {}, "action"),
        ("rename", {"reason": " "}, "reason"),
        ("rename", {"field": "gym"}, "field"),
        ("rename", {"text": "Reviewer"}, "text"),
        ("rename", {"text": "two words"}, "text"),
        ("rename", {"text": "player"}, "text"),
    ],
)
def test_a_measure_that_cannot_be_taken_names_the_field_at_fault(player, measure, action, more, field):
    assert list(measure(action, "player", "player", **more).json()["fields"]) == [field]
    assert not Measure.objects.exists()


def test_what_is_private_can_be_neither_reported_nor_moderated(player, reviewer, api, measure):
    deck, profile = make_deck(player), create_profile(reviewer, "Not Yet Public")

    replies = [
        report(api(), "deck", deck.pk),
        report(api(), "profile", profile.pk),
        measure("hide", "deck", deck.pk),
    ]

    assert [reply.status_code for reply in replies] == [404] * 3


def test_a_moderator_neither_reads_nor_decides_reports_about_themselves(
    reviewer, administrator, api, moderator, measure
):
    deck = make_deck(reviewer, published=True)
    close = f"/api/v1/reports/{report(api(), 'deck', deck.pk).json()['id']}/close/"

    assert moderator.get("/api/v1/reports/").json()["results"] == []
    assert [moderator.post(close).status_code, measure("rename", "deck", deck.pk).status_code] == [404, 403]
    assert api(administrator).post(close).json()["status"] == "dismissed"


def test_a_repeat_adds_nothing_and_a_flood_cannot_shut_out_a_request_for_removal(reviewer, api, monkeypatch):
    monkeypatch.setattr("moderation.services.reports.MOST_OPEN", 2)
    monkeypatch.setattr("common.web.rate_limits.RateLimit.timer", lambda self: 0)
    pk, visitor = carded_fighter(reviewer).pk, api()

    assert [report(visitor, "profile", pk, reason=why).status_code for why in "aabc"] == [201, 201, 201, 429]
    assert report(visitor, "profile", pk, removal=True, contact="0123").status_code == 201
    assert Report.objects.count() == 3
    assert [report(visitor, "profile", pk, reason="a").status_code for _ in range(6)] == [201] * 5 + [429]


def test_a_report_outlives_its_subject_and_is_deleted_90_days_after_it_is_closed(player, api, moderator):
    deck = make_deck(player, published=True)
    closed, waiting = (report(api(), "deck", deck.pk, reason=why).json()["id"] for why in "ab")
    deck.delete()

    assert moderator.post(f"/api/v1/reports/{closed}/close/").json()["name"] is None
    forget_closed_reports()
    assert Report.objects.count() == 2
    Report.objects.filter(pk=closed).update(closed_at=timezone.now() - timedelta(days=91))
    forget_closed_reports()
    assert Report.objects.get().pk == waiting


def test_an_export_has_ones_own_part_and_deletion_leaves_no_name(make_user, rival, api, measure):
    offender = make_user(SLUR)
    report(api(rival), "player", SLUR, reason=f"{SLUR} is rude, says rival.")
    report(api(offender), "player", "rival", contact=f"{SLUR}@example.org")
    api(offender).post("/api/v1/players/rival/block/")
    measure("rename", "player", SLUR, reason=f"{SLUR} is a slur.")

    export = ZipFile(BytesIO(api(offender).get("/api/v1/me/export/").getvalue())).read("reports.json")
    assert [len(rows) for rows in json.loads(export).values()] == [1, 1, 1]
    assert b"says rival" not in export

    delete_account(User.objects.get(pk=offender.pk))
    assert SLUR not in str(every_table())
    assert Report.objects.get().reporter is None


def test_a_renamed_show_is_renamed_on_its_fighters_records(player, reviewer, api, measure, undo):
    promoter = verified_organisation(reviewer, player, "Quay Nights", "promoter")
    details = {"name": f"{SLUR} Night", "date": date(2020, 5, 1), "venue": f"{SLUR} Hall", "town": "Leith"}
    show = promoter.shows.create(discipline="boxing", **details)
    [entry] = verified_bouts(reviewer, carded_fighter(reviewer), wins=1, event=show.name, location=show.place)
    sheet = show.sheets.create(kind="results", status="published", **details)
    sheet.bouts.create(number=1, entry=entry, discipline="boxing", bout_class="pro")
    assert report(api(), "show", show.pk).status_code == 201

    renamings = [measure("rename", "show", show.pk, field=field) for field in ("name", "venue")]

    assert tables_with(SLUR) == set()
    assert [undo(each).status_code for each in renamings] == [200, 200]
    entry.refresh_from_db()
    assert (entry.event, entry.location) == (show.name, show.place)


def test_an_id_too_large_for_the_database_is_not_found(reviewer, client):
    client.force_login(reviewer)

    assert client.get(f"/admin/moderation/report/case/player/{10**30}/").status_code == 404
