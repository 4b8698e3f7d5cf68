"""A new photo, name or gym on a published profile waits for review, while the old one shows."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from common.errors import Conflict
from operations.personal_data.deleting import delete_account
from registry.card_art.photo_urls import portrait
from registry.models import ProfileChange
from registry.services.profiles import give_consent, set_photo, update_profile, withdraw_consent
from registry.services.rejecting import reject, revoke
from registry.services.submitting import withdraw
from registry.services.verifying import verify
from tests.support.forms import form_with
from tests.support.news import told
from tests.support.organisations import verified_organisation
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter
from tests.support.tables import every_table

NEW = {
    "name": "New Name",
    "native_name": "Новое",
    "nickname": "Newnick",
    "gym": "New Gym",
    "ring_names": ["Newring"],
}


@pytest.fixture
def mara(reviewer, player, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return carded_fighter(reviewer, owner=player, nickname="Oldnick", gym="Old Gym")


def public(profile):
    paths = ["/fighters/", f"/fighters/{profile.pk}/", f"/cards/fighter-{profile.pk}/"]
    text = "".join(Client().get(prefix + path).text for prefix in ("", "/api/v1") for path in paths)
    return re.sub(r"hx-headers='.*'|name=.csrfmiddlewaretoken.*?>", "", text)


def public_photo(profile):
    return Client().get(portrait(profile.cards.get())).getvalue()


def waiting():
    return list(ProfileChange.objects.waiting())


def test_a_program_reads_back_what_it_sent_while_the_public_sees_the_old_until_it_is_verified(
    mara, player, reviewer, api
):
    address, before = f"/api/v1/profiles/{mara.pk}/", public(mara)

    reply = api(player).patch(address, NEW).json()

    assert ({field: reply[field] for field in NEW}, reply["in_review"]) == (NEW, sorted(NEW))
    assert public(mara) == before
    [change] = waiting()
    api(player).patch(address, NEW | {"country": "FR"})
    assert (waiting(), "France" in public(mara)) == ([change], True)

    verdict = api(reviewer).post(
        "/api/v1/review/verify/", {"items": [{"submission": "change", "id": change.pk}]}
    )
    assert verdict.status_code == 200
    assert [text for text in ("New Name", "Новое", "Newnick", "New Gym") if text not in public(mara)] == []
    assert "Old" not in public(mara)
    assert (mara.cards.get().name, str(mara.ring_names.get())) == ("New Name", "Newring")
    assert told(player)[0] == "The change to your profile was verified."
    with pytest.raises(Conflict, match="cannot be revoked"):
        revoke(reviewer, [change], "No.")


def test_the_form_shows_what_waits_and_typing_the_old_value_takes_it_back(mara, player, reviewer, client):
    def save(**changes):
        values = form_with(client.get("/my-card/profile/"), "gym")
        return client.post("/my-card/profile/", values | changes, follow=True)

    client.force_login(player)
    assert "waiting for review" in save(gym="New Gym").text
    [first] = waiting()
    save(nickname="Newnick")
    assert waiting()[0].details == {"gym": "New Gym", "nickname": "Newnick"}
    with pytest.raises(Conflict, match="superseded"):
        verify(reviewer, [first])
    desk = Client()
    desk.force_login(reviewer)
    assert all(
        text in desk.get(f"/admin/registry/queue/{mara.pk}/change/").text for text in ("Old Gym", "New Gym")
    )

    save(gym="Old Gym", nickname="")

    assert (waiting(), "Oldnick" in public(mara)) == ([], False)


def test_a_new_photo_waits_and_only_its_sender_and_reviewers_see_it(mara, player, reviewer, api):
    set_photo(reviewer, mara, plain_photo("red"))
    old, address = public_photo(mara), f"/api/v1/profiles/{mara.pk}/photo/"

    reply = api(player).put(
        address, {"file": SimpleUploadedFile("a.png", plain_photo("blue"))}, format="multipart"
    )

    assert reply.json()["in_review"] == ["photo"]
    new = api(player).get(address).getvalue()
    assert public_photo(mara) == old != new
    verify(reviewer, waiting())
    assert public_photo(mara) == new


@pytest.mark.parametrize(
    "end",
    [
        lambda mara, player, reviewer: reject(reviewer, waiting(), "Not you."),
        lambda mara, player, reviewer: withdraw(player, waiting()[0]),
        lambda mara, player, reviewer: set_photo(player, mara, None),
        lambda mara, player, reviewer: withdraw_consent(player, mara),
    ],
    ids=["rejected", "taken back", "deleted", "consent withdrawn"],
)
def test_a_photo_that_stops_waiting_is_deleted(
    mara, player, reviewer, end, tmp_path, django_capture_on_commit_callbacks
):
    set_photo(player, mara, plain_photo())
    assert len(list(tmp_path.rglob("*.jpg"))) == 1

    with django_capture_on_commit_callbacks(execute=True):
        end(mara, player, reviewer)

    assert (waiting(), list(tmp_path.rglob("*.jpg"))) == ([], [])


def test_withdrawing_consent_for_a_moment_is_no_way_round_review(mara, player):
    withdraw_consent(player, mara)
    update_profile(player, mara, nickname="Newnick")
    give_consent(player, mara)

    assert ("Oldnick" in public(mara), "Newnick" in public(mara)) == (True, False)


def test_a_reviewers_change_is_at_once_unless_the_profile_is_their_own(mara, reviewer, administrator):
    own = carded_fighter(administrator, "Rae Viewer", owner=reviewer)

    for profile in (mara, own):
        update_profile(reviewer, profile, gym="New Gym")

    assert (mara.gym, [change.profile for change in waiting()]) == ("New Gym", [own])


def test_deleting_the_account_deletes_what_waited(mara, player):
    update_profile(player, mara, nickname="Newnick")

    delete_account(player)

    assert "Newnick" not in str(every_table())


def test_a_gyms_manager_waits_like_anybody_else(reviewer, player, api, client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    gym, fighter = verified_organisation(reviewer, player, "Old Gym"), carded_fighter(reviewer)
    place = gym.memberships.create(
        profile=fighter, status="joined", made_profile=True, confirmed_at=timezone.now()
    )
    before = public(fighter)

    assert api(player).patch(f"/api/v1/profiles/{fighter.pk}/", {"nickname": "Newnick"}).status_code == 200
    set_photo(player, fighter, plain_photo())

    assert (public(fighter), len(waiting())) == (before, 2)
    client.force_login(player)
    assert "waiting for review" in client.get(reverse("registry:roster_person", args=[gym.pk, place.pk])).text
