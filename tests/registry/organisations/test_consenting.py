"""Consent by QR code or signed form, and what a person with no account can do afterwards."""

import pytest

from common.errors import Conflict, NotFound, Refused
from registry.models import Evidence, GuardianConsent
from registry.organisations import consenting, leaving, reviewing
from registry.organisations.flags import candidate_flags
from registry.organisations.stages import roster_of
from registry.services.evidence import NewEvidence
from registry.services.verifying import verify
from tests.support.children import born_ago
from tests.support.news import told
from tests.support.organisations import carded_member, entered, review

SCAN = NewEvidence(data=b"%PDF-signed", content_type="application/pdf")


def stages(gym):
    return [line.stage for line in roster_of(gym)]


def test_consenting_by_phone_gives_a_private_link_and_publishes_nothing_before_review(client, gym, reviewer):
    place = entered(gym, birth_date=None)
    code = f"/consent/{place.code}/"
    assert "The gym gives the record as <b>3–0–0</b>" in client.get(code).text
    assert "This field is required" in client.post(code, {"agrees": "on"}).text

    own = client.post(code, {"agrees": "on", "birth_date": "1990-01-02"})["Location"]

    assert own != code
    assert own not in client.get(code).text
    assert (stages(gym), client.get(f"/fighters/{place.profile_id}/").status_code) == (["in_review"], 404)
    review(reviewer, gym)
    assert stages(gym) == ["has_card"]
    assert "See the card" in client.get(own).text


def test_a_consent_from_the_managers_own_phone_is_flagged(gym, coach):
    consenting.consent_by_key(entered(gym).code, coach)
    consenting.consent_by_key(entered(gym, "Bea Flint").code)

    flags = candidate_flags(reviewing.candidates_of(gym))

    assert [[flag.code for flag in each] for each in flags] == [["doubtful_consent"], []]


def test_one_scan_covers_all_who_signed_and_a_reviewer_can_send_one_back(gym, coach, reviewer):
    ada, bea = entered(gym), entered(gym, "Bea Flint")

    consenting.record_signed_form(coach, gym, [ada.pk, bea.pk], SCAN)
    reviewing.send_back(reviewer, gym, [bea.pk], "Her line is blank.")
    review(reviewer, gym)

    assert Evidence.objects.count() == 1
    assert [(line.stage, line.place.reason) for line in roster_of(gym)] == [
        ("has_card", ""),
        ("needs_consent", "Her line is blank."),
    ]
    with pytest.raises(Conflict, match="given already"):
        consenting.record_signed_form(coach, gym, [ada.pk, bea.pk], SCAN)


def test_a_childs_card_needs_their_guardian_and_stays_off_the_gyms_page(api, client, gym, coach, reviewer):
    place = entered(gym, "Kit Young", birth_date=born_ago(12))
    with pytest.raises(Refused, match="parent or guardian"):
        consenting.consent_by_key(place.code)
    with pytest.raises(Refused, match="parent or guardian"):
        consenting.record_signed_form(coach, gym, [place.pk], SCAN)

    guardian = {"guardian_name": "Gail Young", "phone": "555 0100", "agrees": "on"}
    assert client.post(f"/consent/{place.code}/", guardian).status_code == 302
    review(reviewer, gym)

    assert (stages(gym), GuardianConsent.objects.get().status) == (["has_card"], "verified")
    assert "Kit Young" not in client.get(gym.get_absolute_url()).text
    assert api().get(f"/api/v1/organisations/{gym.pk}/people/").json()["count"] == 0
    assert "Harbour Gym" not in client.get(f"/fighters/{place.profile_id}/").text


def test_somebody_who_gives_a_childs_birth_date_cannot_consent_alone_and_is_then_known_as_a_child(
    client, gym
):
    place = entered(gym, birth_date=None)

    page = client.post(f"/consent/{place.code}/", {"agrees": "on", "birth_date": born_ago(15)}, follow=True)

    place.refresh_from_db()
    assert (place.consented_at, place.profile.needs_guardian) == (None, True)
    assert "I am their parent or guardian" in page.text


def test_a_person_can_leave_and_later_withdraw_by_a_key_that_the_gym_never_had(
    client, gym, coach, reviewer, audit_problems
):
    place = carded_member(reviewer, gym)
    card = f"/cards/{place.profile.fighter_card_id}/"

    client.post(f"/consent/{place.own_key}/", {"leave": ""})
    assert (stages(gym), client.get(card).status_code) == ([], 200)
    assert told(coach, "left") == ["Somebody has left the roster of Harbour Gym."]
    with pytest.raises(NotFound):
        consenting.withdraw_by_key(place.code)

    client.post(f"/consent/{place.own_key}/", {"withdraw": ""})
    assert client.get(card).status_code == 410
    assert audit_problems() == []


def test_the_code_on_a_signed_form_still_withdraws_after_the_gym_drops_its_person(gym, coach, reviewer):
    place = entered(gym)
    consenting.record_signed_form(coach, gym, [place.pk], SCAN)
    review(reviewer, gym)
    leaving.remove(coach, place)

    consenting.withdraw_by_key(place.code)

    place.profile.refresh_from_db()
    assert (place.profile.consent, place.profile.listed) == ("withdrawn", False)


def test_saying_no_erases_what_the_gym_sent(client, gym, uploads, django_capture_on_commit_callbacks):
    place = entered(gym, photo=b"a prepared photo")
    assert len(uploads()) == 1

    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/consent/{place.code}/", {"leave": ""})

    place.profile.refresh_from_db()
    assert (uploads(), "Ada" in place.profile.search_text.title()) == ([], False)
    assert client.get(f"/consent/{place.code}/").status_code == 404


def test_taking_a_profile_over_needs_a_reviewer_and_then_ends_the_keys(api, gym, player, reviewer):
    place = carded_member(reviewer, gym)

    claim = consenting.take_over(player, place.own_key, "My coach knows me.")
    assert api(player).get(f"/api/v1/profiles/{place.profile_id}/").status_code == 404
    verify(reviewer, [claim])

    assert api().post(f"/api/v1/consents/{place.code}/withdraw/").json()["code"] == "has_account"
    assert stages(gym) == ["has_card"]
    assert api(player).delete(f"/api/v1/profiles/{place.profile_id}/consent/").status_code == 204
    assert stages(gym) == []


def test_guessing_at_keys_is_rate_limited(client, settings, db):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"roster_links": (0, 0)}

    assert [client.get(path).status_code for path in ("/consent/abc/", "/api/v1/consents/abc/")] == [429, 429]
