"""Exporting and deleting an account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.test import Client

from accounts.models import User
from accounts.services.tokens import issue_token
from bouts.live import advancing
from bouts.models import Bout, Reign
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from campaign.daily.tries import start_try
from campaign.services.climbing import start_campaign
from common.errors import Conflict, Refused
from decks.lab.runs import start_run
from operations import consistency
from operations.personal_data.deleting import delete_account
from registry.models import Batch, Card, Evidence, ImportJob, Profile, RecordEntry
from registry.services import files
from registry.services.claims import register
from registry.services.evidence import NewEvidence, add_evidence
from registry.services.profiles import set_photo
from registry.services.queue import take
from registry.services.submitting import submit
from tests.support import PASSWORD
from tests.support.bouts import beat, play_first_round, prompt_of, start_bout
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.news import told
from tests.support.photos import plain_photo
from tests.support.registry import bout as real_bout
from tests.support.registry import carded_fighter
from tests.support.tables import every_table
from tournaments.leagues import managing as leagues
from tournaments.services import online

GOES, STAYS = "goes", "stays under the anonymous name"
_SUBMISSIONS = (
    "Claim",
    "GuardianConsent",
    "ProfileChange",
    "RecordEntry",
    "Title",
    "AttestedBlock",
    "CrewApplication",
    "Cornering",
)
# Each column that points at an account: what deletion does with its rows, and where the export has them.
# A new one needs a decision in operations/personal_data, and then a line here.
HELD = {
    "account.EmailAddress.user": (GOES, "account.json"),
    "accounts.MailChoice.user": (GOES, "account.json"),
    "accounts.Notification.user": (GOES, "notifications.json"),
    "accounts.User_groups.user": (GOES, None),
    "accounts.User_user_permissions.user": (GOES, None),
    "admin.LogEntry.user": (GOES, None),
    "binders.Binder.user": (GOES, "binder.json"),
    "binders.Copy.owner": (GOES, "binder.json"),
    "binders.LedgerEntry.giver": (STAYS, "binder.json"),
    "binders.LedgerEntry.receiver": (STAYS, "binder.json"),
    "binders.Pack.user": (GOES, "binder.json"),
    "binders.PrintRun.printed_by": (GOES, "binder.json"),
    "binders.Trade.receiver": (STAYS, "binder.json"),
    "binders.Trade.sender": (STAYS, "binder.json"),
    "binders.Want.user": (GOES, "binder.json"),
    "binders.Follow.user": (GOES, "following.json"),
    "bouts.Bout.host": (STAYS, "bouts/"),
    "bouts.QueuePlace.user": (GOES, "standing.json"),
    "bouts.RatedPair.first": (STAYS, "bouts/"),
    "bouts.RatedPair.second": (STAYS, "bouts/"),
    "bouts.Rating.user": (STAYS, "standing.json"),
    "bouts.Reign.holder": (STAYS, "standing.json"),
    "bouts.Seat.user": (STAYS, "bouts/"),
    "campaign.Campaign.user": (GOES, "solo_play.json"),
    "campaign.Try.user": (GOES, "solo_play.json"),
    "common.AuditEntry.actor": (STAYS, "activity.json"),
    "decks.Deck.owner": (GOES, "decks.json"),
    "registry.ShowSheet.sent_by": (STAYS, "shows.json"),
    "decks.LabRun.owner": (GOES, "decks.json"),
    "knox.AuthToken.user": (GOES, "account.json"),
    "accounts.Block.blocker": (GOES, "reports.json"),
    "accounts.Block.blocked": (GOES, None),
    "accounts.FormerName.user": (GOES, "reports.json"),
    "moderation.Measure.concerns": (GOES, "reports.json"),
    "moderation.Measure.moderator": (STAYS, "activity.json"),
    "moderation.Report.concerns": (GOES, None),
    "moderation.Report.reporter": (GOES, "reports.json"),
    "registry.Batch.created_by": (STAYS, "activity.json"),
    "registry.Claim.user": (GOES, "career.json"),
    "registry.Evidence.owner": (GOES, "career.json"),
    "registry.ImportJob.owner": (GOES, "career.json"),
    "registry.Organisation_managers.user": (GOES, "gyms.json"),
    "registry.RosterSheet.owner": (GOES, "gyms.json"),
    "registry.Profile.owner": (GOES, "career.json"),
    "registry.Profile.registrant": (GOES, "career.json"),
    "registry.Profile.reviewer": (GOES, "activity.json"),
    **{f"registry.{model}.submitted_by": (STAYS, "career.json") for model in _SUBMISSIONS},
    **{f"registry.{model}.decided_by": (STAYS, "activity.json") for model in _SUBMISSIONS},
    **{f"registry.{model}.appealed_by": (STAYS, "career.json") for model in _SUBMISSIONS},
    "tournaments.Entry.user": (STAYS, "events.json"),
    "tournaments.League.owner": (STAYS, "events.json"),
    "tournaments.League_organisers.user": (GOES, "events.json"),
    "tournaments.LeagueMember.user": (STAYS, "events.json"),
    "tournaments.Tournament.owner": (STAYS, "events.json"),
    "tournaments.Tournament_organisers.user": (STAYS, "events.json"),
    "webhooks.Webhook.owner": (GOES, "webhooks.json"),
}
TITLE = {"deck": "boxing", "title": True}


def pdf(text):
    return [NewEvidence(data=f"%PDF-{text}".encode(), content_type="application/pdf")]


def rows_of(user, column):
    model, _, field = column.rpartition(".")
    return QuerySet(apps.get_model(model)).filter(**{field: user})


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def opened(reply):
    with ZipFile(BytesIO(b"".join(reply.streaming_content))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_the_audit_is_clean():
    assert [problem for part in consistency.all_checks() for problem in part.problems()] == []


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: sorted(path.read_bytes()[:20] for path in tmp_path.rglob("*") if path.is_file())


@pytest.fixture
def leaver(make_user, reviewer, rival):
    """A fighter, champion and entrant, who has a little of everything."""
    user = make_user("zanzibar", email="zanzibar@example.org")
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    issue_token(user, "Zanzibar's bot")
    profile = carded_fighter(reviewer, owner=user, birth_date="1990-02-03")
    set_photo(reviewer, profile, plain_photo())
    add_evidence(user, user.claims.get(), pdf("passport"))
    submit(user, profile, real_bout(50), pdf("poster"))
    ImportJob.objects.create(owner=user, source=files.store("imports", b"my fights", ".csv"), source_name="x")
    Batch.objects.create(created_by=user, source_name="zanzibar.csv", status="published")
    deck = make_deck(user, name="Zanzibar's deck", published=True)
    start_run(user, deck.pk)
    start_run(rival, make_deck(rival, name="A secret plan").pk, opponent_id=deck.pk)
    beat(user, rival, **TITLE)
    event = Desk(user, accounts=[user, rival])
    event.beat("zanzibar", "rival")
    leagues.create(user, {"name": "Autumn League", "first_night": event.id})
    start_campaign(user, "house-judo")
    start_try(user)
    user.groups.add(Group.objects.create(name="Unused"))
    user.user_permissions.add(Permission.objects.first())
    LogEntry.objects.create(user=user, action_flag=1, object_repr="zanzibar")
    return user


def test_export_and_deletion_have_been_decided_for_everything_that_points_at_an_account():
    pointing = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is User
    }

    assert pointing == HELD.keys()


def test_an_export_has_the_account_its_career_its_results_and_its_uploads(leaver, api):
    export = opened(logged_in(leaver).get("/account/export/"))

    assert all(any(name.startswith(place) for name in export) for _, place in HELD.values() if place)
    account, career, decks, standing, events = (
        json.loads(export[f"{name}.json"]) for name in ("account", "career", "decks", "standing", "events")
    )
    assert "Zanzibar's bot" in [token["name"] for token in account["tokens"]]
    assert career["profile"]["birth_date"] == "1990-02-03"
    assert [each["status"] for each in career["submissions"]] == ["verified"] * 4 + ["pending"]
    assert [export[f"uploads/{each['file']}"] for each in career["evidence"]] == [
        b"%PDF-passport",
        b"%PDF-poster",
    ]
    assert export[f"uploads/{career['imports'][0]['source']}"] == b"my fights"
    assert f"uploads/{career['profile']['photo']}" in export
    assert [deck["name"] for deck in decks["decks"]] == ["Zanzibar's deck"]
    assert (round(standing["ratings"][0]["rating"]), len(standing["belts"])) == (1662, 1)
    assert events["entered"][0]["place"] == 1
    assert (events["leagues"][0]["points"], events["leagues_run"][0]["name"]) == (10, "Autumn League")
    bout = Bout.objects.get(secret_until=None)
    assert json.loads(export[f"bouts/{bout.pk}.json"])["seed"] == bout.seed
    assert opened(api(leaver).get("/api/v1/me/export/")).keys() == export.keys()


def test_an_export_has_no_secret_of_a_live_bout_or_of_anybody_else(reviewer, rival, make_user):
    fighter = carded_fighter(reviewer, owner=make_user("fighter"), birth_date="1990-02-03")
    add_evidence(reviewer, RecordEntry.objects.first(), pdf("about somebody else"))
    event = Desk(reviewer, guests=2)
    bout = lobby.open_table(reviewer, read_table_request({"deck": "boxing", "opponents": ["rival"]}))
    lobby.take_seat(rival, bout.pk, {"deck": make_deck(rival, "judo").pk})
    prompt = prompt_of(bout, rival)
    play.choose(rival, bout.pk, prompt["id"], prompt["default"])
    own, theirs = (set(seat.lineup["cards"]) for seat in bout.seats.all())
    hidden = {f'"{card}"' for card in theirs - own if f"'{card}'" not in str(Bout.objects.get().view)}

    export = opened(logged_in(reviewer).get("/account/export/"))

    text = b"".join(export.values()).decode()
    secrets = [bout.seed, event.event.salt, event.entry("P1").key, reviewer.password, str(fighter.birth_date)]
    assert len(hidden) > 5
    assert [each for each in [*secrets, *hidden, "about somebody else"] if each in text] == []
    assert json.loads(export[f"bouts/{bout.pk}.json"])["actions"] == []
    assert all(card in text for card in own)


def test_deletion_leaves_no_trace_of_the_name_and_every_result_whole(
    leaver, rival, client, api, uploads, django_capture_on_commit_callbacks
):
    token, other_device, browser = api(leaver), logged_in(leaver), logged_in(leaver)
    before = {column: set(rows_of(leaver, column)) for column in HELD}
    rating = rival.ratings.values().get()

    with django_capture_on_commit_callbacks(execute=True):
        reply = browser.post("/account/delete/", {"username": "Zanzibar", "password": PASSWORD}, follow=True)

    assert "Your account has been deleted" in reply.text
    for column, (fate, _) in HELD.items():
        left = set(rows_of(leaver, column))
        assert not left if fate == GOES or column == "registry.Claim.submitted_by" else before[column] <= left
    assert [name for name, rows in every_table().items() if "zanzibar" in str(rows).lower()] == []
    assert uploads() == []
    assert token.get("/api/v1/me/").status_code == 401
    assert other_device.get("/account/").status_code == 302
    assert not client.login(username="zanzibar", password=PASSWORD)

    profile = Profile.objects.get()
    assert (profile.consent, profile.birth_date, profile.record) == ("withdrawn", None, "3–0–0")
    assert not Card.objects.published().filter(profile=profile).exists()
    assert not RecordEntry.objects.waiting().exists()
    assert rival.ratings.values().get() == rating
    assert Reign.objects.get().vacated
    bout, event = Bout.objects.get(secret_until=None), rival.entries.get().tournament
    for path in (bout.get_absolute_url(), event.get_absolute_url(), f"/api/v1/bouts/{bout.pk}/"):
        page = client.get(path).text
        assert f"Deleted player {leaver.pk}" in page
        assert "/players/Deleted" not in page
    with pytest.raises(Conflict, match="deleted their account"):
        lobby.rematch(rival, bout.pk)
    assert_the_audit_is_clean()


def test_live_bouts_are_conceded_tables_closed_and_entries_dropped(player, rival, make_user):
    third = make_user("third")
    beat(player, third, **TITLE)
    defence = play_first_round(start_bout(player, rival, **TITLE))
    table = start_bout(player, rival, third, game="fisto")
    challenge = start_bout(rival, deck="boxing", opponents=["player"])
    running = Desk(third, accounts=[player, rival, third, make_user("fourth")], mode="online")
    online.advance(running.id)
    ahead = Desk(third, accounts=[player, third, rival], cap=2, start=False)
    in_event = Bout.objects.filter(seats__user=player).exclude(event_path="").get()

    delete_account(player)

    ends = {bout.pk: bout.ending or bout.cancellation or bout.status for bout in Bout.objects.all()}
    assert [ends[bout.pk] for bout in (defence, table, challenge)] == ["tko_towel", "live", "declined"]
    assert ends[in_event.pk] == "tko_towel"
    assert Reign.objects.get(ended_at=None).holder == rival
    assert list(ahead.event.entries.values_list("user", "status")) == [
        (third.pk, "entered"),
        (rival.pk, "entered"),
    ]
    gone = running.event.entries.get(user=player)
    assert gone.status == "dropped"
    assert running.post(f"entries/{gone.pk}/admit").json()["code"] == "deleted_account"
    assert not advancing.rebuild(table).state.prompt(0)
    assert_the_audit_is_clean()


def test_an_organisers_events_are_passed_on_or_cancelled(player, rival, administrator):
    shared, under_way, ahead = Desk(player, 2), Desk(player, 2), Desk(player, 2, start=False)
    shared.do("appoint", username="rival")

    delete_account(player)

    for event, heir in ((shared.event, rival), (under_way.event, administrator)):
        assert (event.status, event.owner, list(event.organisers.all())) == ("running", heir, [heir])
    assert ahead.event.status == "cancelled"
    assert "Made admin an organiser" in under_way.page("log/", administrator).text


def test_an_events_guest_deletes_their_account_with_its_name_alone(player, api):
    event = Desk(player, 2)
    event.beat("P1", "P2")
    entry, guest = event.entry("P1"), api()
    guest.credentials(HTTP_AUTHORIZATION=f"Guest {entry.key}")

    assert guest.post("/api/v1/me/delete/", {"username": entry.user.username}).status_code == 204

    assert event.standings() == {f"Deleted player {entry.user_id}": 1, "P2": 2}
    assert guest.get("/api/v1/me/").status_code == 401


def test_a_guests_name_leaves_their_opponents_news_with_their_account(player, rival):
    event = Desk(player, accounts=[rival], mode="online", game="fisto", start=False)
    event.do("guests", text="Zanzibar Quill")
    event.do("start")
    online.advance(event.id)
    guest = event.entry("Zanzibar Quill").user
    bout = guest.seats.get().bout
    play.concede(rival, bout.pk)
    advancing.advance(bout.pk)
    assert told(rival, "Zanzibar Quill (guest) wins")

    delete_account(guest)

    assert "zanzibar" not in str(every_table()).lower()


def test_a_registration_that_was_never_verified_is_erased(player):
    register(player, "Zanzibar Quill", gym="Zanzibar Gym", ring_names=["Zanzibar"], statement="Zanzibar")

    delete_account(player)

    assert "zanzibar" not in str(every_table()).lower()
    assert_the_audit_is_clean()


def test_a_reviewers_work_for_others_stays_and_their_queue_returns_to_the_pool(reviewer):
    fighter = carded_fighter(reviewer)
    waiting = submit(reviewer, fighter, real_bout(50), pdf("programme"))
    take(reviewer, [fighter])

    delete_account(reviewer)

    assert default_storage.exists(Evidence.objects.get().file.name)
    assert list(RecordEntry.objects.waiting()) == [waiting]
    assert Profile.objects.get().reviewer is None
    assert Card.objects.get(profile=fighter).published


def test_deletion_needs_the_name_and_the_password(player, api):
    browser, token = logged_in(player), api(player)

    for given, code, saying in [
        ({"username": "rival", "password": PASSWORD}, "unconfirmed", "To confirm, give"),
        ({"username": "player", "password": "a guess"}, "wrong_password", "not your password"),
    ]:
        assert saying in browser.post("/account/delete/", given).text
        assert token.post("/api/v1/me/delete/", given).json()["code"] == code
    guesses = [token.post("/api/v1/me/delete/", given).status_code for _ in range(12)]

    assert guesses[-1] == 429
    assert User.objects.get(username="player").is_active


def test_the_last_administrator_cannot_leave(administrator, make_user):
    delete_account(make_user("deputy", is_staff=True, is_superuser=True))

    assert "only administrator" in logged_in(administrator).get("/account/delete/").text
    with pytest.raises(Refused, match="Appoint another"):
        delete_account(administrator)
