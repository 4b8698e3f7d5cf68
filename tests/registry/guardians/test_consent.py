"""A guardian's consent: giving it, its review, and taking it back. Everyone here is fictional."""

import json
from datetime import timedelta
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from playwright.sync_api import expect

from common.errors import Conflict
from operations import consistency
from operations.personal_data.deleting import delete_account
from registry.guardians.links import invitation_path, receipt_path
from registry.models import Evidence, GuardianConsent, Profile
from registry.review.flags import flags_of
from registry.services.evidence import NewEvidence
from registry.services.guardians import MOST_WAITING, withdraw_guardian_consent
from registry.services.profiles import create_profile, set_identity_verified, set_photo
from registry.services.rejecting import reject, revoke
from registry.services.verifying import verify
from registry.tasks import mail_guardians
from tests.support.browser import PHONE
from tests.support.children import born_ago, guardian_consents, guardians_word
from tests.support.news import told
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter, verified_bouts

FORM = {"guardian_name": "Gail Young", "email": "gail@example.org", "agrees": "on"}


def shown(profile):
    """Give the statuses of a person's page, card and photo, as a stranger gets them."""
    card = f"/cards/{profile.fighter_card_id}/"
    paths = f"/fighters/{profile.pk}/", card, f"{card}photo.jpg"
    return [Client().get(path).status_code == 200 for path in paths]


def test_a_child_is_public_only_once_a_reviewer_verifies_the_guardians_consent(client, kit, reviewer):
    set_photo(reviewer, kit, plain_photo())
    assert shown(kit) == [False, False, False]
    assert any("until a parent or guardian consents" in text for text in told(kit.owner))

    receipt = client.post(invitation_path(kit), FORM, follow=True)
    assert "It counts once a reviewer has checked it" in receipt.text
    assert shown(kit) == [False, False, False]

    verify(reviewer, kit.guardian_consents.all())
    assert shown(kit) == [True, True, False]

    guardian_consents(reviewer, kit, allows_photo=True)
    assert shown(kit) == [True, True, True]
    assert [problem for part in consistency.all_checks() for problem in part.problems()] == []


def test_a_guardian_stops_the_photo_and_then_withdraws_with_no_account(client, kit, reviewer):
    set_photo(reviewer, kit, plain_photo())
    page = receipt_path(guardian_consents(reviewer, kit, allows_photo=True))

    assert "allows no photo" in client.post(page, {"no_photo": ""}, follow=True).text
    assert shown(kit) == [True, True, False]

    assert "It is withdrawn" in client.post(page, {"withdraw": ""}, follow=True).text
    assert shown(kit) == [False, False, False]
    assert not Profile.objects.get(pk=kit.pk).photo
    assert client.post(page, {"withdraw": ""}).status_code == 409


def test_any_accepted_guardian_can_withdraw_for_all_and_an_unchecked_one_only_their_own(kit, reviewer):
    first = guardian_consents(reviewer, kit)
    guardian_consents(reviewer, kit, guardian_name="Gil Young")

    withdraw_guardian_consent(guardians_word(kit, guardian_name="A Stranger"))
    assert shown(kit)[0]

    waiting = guardians_word(kit, guardian_name="Gil Young")
    withdraw_guardian_consent(first)
    assert not shown(kit)[0]
    assert GuardianConsent.objects.get(pk=waiting.pk).status == "withdrawn"


def test_a_rejected_or_revoked_consent_shows_nothing_and_the_guardian_reads_why(client, kit, reviewer):
    doubted, signed = guardians_word(kit), guardians_word(kit, [NewEvidence("https://example.org/note")])
    assert [len(flags) for flags in flags_of([doubted, signed]).values()] == [1, 0]
    reject(reviewer, [doubted], "Nobody answers.")
    revoke(reviewer, [guardian_consents(reviewer, kit)], "She rang to take it back.")

    assert shown(kit) == [False, False, False]
    assert "Nobody answers." in client.get(receipt_path(doubted)).text


def test_a_guardian_speaks_for_a_child_with_no_account_but_not_for_one_who_has_not_agreed(reviewer, kit):
    child = create_profile(reviewer, "Ola Small", birth_date=born_ago(9))
    set_identity_verified(reviewer, child)
    verified_bouts(reviewer, child, wins=3)
    Profile.objects.filter(pk=kit.pk).update(consent="not_given")

    guardian_consents(reviewer, child)
    guardian_consents(reviewer, kit)

    assert (child.has_card, kit.has_card) == (True, False)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"agrees": ""}, "Tick this"),
        ({"email": ""}, "so that a reviewer can check"),
        ({"email": "x"}, "valid"),
    ],
)
def test_the_guardians_form_says_what_is_missing(client, kit, change, error):
    reply = client.post(invitation_path(kit), FORM | change)

    assert error in reply.text
    assert "Gail Young" in reply.text
    assert not GuardianConsent.objects.exists()


def test_an_invitation_dies_when_it_is_altered_grows_old_or_the_profile_changes_hands(
    client, kit, reviewer, monkeypatch
):
    path, now = invitation_path(kit), signing.time.time()
    assert client.get(path).status_code == 200
    assert client.get(path[:-2] + "/").status_code == 404
    with monkeypatch.context() as later:
        later.setattr(signing.time, "time", lambda: now + timedelta(days=31).total_seconds())
        assert "Ask whoever sent it for a new one" in client.get(path).text

    revoke(reviewer, kit.claims.all(), "Not him.")
    assert client.get(path).status_code == 404


def test_no_guardian_consents_for_an_adult_and_a_link_cannot_flood_the_queue(kit, reviewer):
    with pytest.raises(Conflict, match="under 18"):
        guardians_word(create_profile(reviewer, "Mara Quill", birth_date=born_ago(30)))
    for _ in range(MOST_WAITING):
        guardians_word(kit)
    with pytest.raises(Conflict, match="already waiting"):
        guardians_word(kit)


def test_a_signed_note_goes_in_by_the_page_or_the_api(client, api, kit, player, reviewer):
    client.force_login(player)
    note = SimpleUploadedFile("note.pdf", b"%PDF-1.4")
    client.post("/my-card/guardian/", {"guardian_name": "Gail Young", "file": note})
    assert kit.guardian_consents.get().evidence.get().owner == player

    sent = api(player).post("/api/v1/guardian-consents/", {"guardian_name": "Gil Young"}).json()
    items = [{"submission": "guardian", "id": sent["id"]}]
    assert api(reviewer).post("/api/v1/review/verify/", {"items": items}, format="json").status_code == 200

    mine = api(player).get(f"/api/v1/profiles/{kit.pk}/").json()
    assert (mine["protection"], mine["cards"]) == ("guarded", [kit.fighter_card_id])
    assert "Your consent for Kit Young" in client.get(sent["link"]).text
    assert "May we show Kit Young?" in client.get(mine["guardian_link"]).text


def test_the_guardian_is_mailed_their_link_once_and_only_after_review(
    kit, reviewer, settings, mailoutbox, monkeypatch
):
    settings.SENDS_MAIL = True
    consent = guardians_word(kit)
    mail_guardians()
    verify(reviewer, [consent])
    with monkeypatch.context() as broken:
        broken.setattr("django.core.mail.EmailMessage.send", Mock(side_effect=ConnectionRefusedError))
        mail_guardians()
    assert mailoutbox == []

    mail_guardians()
    mail_guardians()

    [mail] = mailoutbox
    assert mail.to == ["gail@example.org"]
    assert receipt_path(consent) in mail.body


def test_a_childs_export_has_the_consent_and_deleting_the_account_erases_it(client, kit, player, reviewer):
    passport = NewEvidence(data=b"%PDF-passport", content_type="application/pdf")
    guardian_consents(reviewer, kit, evidence=[passport])
    opponent = carded_fighter(reviewer)
    verified_bouts(reviewer, opponent, wins=1, opponent=kit, location="Wharfside Hall")
    client.force_login(player)
    assert client.get(f"/my-card/files/evidence/{Evidence.objects.get().pk}/").status_code == 404

    with ZipFile(BytesIO(client.get("/account/export/").getvalue())) as archive:
        submissions = json.loads(archive.read("career.json"))["submissions"]
        assert not any(name.endswith(".pdf") for name in archive.namelist())
    assert [each["facts"]["Guardian"] for each in submissions if each["kind"] == "guardian"] == [
        "Gail Guardian"
    ]

    delete_account(player)
    assert (GuardianConsent.objects.count(), Evidence.objects.count()) == (0, 0)
    assert "Wharfside" not in Client().get(f"/fighters/{opponent.pk}/").text
    assert [problem for part in consistency.all_checks() for problem in part.problems()] == []


@pytest.mark.slow
def test_a_child_and_a_guardian_get_a_card_on_two_phones(live_server, visit, kit, reviewer):
    phone = visit(live_server.url, kit.owner.username, viewport=PHONE)
    phone.goto("/my-card/")
    phone.get_by_role("link", name="Ask them").click()
    link = phone.locator(".secret-address a").get_attribute("href")

    guardian = visit(live_server.url, viewport=PHONE)
    guardian.goto(link[link.index("/guardian/") :])
    guardian.get_by_label("Guardian's full name").fill("Gail Young")
    guardian.get_by_label("Guardian's phone number").fill("0113 496 0000")
    guardian.get_by_label("I am this child's parent").check()
    guardian.get_by_role("button", name="Give my consent").click()
    expect(guardian.get_by_text("It counts once a reviewer has checked it")).to_be_visible()

    phone.reload()
    expect(phone.get_by_text("Ask another guardian")).to_be_visible()
    expect(phone.get_by_text("Show them this code")).to_be_hidden()
    assert "already sent their consent" in Client().get(link).text

    desk = visit(live_server.url, "reviewer")
    desk.goto("/admin/registry/queue/")
    desk.get_by_role("link", name="Kit Young").click()
    expect(desk.get_by_text("0113 496 0000")).to_be_visible()
    desk.get_by_role("checkbox").check()
    desk.get_by_role("button", name="Verify").click()

    phone.goto("/my-card/")
    expect(phone.locator(".my-cards")).to_contain_text("Prospect")
    guardian.reload()
    guardian.get_by_role("link", name="See the public page").click()
    expect(guardian.get_by_role("heading", name="Kit Young")).to_be_visible()
