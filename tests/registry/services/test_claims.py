"""Claiming and registering a profile. Everyone here is fictional."""

import pytest

from common.errors import Conflict, Forbidden
from common.models import AuditEntry
from registry.models import Claim, Profile, RecordEntry
from registry.services.claims import claim_profile, register
from registry.services.profiles import create_profile, give_consent, update_profile
from registry.services.rejecting import reject, revoke
from registry.services.submitting import submit, withdraw
from registry.services.verifying import verify
from tests.registry.services.stored import fresh
from tests.support.registry import bout, verified_bouts


def test_a_claim_grants_nothing_and_rival_claims_show_together(reviewer, player, rival, client):
    profile = create_profile(reviewer, "Mara Quill")
    verified_bouts(reviewer, profile, wins=3)
    true, false = claim_profile(player, profile, consents=True), claim_profile(rival, profile, consents=True)
    for attempt in (
        lambda: update_profile(player, profile, gym="Mine"),
        lambda: give_consent(player, profile),
        lambda: submit(player, profile, bout(9)),
    ):
        with pytest.raises(Forbidden):
            attempt()
    assert not profile.cards.exists()
    client.force_login(reviewer)
    rows = client.get(f"/admin/registry/queue/{profile.pk}/change/").context["rows"]
    assert [(row.item, row.flags[0].code) for row in rows] == [(true, "rival_claim"), (false, "rival_claim")]
    with pytest.raises(Conflict):
        verify(reviewer, [true, false])

    verify(reviewer, [true])
    assert (fresh(profile).owner, fresh(false).status) == (player, "rejected")
    assert profile.cards.get().published


def test_revoking_a_claim_restores_the_profile(reviewer, player, rival):
    profile = create_profile(reviewer, "Mara Quill", gym="Harbour Gym", country="PT", ring_names=["Quilly"])
    verified_bouts(reviewer, profile, wins=3)
    before = Profile.objects.values().get()
    impostor = claim_profile(rival, profile, consents=True)
    verify(reviewer, [impostor])
    update_profile(rival, profile, gym="Fraud Gym", nickname="Not Her", country="FR", ring_names=["Other"])
    invented = submit(rival, profile, bout(9))

    revoke(reviewer, [impostor], "This is not Mara Quill.")

    assert Profile.objects.values().get() == before
    assert [str(name) for name in profile.ring_names.all()] == ["Quilly"]
    assert (profile.cards.get().published, fresh(invented).status) == (False, "withdrawn")
    verify(reviewer, [claim_profile(player, profile)])
    assert list(
        AuditEntry.objects.filter(subject_type="registry.claim")
        .values_list("action", flat=True)
        .order_by("pk")
    ) == [*("claim.submitted", "claim.verified", "claim.revoked", "claim.submitted", "claim.verified")]


def test_an_account_has_one_profile_and_can_give_up_a_registration(reviewer, player):
    claim = register(player, "Mara Quill", consents=True)
    with pytest.raises(Conflict, match="already has a profile"):
        register(player, "Mara Quill")
    submit(player, claim.profile, bout())
    reject(reviewer, [claim], "You already have an imported record.")
    withdraw(player, claim)
    assert not RecordEntry.objects.waiting().exists()
    claim_profile(player, create_profile(reviewer, "Mara Quill"))
    assert Claim.objects.waiting().count() == 1
