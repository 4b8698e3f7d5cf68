"""Following fighters and gyms, and what the feed then tells."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from binders.following import follows
from binders.following.feed import Feed
from moderation.models import Action
from moderation.services.measures import take_measure
from moderation.subjects.profiles import ProfileSubject
from registry.organisations.managing import create_organisation
from registry.services.merging import merge
from registry.services.profiles import create_profile, give_consent, update_profile, withdraw_consent
from registry.services.rejecting import revoke
from registry.services.submitting import submit
from registry.shows.reviewing import approve
from tests.support.children import born_ago, guardian_consents
from tests.support.organisations import carded_member, entered, verified_organisation
from tests.support.registry import bout, carded_fighter, consenting_person, days_ago, verified_bouts
from tests.support.shows import Promoting


@pytest.fixture
def fan(api, player):
    return api(player)


@pytest.fixture
def mara(reviewer, fan):
    """The player follows her."""
    profile = consenting_person(reviewer, "Mara Quill")
    assert fan.post(f"/api/v1/fighters/{profile.pk}/follow/").status_code == 204
    return profile


@pytest.fixture
def promoting(reviewer, rival):
    return Promoting(rival, verified_organisation(reviewer, rival, "Quay Nights", "promoter"))


def rows(fan, path):
    return fan.get(f"/api/v1/{path}").json()["results"]


def told(fan):
    return [
        (each["fighter_name"], *(each["bout"][key] for key in ("result", "opponent_name")))
        if each["kind"] == "result"
        else (each["fighter_name"], each["rise"]["after"])
        for each in rows(fan, "feed/")
    ]


def billed(fan):
    return [
        (each["show"]["name"], each["bout"]["red"]["name"], each["bout"]["blue"]["name"])
        for each in rows(fan, "feed/upcoming/")
    ]


def test_the_feed_has_verified_contests_by_the_day_of_the_fight_and_rises(
    reviewer, mara, fan, client, player
):
    verified_bouts(reviewer, mara, wins=1, opponent_name="Newest", **days_ago(2))
    verified_bouts(reviewer, mara, losses=1, opponent_name="Oldest", year=2001)
    verified_bouts(reviewer, create_profile(reviewer, "Ivo Marsh"), wins=1, opponent=mara, year=2010)
    verified_bouts(reviewer, mara, wins=1, opponent_name="Sparring", kind="exhibition")
    verified_bouts(reviewer, mara, wins=1, opponent_name="Next month", **days_ago(-30))
    submit(reviewer, mara, bout(opponent_name="Unchecked"))
    carded_fighter(reviewer, "Not Followed")

    assert told(fan) == [
        ("Mara Quill", "prospect"),
        ("Mara Quill", "win", "Newest"),
        ("Mara Quill", "loss", "Ivo Marsh"),
        ("Mara Quill", "loss", "Oldest"),
    ]
    client.force_login(player)
    assert all("Newest" in client.get(page).text for page in ("/feed/", "/"))


def test_a_bout_between_two_who_are_followed_is_told_once_until_it_is_revoked(reviewer, mara, fan, player):
    ivo = consenting_person(reviewer, "Ivo Marsh")
    follows.follow(player, ivo)
    entries = verified_bouts(reviewer, mara, losses=1, opponent=ivo)

    assert told(fan) == [("Ivo Marsh", "win", "Mara Quill")]
    revoke(reviewer, entries, "It never happened.")
    assert told(fan) == []


def test_a_short_feed_still_has_the_latest_results_of_many_people(reviewer, player):
    for year in (2003, 2007, 2001, 2009, 2005):
        person = consenting_person(reviewer, f"Fighter {year}")
        verified_bouts(reviewer, person, wins=1, year=year)
        follows.follow(player, person)

    assert [story.day.year for story in Feed(player).stories(2)] == [2009, 2007]


def test_an_old_career_that_is_verified_in_steps_is_told_as_one_rise(reviewer, mara, fan):
    verified_bouts(reviewer, mara, wins=3)
    verified_bouts(reviewer, mara, wins=7)

    assert [story for story in told(fan) if len(story) == 2] == [("Mara Quill", "contender")]


def test_a_bill_shows_until_its_results_are_in(reviewer, mara, fan, promoting):
    verified_bouts(reviewer, mara, wins=1)
    later, tonight = promoting.show("Later", days=20), promoting.show("Tonight", days=0)
    promoting.bill(later, "Old Plan,Mara Quill")
    promoting.bill(later, "Bryn Dole,Mara Quill", "Some One,Some Other")
    promoting.bill(tonight, "Mara Quill,Ash Corran")
    promoting.draft(promoting.show("Draft", days=5), "Mara Quill,Cass Eyre", kind="bill", headings="Red,Blue")

    assert billed(fan) == [("Tonight", "Mara Quill", "Ash Corran"), ("Later", "Bryn Dole", "Mara Quill")]
    assert [each["show"]["name"] for each in rows(fan, f"feed/upcoming/?show={later.pk}")] == ["Later"]
    approve(reviewer, promoting.results(tonight, "Mara Quill,Ash Corran,Red"))
    assert billed(fan) == [("Later", "Bryn Dole", "Mara Quill")]
    assert rows(fan, "feed/")[0]["bout"]["show"] == tonight.pk


def test_a_bill_never_names_an_opponent_who_is_a_child_or_has_withdrawn(reviewer, mara, fan, promoting):
    verified_bouts(reviewer, mara, wins=1)
    kit, wren = (carded_fighter(reviewer, name) for name in ("Kit Young", "Wren Halloway"))
    for days, opponent in enumerate((kit, wren), 1):
        promoting.bill(promoting.show(f"Night {days}", days), f"Mara Quill,{opponent.name}")
    assert len(billed(fan)) == 2

    update_profile(reviewer, kit, birth_date=born_ago(16))
    guardian_consents(reviewer, kit)
    assert billed(fan) == [("Night 2", "Mara Quill", "Wren Halloway")]
    withdraw_consent(reviewer, wren)
    assert billed(fan) == []


def test_a_gym_brings_the_adults_who_are_settled_on_its_roster(reviewer, rival, fan):
    gym = verified_organisation(reviewer, rival)
    ada, kit = (carded_member(reviewer, gym, name).profile for name in ("Ada Stone", "Kit Young"))
    update_profile(reviewer, kit, birth_date=born_ago(12))
    guardian_consents(reviewer, kit)
    verified_bouts(reviewer, kit, wins=1)
    entered(gym, same_as=carded_fighter(reviewer, "Only Invited"))
    verified_bouts(reviewer, ada, wins=1, opponent_name="Ivo Marsh")

    assert fan.post(f"/api/v1/organisations/{gym.pk}/follow/").status_code == 204
    assert told(fan) == [("Ada Stone", "prospect"), ("Ada Stone", "win", "Ivo Marsh")]
    assert [each["id"] for each in rows(fan, "following/gyms/")] == [gym.pk]
    assert fan.delete(f"/api/v1/organisations/{gym.pk}/follow/").status_code == 204
    assert told(fan) == []


def test_a_follow_passes_to_the_profile_that_survives_a_merge(reviewer, mara, fan, client, player):
    kept = consenting_person(reviewer, "Mara Quill-Reyes")
    verified_bouts(reviewer, kept, wins=1, opponent_name="Ivo Marsh")
    merge(reviewer, kept, mara)

    assert told(fan) == [("Mara Quill-Reyes", "win", "Ivo Marsh")]
    assert [each["id"] for each in rows(fan, "following/fighters/")] == [kept.pk]
    client.force_login(player)
    assert "Stop following" in client.get(f"/fighters/{kept.pk}/").text
    client.post(f"/fighters/{kept.pk}/unfollow/")
    assert not player.follows.exists()


@pytest.mark.parametrize("why", ["withdrawn", "hidden", "a child"])
def test_nothing_is_told_of_somebody_who_is_no_longer_a_public_adult(
    reviewer, mara, fan, client, player, why
):
    verified_bouts(reviewer, mara, wins=3)
    if why == "withdrawn":
        withdraw_consent(reviewer, mara)
    elif why == "hidden":
        take_measure(reviewer, ProfileSubject(mara), Action.HIDE, "An impostor.")
    else:
        update_profile(reviewer, mara, birth_date=born_ago(16))
        guardian_consents(reviewer, mara)

    client.force_login(player)
    assert told(fan) == rows(fan, "following/fighters/") == []
    assert not any("Quill" in client.get(page).text for page in ("/feed/", "/feed/following/"))
    assert f"/fighters/{mara.pk}/follow/" not in client.get(f"/fighters/{mara.pk}/").text
    assert fan.post(f"/api/v1/fighters/{mara.pk}/follow/").status_code in (404, 409, 410)


def test_a_follow_resumes_when_consent_is_given_again(reviewer, mara, fan):
    withdraw_consent(reviewer, mara)
    give_consent(reviewer, mara)

    assert [each["id"] for each in rows(fan, "following/fighters/")] == [mara.pk]


def test_only_a_verified_gym_can_be_followed(rival, fan, promoting):
    for organisation in (promoting.promoter, create_organisation(rival, "gym", name="Valley Gym")):
        assert fan.post(f"/api/v1/organisations/{organisation.pk}/follow/").status_code == 404


def test_following_again_is_harmless_and_one_too_many_is_refused(reviewer, mara, fan, player, monkeypatch):
    monkeypatch.setattr(follows, "MOST_FIGHTERS", 1)
    other = consenting_person(reviewer, "Ivo Marsh")

    assert fan.post(f"/api/v1/fighters/{mara.pk}/follow/").status_code == 204
    assert fan.post(f"/api/v1/fighters/{other.pk}/follow/").json()["code"] == "too_many_follows"
    assert player.follows.count() == 1


def test_a_visitor_follows_with_one_press_and_the_name_stays_text(reviewer, client):
    person = consenting_person(reviewer, "Ivo <b>Marsh</b>")

    page = client.post(f"/fighters/{person.pk}/follow/", follow=True).text

    assert "You follow Ivo &lt;b&gt;Marsh" in page
    assert '<a href="/feed/">your feed</a>' in page
    assert User.objects.get(follows__profile=person).is_guest


def test_more_follows_cost_no_more_queries(reviewer, player, client, promoting):
    client.force_login(player)

    def queries_after_following(*names):
        for name in names:
            follows.follow(player, carded_fighter(reviewer, name))
            promoting.bill(promoting.show(f"Night of {name[0]}", days=5), f"{name},Ash Corran")
        client.get("/feed/")
        with CaptureQueriesContext(connection) as made:
            client.get("/feed/")
        return len(made)

    assert queries_after_following("Ada Stone") == queries_after_following("Bea Flint", "Cal Slate")
