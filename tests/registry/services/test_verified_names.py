"""The name over a verified record, and who can claim it. Everyone here is fictional."""

from datetime import date
from functools import partial

import pytest

from common.errors import Forbidden
from registry.models import Claim, RecordEntry
from registry.services.claims import claim_profile, register
from registry.services.profiles import set_photo, update_profile, withdraw_consent
from registry.services.rejecting import reject
from registry.services.submitting import submit, withdraw
from registry.services.verifying import verify
from tests.support.forms import form_with
from tests.support.photos import plain_photo
from tests.support.registry import bout, verified_bouts


@pytest.fixture
def registration(reviewer, player):
    claim = register(player, "Odile Varga", consents=True, birth_date=date(1990, 1, 2))
    verified_bouts(reviewer, claim.profile, wins=3)
    return claim


@pytest.mark.parametrize("rejected", [True, False])
@pytest.mark.parametrize(
    "change",
    [{"name": "Big Star"}, {"native_name": "Звезда"}, {"nickname": "Star"}, {"ring_names": ["Big Star"]}],
)
def test_a_name_over_verified_bouts_is_changed_only_by_a_reviewer(
    registration, reviewer, player, api, rejected, change
):
    if rejected:
        reject(reviewer, [registration], "No proof.")
    address = f"/api/v1/profiles/{registration.profile_id}/"
    reply = api(player).patch(address, change, format="json")
    assert (reply.status_code, reply.json().get("code")) == (400, "name_verified")
    assert api(player).patch(address, {"gym": "Quay Gym", "ring_names": []}, format="json").status_code == 200
    assert api(reviewer).patch(address, change, format="json").json().items() >= change.items()


def test_the_profile_page_keeps_a_name_over_verified_bouts_and_says_why(registration, player, client):
    client.force_login(player)
    assert "only a reviewer can change" in client.get("/my-card/profile/").text
    client.post("/my-card/profile/", {"name": "Big Star", "ring_names": "Star", "country": "HU"})
    profile = registration.profile
    profile.refresh_from_db()
    assert (profile.name, profile.ring_names.count(), profile.country) == ("Odile Varga", 0, "HU")


def test_a_registration_with_nothing_verified_is_renamed_freely_and_cannot_be_claimed(player, rival):
    profile = register(player, "Odile Vagra").profile
    update_profile(player, profile, name="Odile Varga")
    assert profile.name == "Odile Varga"
    with pytest.raises(Forbidden):
        claim_profile(rival, profile)


@pytest.mark.parametrize("state", ["waiting", "rejected", "rejected and given up"])
def test_the_real_person_claims_a_record_that_somebody_else_registered(
    registration, reviewer, player, rival, client, state
):
    profile = registration.profile
    invented = submit(player, profile, bout(9))
    if state != "waiting":
        reject(reviewer, [registration], "No proof.")
    if state == "rejected and given up":
        withdraw(player, registration)
    client.force_login(rival)
    assert f"/my-card/this-is-me/{profile.pk}/" in client.get(f"/fighters/{profile.pk}/").text
    assert (
        client.post(
            f"/my-card/this-is-me/{profile.pk}/", {"statement": "Ask my coach.", "birth_date": "1990-05-06"}
        ).status_code
        == 302
    )

    verify(reviewer, [Claim.objects.get(user=rival)])

    profile.refresh_from_db()
    assert (profile.owner, profile.registrant, profile.record) == (rival, None, "3–0–0")
    assert (profile.consent, profile.has_card, str(profile.birth_date)) == ("not_given", False, "1990-05-06")
    assert RecordEntry.objects.get(pk=invented.pk).status == "withdrawn"
    client.force_login(player)
    assert client.get("/my-card/").status_code == 200
    assert client.get("/my-card/profile/").status_code == 404


def test_a_reviewer_records_the_claim_to_a_record_that_its_registrant_hid(
    registration, reviewer, player, rival
):
    profile = registration.profile
    withdraw_consent(player, profile)
    with pytest.raises(Forbidden):
        claim_profile(rival, profile)
    verify(reviewer, [claim_profile(reviewer, profile, account=rival, consents=True)])
    profile.refresh_from_db()
    assert (profile.owner, profile.has_card) == (rival, True)


@pytest.mark.parametrize(
    "change",
    [
        partial(update_profile, name="Big Star"),
        partial(update_profile, nickname="Unseen"),
        partial(update_profile, ring_names=["Unseen"]),
        lambda user, profile: set_photo(user, profile, plain_photo()),
    ],
    ids=["name", "nickname", "ring name", "photo"],
)
def test_nothing_is_verified_after_a_change_that_the_reviewer_has_not_seen(reviewer, player, client, change):
    claim = register(player, "Odile Varga")
    dossier = f"/admin/registry/queue/{claim.profile_id}/change/"
    client.force_login(reviewer)
    decision = {"item": f"claim-{claim.pk}", "decide": "verify"}
    opened = form_with(client.get(dossier), "item")
    change(player, claim.profile)
    page = client.post(dossier, opened | decision)
    assert ("was changed while" in page.text, Claim.objects.get().status) == (True, "pending")
    client.post(dossier, form_with(page, "item") | decision)
    assert Claim.objects.get().status == "verified"
