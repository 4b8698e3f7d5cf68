"""Who gets onto a roster, and what that lets the gym's managers do."""

from datetime import date

import pytest

from common.errors import Conflict, Forbidden, Refused
from registry.imports.tasks import work_on_import
from registry.models import Profile, RecordEntry
from registry.organisations import consenting, leaving, managing, rosters
from registry.organisations.matching import gyms_typed_by, people_who_typed
from registry.services.claims import claimable
from registry.services.merging import merge
from registry.services.profiles import create_profile, set_photo, update_profile, withdraw_consent
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.templatetags.organisation_parts import initial
from tests.support.children import born_ago, guardian_consents
from tests.support.news import told
from tests.support.organisations import carded_member, entered, review, verified_organisation
from tests.support.registry import bout, carded_fighter, verified_bouts


@pytest.fixture
def mara(reviewer, player):
    return carded_fighter(reviewer, owner=player, birth_date=date(1983, 7, 19), gym="Harbour Boxing Club")


def test_a_name_that_may_have_a_profile_is_asked_about_and_never_guessed(api, gym, coach, mara):
    roster, manager = f"/api/v1/organisations/{gym.pk}/roster/", api(coach)

    for name in ("Quill, Mara", "Marah Quil"):
        asked = manager.post(roster, {"name": name})
        assert (asked.status_code, asked.json()["code"]) == (409, "possible_match")
        assert asked.json()["fields"]["profile"][0].startswith(f"{mara.pk}: Mara Quill · 3–0–0")

    assert manager.post(roster, {"name": "Mara Quill", "is_new": True}).json()["profile"] != mara.pk
    assert manager.post(roster, {"name": "mara quill"}).json()["code"] == "on_roster"


def test_an_invitation_gives_the_gym_nothing_until_the_owner_accepts(api, gym, coach, player, mara):
    place = entered(gym, same_as=mara, nickname="Theirs")
    manager, line = api(coach), f"/api/v1/organisations/{gym.pk}/roster/{place.pk}/"

    assert [manager.get(line).json()[key] for key in ("stage", "details", "consent_link")] == [
        "invited",
        None,
        "",
    ]
    assert manager.get(f"/api/v1/profiles/{mara.pk}/").status_code == 404
    with pytest.raises(Forbidden):
        submit(coach, mara, bout(9))
    with pytest.raises(Conflict, match="for them to agree"):
        rosters.admit(coach, place)
    for use in (consenting.consent_by_key, consenting.withdraw_by_key):
        with pytest.raises(Forbidden, match="belongs to an account"):
            use(place.code)
    assert told(player, "invites") == ["Harbour Gym invites you to join its roster."]

    rosters.accept(player, place)

    details = manager.get(line).json()["details"]
    assert (details["birth_date"], details["nickname"]) == ("1983-07-19", "")
    assert submit(coach, mara, bout(9)).is_waiting
    for change in (lambda: update_profile(coach, mara, nickname="X"), lambda: set_photo(coach, mara, None)):
        with pytest.raises(Forbidden):
            change()


def test_a_profile_with_no_account_joins_only_when_a_reviewer_confirms_its_consent(api, gym, coach, reviewer):
    known = create_profile(reviewer, "Noor Vale", nickname="Valley")
    verified_bouts(reviewer, known, wins=3)
    place = entered(gym, same_as=known, nickname="Theirs", weight_class="Light")

    consenting.consent_by_key(place.code)
    with pytest.raises(Forbidden, match="only an invitation"):
        consenting.withdraw_by_key(place.code)
    assert api(coach).get(f"/api/v1/profiles/{known.pk}/").status_code == 404
    review(reviewer, gym)

    known.refresh_from_db()
    assert (known.nickname, known.weight_class, known.gym) == ("Valley", "Light", "Harbour Gym")
    assert (known.record, known.has_card) == ("3–0–0", True)


def test_an_unverified_gyms_invitation_reaches_nobody(api, coach, player, reviewer, mara):
    gym = managing.create_organisation(coach, "gym", name="Harbour Gym")
    place = entered(gym, same_as=mara)

    assert (told(player, "invites"), api(player).get("/api/v1/memberships/").json()["count"]) == ([], 0)
    with pytest.raises(Conflict, match="no invitation from a verified gym"):
        rosters.accept(player, place)
    review(reviewer, gym)
    assert len(told(player, "invites")) == 1


def test_typed_gym_names_are_offered_both_ways_but_never_a_childs_or_a_hidden_profiles(gym, reviewer, mara):
    child = carded_fighter(reviewer, "Kit Young", birth_date=born_ago(12), gym="Harbour Gym")
    guardian_consents(reviewer, child)
    hidden = create_profile(reviewer, "Not Public", gym="Harbour Gym")

    assert (list(people_who_typed(gym)), gyms_typed_by(mara)) == ([mara], [gym])
    assert not gym.memberships.exists()
    for profile in (child, hidden):
        with pytest.raises(Refused, match="no such public profile"):
            entered(gym, same_as=profile)


def test_joining_one_gym_leaves_the_other(client, gym, coach, make_user, player, reviewer, mara):
    other = verified_organisation(reviewer, make_user("hilltop"), "Hilltop Gym")
    rosters.admit(coach, rosters.ask_to_join(player, gym))
    assert "Mara Quill" in client.get(gym.get_absolute_url()).text

    rosters.accept(player, entered(other, same_as=mara))

    assert [place.gym for place in mara.memberships.open()] == [other]
    assert "Mara Quill" not in client.get(gym.get_absolute_url()).text
    assert other.get_absolute_url() in client.get(f"/fighters/{mara.pk}/").text
    assert told(coach, "left") == ["Somebody has left the roster of Harbour Gym."]


def test_a_manager_submits_imports_and_follows_a_record(api, client, gym, coach, reviewer):
    place = carded_member(reviewer, gym)
    client.force_login(coach)
    fight = {"date": "2023", "result": "win", "discipline": "boxing", "bout_class": "pro", "kind": "contest"}
    sheet = {"fighter": str(place.profile_id), "text": "Date,Opponent,Result\n2024-03-04,Ivo Marsh,Win\n"}

    page = client.post(f"/my-card/add/entry/?for={place.pk}", fight, follow=True)
    job = api(coach).post("/api/v1/imports/", sheet).json()["id"]
    work_on_import(job)
    api(coach).post(f"/api/v1/imports/{job}/confirm/")
    work_on_import(job)

    assert page.request["PATH_INFO"] == f"/organisations/{gym.pk}/roster/{place.pk}/"
    assert api(coach).get(f"/api/v1/organisations/{gym.pk}/roster/{place.pk}/").json()["waiting"] == 2
    verify(reviewer, RecordEntry.objects.waiting().filter(fighter=place.profile))
    assert "5–0–0" in client.get(f"/organisations/{gym.pk}/manage/").text
    assert len(told(coach, "has decided")) == 1


def test_a_manager_cannot_speak_for_somebody_on_the_roster(gym, coach, reviewer):
    profile = carded_member(reviewer, gym).profile

    with pytest.raises(Forbidden):
        withdraw_consent(coach, profile)


def test_a_managers_change_to_a_card_waits_for_review(client, gym, coach, reviewer):
    place = carded_member(reviewer, gym)
    client.force_login(coach)

    sent = {"name": "Somebody Famous", "birth_date": place.profile.birth_date}
    page = client.post(f"/organisations/{gym.pk}/roster/{place.pk}/edit/", sent, follow=True)

    assert "A new name or gym is waiting for review" in page.text
    assert place.profile.changes.waiting().get().details == {"name": "Somebody Famous"}
    assert "Somebody Famous" not in client.get(f"/fighters/{place.profile_id}/").text


def test_nobody_can_search_a_roster_by_way_of_claiming(gym):
    entered(gym)

    assert not claimable().exists()


def test_removing_somebody_erases_them_only_if_nothing_was_verified(gym, coach, reviewer, audit_problems):
    places = [carded_member(reviewer, gym), entered(gym, "Bea Flint")]

    for place in places:
        leaving.remove(coach, place)

    carded, unasked = Profile.objects.order_by("pk")
    assert (carded.name, carded.gym, carded.has_card) == ("Ada Stone", "", True)
    assert ("Bea" in unasked.name, unasked.birth_date, unasked.blocks.get().status) == (
        False,
        None,
        "withdrawn",
    )
    assert audit_problems() == []


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_a_merge_never_hands_a_gym_somebodys_account(api, gym, coach, reviewer, mara, is_reviewed):
    place = carded_member(reviewer, gym, "Mara Quil") if is_reviewed else entered(gym, "Mara Quil")

    merge(reviewer, mara, place.profile)

    place.refresh_from_db()
    assert (place.profile, place.status) == (mara, "invited")
    assert api(coach).get(f"/api/v1/profiles/{mara.pk}/").status_code == 404


def test_a_confirmed_place_follows_a_merge_with_a_profile_that_has_no_account(gym, reviewer):
    place, imported = carded_member(reviewer, gym), create_profile(reviewer, "A. Stone")

    merge(reviewer, imported, place.profile)

    assert consenting.place_with_key(place.own_key).profile == imported
    assert gym.memberships.settled().get().profile == imported


def test_a_long_roster_takes_no_more_queries_than_a_short_one(
    client, gym, coach, django_assert_max_num_queries
):
    for number in range(15):
        entered(gym, f"Person {number}")
    client.force_login(coach)

    with django_assert_max_num_queries(14):
        assert "Person 14" in client.get(f"/organisations/{gym.pk}/manage/").text


def test_a_name_with_no_photo_is_shown_by_its_first_letter_or_in_thai_its_first_consonant():
    assert [initial(name) for name in ("Mara Quill", "เพชรดำ", "สมชาย")] == ["M", "พ", "ส"]
