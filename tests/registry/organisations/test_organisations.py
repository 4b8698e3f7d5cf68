"""Registering, verifying and managing a gym or promoter."""

import pytest

from common.errors import Conflict, Forbidden, Refused
from operations.personal_data.deleting import delete_account
from registry.models import Profile
from registry.organisations import leaving, managing, reviewing
from registry.organisations.consenting import consent_by_key
from registry.organisations.matching import gym_names_alike
from registry.services import queue
from registry.services.profiles import update_profile
from registry.services.verifying import verify
from tests.support.news import told
from tests.support.organisations import carded_member, entered, review, verified_organisation


def test_an_organisation_is_found_only_once_it_is_verified(api, client, coach, reviewer):
    made = api(coach).post("/api/v1/organisations/", {"name": "Maré Alta", "kind": "promoter"})
    assert (made.status_code, made.json()["status"]) == (201, "pending")
    searches = ["/organisations/?name=mare", "/fighters/?search=mare", "/api/v1/organisations/?search=mare"]
    assert not any(" Alta" in client.get(path).text for path in searches)

    review(reviewer, coach.organisations.get())

    assert all(" Alta" in client.get(path).text for path in searches)
    assert api().get(f"/api/v1/organisations/{made.json()['id']}/").json()["private"] is None
    assert told(coach) == ["Maré Alta has been verified, and its page is public."]


def test_a_reviewer_verifies_nothing_of_a_gym_that_they_manage_even_after_dropping_its_people(
    administrator, reviewer
):
    gym = managing.create_organisation(administrator, "gym", name="Own Gym")
    assert not reviewing.waiting_for(administrator).exists()
    with pytest.raises(Forbidden, match="that they manage"):
        review(administrator, gym)

    place = carded_member(reviewer, gym)
    later = entered(gym, "Bea Flint").profile.blocks.get()
    with pytest.raises(Forbidden, match="own gym"):
        verify(administrator, [later])
    leaving.remove(administrator, place)
    with pytest.raises(Forbidden):
        update_profile(administrator, place.profile, nickname="Mine")


def test_what_changed_after_the_reviewer_looked_is_not_verified(coach, reviewer):
    gym = managing.create_organisation(coach, "gym", name="Harbour Gym")
    places = [consent_by_key(entered(gym, name).code) for name in ("Ada Stone", "Bea Flint")]
    version, seen = reviewing.version_of(gym), {c.place.pk: c.version for c in reviewing.candidates_of(gym)}

    update_profile(coach, places[1].profile, name="Somebody Famous")
    with pytest.raises(Conflict, match="Somebody Famous has changed"):
        reviewing.approve(reviewer, gym, version, seen)
    managing.update_organisation(coach, gym, name="A Famous Gym")
    with pytest.raises(Conflict, match="name or website has changed"):
        reviewing.approve(reviewer, gym, version, {})

    gym.refresh_from_db()
    assert (gym.status, Profile.objects.public().count()) == ("pending", 0)


def test_one_review_covers_only_those_who_consented_and_the_rest_are_in_no_queue(gym, reviewer):
    silent = entered(gym, "Bea Flint")
    carded_member(reviewer, gym)

    assert [person.name for person in Profile.objects.public()] == ["Ada Stone"]
    assert silent.profile.blocks.get().is_waiting
    assert not queue.queue_for(reviewer, Profile.objects.all()).exists()


def test_only_a_reviewer_renames_a_verified_organisation(gym, coach, reviewer):
    place = entered(gym)
    managing.update_organisation(coach, gym, town="Quayside")
    with pytest.raises(Refused, match="only a reviewer"):
        managing.update_organisation(coach, gym, name="Famous Gym")
    managing.update_organisation(reviewer, gym, name="Harbour Boxing")

    assert (gym.name, gym.town) == ("Harbour Boxing", "Quayside")
    place.profile.refresh_from_db()
    assert place.profile.gym == place.profile.blocks.get().attested_by == "Harbour Boxing"


def test_a_revoked_gym_sees_nothing_of_its_roster_until_a_reviewer_restores_it(api, gym, coach, reviewer):
    place = carded_member(reviewer, gym)
    paths = [f"/api/v1/organisations/{gym.pk}/roster/", f"/api/v1/profiles/{place.profile_id}/"]
    manager = api(coach)

    reviewing.turn_down(reviewer, gym, "It has shut.")
    managing.add_proof(coach, gym, "It has not.")
    assert [manager.get(path).status_code for path in paths] == [409, 404]
    assert api().get(f"/api/v1/cards/{place.profile.fighter_card_id}/").status_code == 200

    review(reviewer, gym)
    assert [manager.get(path).status_code for path in paths] == [200, 200]


def test_a_verified_organisation_keeps_a_manager_and_a_former_one_loses_sight_of_it(api, gym, coach, rival):
    place = entered(gym)
    with pytest.raises(Conflict, match="only manager"):
        managing.remove_manager(coach, gym, coach)

    managing.add_manager(coach, gym, rival)
    managing.remove_manager(rival, gym, coach)

    statuses = [api(user).get(f"/api/v1/profiles/{place.profile_id}/").status_code for user in (rival, coach)]
    assert statuses == [200, 404]


def test_deleting_a_managers_account_leaves_cards_alone_and_erases_an_unverified_roster(
    coach, reviewer, audit_problems
):
    kept = carded_member(reviewer, verified_organisation(reviewer, coach))
    waiting = managing.create_organisation(coach, "gym", name="Second Gym", statement="Ring me.")
    erased = entered(waiting, "Bea Flint")

    delete_account(coach)

    for row in (kept.profile, erased.profile, waiting):
        row.refresh_from_db()
    assert kept.profile.has_card
    assert (erased.profile.name, erased.profile.birth_date) == (
        f"Removed from a roster {erased.profile_id}",
        None,
    )
    assert (waiting.status, waiting.statement) == ("withdrawn", "")
    assert audit_problems() == []


@pytest.mark.parametrize(
    ("typed", "alike"),
    [("harbour boxing club", True), ("The Harbor Gym", True), ("Gym", False), ("Hilltop Gym", False)],
)
def test_gym_names_are_compared_without_the_words_that_every_gym_has(typed, alike):
    assert gym_names_alike(typed, "Harbour Gym") is alike
