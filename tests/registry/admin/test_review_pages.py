"""The admin pages on which a reviewer enters and decides careers. Everyone here is fictional."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.models import AuditEntry
from registry.models import SUBMISSIONS, Card, CrewApplication, Profile, ProfileChange, RecordEntry, Title
from registry.services import decisions
from registry.services.claims import claim_profile, register
from registry.services.evidence import link_evidence
from registry.services.profiles import create_profile, give_consent, withdraw_consent
from registry.services.submitting import submit, submit_all
from registry.services.verifying import verify
from tests.registry.samples import block
from tests.support.forms import form_with
from tests.support.registry import bout, carded_crew, carded_fighter, verified_bouts

ADMIN = "/admin/registry"
BOUT = {"date": "March 2562", "result": "win", "discipline": "judo", "bout_class": "pro", "kind": "contest"}


@pytest.fixture
def as_reviewer(client, reviewer):
    client.force_login(reviewer)
    return client


def dossier(profile):
    return f"{ADMIN}/queue/{profile.pk}/change/"


def test_a_reviewer_takes_a_fighter_from_nothing_to_a_card_in_the_admin_alone(as_reviewer, player):
    as_reviewer.post(
        f"{ADMIN}/profile/add/", {"name": "Mara Quill", "ring_names": "Quilly", "consent": "not_given"}
    )
    mara = Profile.objects.named("quilly").get()
    for _ in range(3):
        response = as_reviewer.post(f"{ADMIN}/recordentry/add/", BOUT | {"fighter": mara.pk})
    assert response.url == dossier(mara)
    selected = list(RecordEntry.objects.filter(year=2019, month=3).values_list("pk", flat=True))
    as_reviewer.post(f"{ADMIN}/recordentry/", {"action": "verify", "_selected_action": selected})
    assert not mara.cards.exists()
    assert "identity is not verified and they have not consented" in as_reviewer.get(dossier(mara)).text
    claim = {"profile": mara.pk, "username": "Player", "consents": "on", "verify_now": "on"}
    as_reviewer.post(f"{ADMIN}/claim/add/", claim)
    assert (Profile.objects.get().owner, mara.cards.get().tier) == (player, "prospect")

    title = {
        "profile": mara.pk,
        "name": "World Belt",
        "date": "2020",
        "discipline": "judo",
        "verify_now": "on",
    }
    refused = as_reviewer.post(f"{ADMIN}/title/add/", title)
    assert "Choose the level" in str(refused.context["adminform"].form.errors["level"])
    assert not Title.objects.exists()
    as_reviewer.post(f"{ADMIN}/title/add/", title | {"level": "regional"})
    assert mara.cards.get().tier == "contender"
    as_reviewer.post(f"{ADMIN}/title/{Title.objects.get().pk}/change/", {"level": "national"})
    assert mara.cards.get().tier == "elite"
    assert not LogEntry.objects.exists(), "It would keep names after they are withdrawn."


def test_identity_and_consent_are_recorded_for_crew_without_an_account(as_reviewer, reviewer):
    mara = carded_fighter(reviewer, wins=10)
    as_reviewer.post(
        f"{ADMIN}/profile/add/", {"name": "Old Stitch", "consent": "given", "identity_verified": "on"}
    )
    crew = Profile.objects.named("old stitch").get()
    as_reviewer.post(f"{ADMIN}/cornering/add/", {"profile": crew.pk, "fighter": mara.pk, "verify_now": "on"})
    as_reviewer.post(f"{ADMIN}/crewapplication/add/", {"profile": crew.pk, "role": "head_trainer"})
    key = f"role-{CrewApplication.objects.get().pk}"
    as_reviewer.post(dossier(crew), {"item": key, f"choice-{key}": "cutman", "decide": "verify"})
    assert (crew.cards.get().kind, crew.cards.get().tier) == ("cutman", "contender")
    form = {"name": "Old Stitch", "consent": "withdrawn"}
    as_reviewer.post(f"{ADMIN}/profile/{crew.pk}/change/", form)
    assert not crew.cards.get().published


def test_a_profiles_form_left_open_does_not_undo_the_consent_given_meanwhile(as_reviewer, reviewer, player):
    mara = carded_fighter(reviewer, owner=player)
    address = f"{ADMIN}/profile/{mara.pk}/change/"
    withdraw_consent(player, mara)
    opened = form_with(as_reviewer.get(address), "gym")
    give_consent(player, mara)

    as_reviewer.post(address, opened | {"gym": "North Gym"})

    assert Profile.objects.values_list("gym", "consent").get() == ("North Gym", "given")


def test_a_refused_form_leaves_no_document_among_the_uploads(as_reviewer, reviewer, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    mara = create_profile(reviewer, "Mara Quill")
    title = {"profile": mara.pk, "name": "Belt", "date": "2020", "discipline": "judo", "verify_now": "on"}

    for level, kept in (("", 0), ("world", 1)):
        licence = SimpleUploadedFile("licence.pdf", b"%PDF-1.4")
        as_reviewer.post(f"{ADMIN}/title/add/", title | {"level": level, "file": licence})

        assert len(list(settings.MEDIA_ROOT.rglob("*.pdf"))) == Title.objects.verified().count() == kept


def test_a_reviewer_corrects_a_bout_and_links_its_opponent_on_one_form(as_reviewer, reviewer):
    mara, ines = carded_fighter(reviewer), create_profile(reviewer, "Ines Roque")
    entry = RecordEntry.objects.first()
    form = BOUT | {"result": "loss", "opponent": ines.pk, "verify_now": "on"}
    as_reviewer.post(f"{ADMIN}/recordentry/{entry.pk}/change/", form)
    assert [Profile.objects.get(pk=p.pk).record for p in (mara, ines)] == ["2–1–0", "1–0–0"]
    assert RecordEntry.objects.get(pk=entry.pk).result == "win"


def test_a_preview_shows_the_effect_on_the_card_and_changes_nothing(as_reviewer, reviewer, player):
    mara = carded_fighter(reviewer, owner=player)
    key = f"title-{submit(player, mara, Title(name='Belt', discipline='boxing', year=2020)).pk}"
    before = AuditEntry.objects.count(), player.notifications.count()
    page = as_reviewer.post(dossier(mara), {"item": key, f"choice-{key}": "world", "preview": "verify"})
    (effect,) = page.context["effects"]
    assert (effect.before.tier, effect.after.tier) == ("prospect", "world_champion")
    assert sum(effect.after.stats) - sum(effect.before.stats) == 4
    assert effect.stat_changes[0] in page.text
    assert (AuditEntry.objects.count(), player.notifications.count()) == before
    assert (mara.cards.get().tier, Title.objects.get().status) == ("prospect", "pending")


def test_rejecting_from_a_list_asks_for_the_reason(as_reviewer, reviewer):
    entry = submit(reviewer, create_profile(reviewer, "Mara Quill"), bout())
    page = as_reviewer.post(f"{ADMIN}/recordentry/", {"action": "review", "_selected_action": entry.pk})
    key = page.context["rows"][0].key
    form = {"shown": key, "item": key, "decide": "reject"}
    assert "Give a reason" in as_reviewer.post(f"{ADMIN}/queue/selection/", form).text
    as_reviewer.post(f"{ADMIN}/queue/selection/", form | {"reason": "No such event."})
    assert RecordEntry.objects.values_list("status", "reason").get() == ("rejected", "No such event.")


def test_a_merge_and_an_events_revocation_are_previewed_and_then_made(as_reviewer, reviewer):
    keep, duplicate = carded_fighter(reviewer), create_profile(reviewer, "Mara Quill")
    entry = verified_bouts(reviewer, duplicate, wins=7, event="Phantom & Co", year=2001)[0]
    chosen = {"action": "merge", "_selected_action": [keep.pk, duplicate.pk]}
    address = as_reviewer.post(f"{ADMIN}/profile/", chosen).url
    assert as_reviewer.get(address).context["effects"][0].after.tier == "contender"
    assert "No bouts on both records" in as_reviewer.get(address).text
    assert keep.cards.get().tier == "prospect"
    as_reviewer.post(address)
    assert keep.cards.get().tier == "contender"
    assert as_reviewer.get(dossier(duplicate)).url == dossier(keep)

    address = as_reviewer.post(
        f"{ADMIN}/recordentry/", {"action": "revoke_event", "_selected_action": entry.pk}
    ).url
    assert as_reviewer.get(address).context["effects"][0].after.record == "3–0–0"
    as_reviewer.post(address, {"reason": "Invented."})
    assert keep.cards.get().tier == "prospect"


@pytest.mark.slow
@pytest.mark.postgresql
def test_every_page_opens_in_queries_that_do_not_grow_and_only_for_reviewers(
    as_reviewer, reviewer, player, make_user
):
    def grow(number):
        person = carded_fighter(reviewer, f"Fighter {number}")
        carded_crew(reviewer, f"Crew {number}", cornered=[person])
        claim_profile(make_user(f"claimant{number}"), mara)
        submit(reviewer, person, bout(number + 50, "loss", opponent_name="Mara Quill"))
        submit(reviewer, mara, bout(number + 50, opponent_name=person.name), [link_evidence("example.org/a")])
        submit(reviewer, mara, block())
        submit(reviewer, mara, Title(name="Belt", discipline="boxing", year=2015))

    def queries():
        counts = {}
        for page in pages:
            with CaptureQueriesContext(connection) as captured:
                assert as_reviewer.get(page).status_code == 200, page
            counts[page] = len(captured)
        return counts

    mara = carded_fighter(reviewer)
    # A change to a profile has no list of its own. It is decided in the person's dossier.
    listed = [model for model in (Profile, *SUBMISSIONS) if model is not ProfileChange]
    lists = [f"{ADMIN}/{model._meta.model_name}/" for model in listed]
    pages = [
        *(page + ending for page in lists for ending in ("?q=a", "add/")),
        *(f"{ADMIN}/queue/?{query}" for query in ("", "held=pool&kind=entry&o=3", "kind=appeal&q=mara")),
        *(f"{dossier(mara)}?show={tab}" for tab in ("waiting", "verified")),
    ]
    grow(0)
    queries()  # Fills the cache of content types.
    few = queries()
    grow(1)
    grow(2)
    assert queries() == few
    as_reviewer.force_login(player)
    assert {as_reviewer.get(page).status_code for page in pages} == {302}


def test_a_decision_on_very_many_people_leaves_their_cards_to_the_worker(worker, reviewer, monkeypatch):
    people = [carded_fighter(reviewer, f"Fighter {number}", wins=9) for number in range(2)]
    entries = [entry for person in people for entry in submit_all(reviewer, person, [bout(20)])]
    monkeypatch.setattr(decisions, "BATCH_SIZE", 1)
    verify(reviewer, entries)
    worker.settle()
    revisions = Card.objects.exclude(profile=None).values_list("tier", "revision__cause")
    assert list(revisions) == [("contender", "bout_verified")] * 2


def test_a_dossier_shows_all_the_words_that_verifying_a_registration_would_publish(as_reviewer, player):
    words = {"native_name": "มารา", "nickname": "The Heron", "gym": "Quay Gym", "weight_class": "Under 57 kg"}
    page = as_reviewer.get(dossier(register(player, "Mara Quill", **words).profile)).text
    assert [text for text in words.values() if text not in page] == []


def test_the_admins_picker_tells_namesakes_apart(as_reviewer, reviewer):
    first, second = carded_fighter(reviewer, gym="North Gym"), create_profile(reviewer, "Mara Quill")
    assert f"{ADMIN}/queue/people/" in as_reviewer.get(f"{ADMIN}/recordentry/add/").text
    field = {"app_label": "registry", "model_name": "recordentry", "field_name": "opponent"}
    found = as_reviewer.get(f"{ADMIN}/queue/people/", field | {"term": "quill"}).json()["results"]
    assert [person["text"] for person in found] == [
        f"Mara Quill (3–0–0, Boxing, North Gym, no. {first.pk})",
        f"Mara Quill (0–0–0, no. {second.pk})",
    ]
