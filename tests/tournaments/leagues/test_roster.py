"""A league's roster: guests who come back, their links, and merging."""

from urllib.parse import urlsplit

from django.test import Client

from accounts.models import User
from operations.personal_data.deleting import delete_account
from tests.support.events import Desk
from tournaments.consistency import problems
from tournaments.leagues import enrolment
from tournaments.models import LeagueMember


def opens(link):
    """Return the page on which a guest's link ends, or None if it opens nothing."""
    return Client().post(urlsplit(link).path).headers.get("Location")


def test_one_link_opens_the_night_that_is_on_and_between_nights_the_league(shop):
    league = shop("Ada", "Bo")
    link = league.first.entry("Ada").link
    assert opens(link) == f"/leagues/{league.id}/"

    night = league.next_night("Ada")

    assert (night.entry("Ada").link, opens(link)) == (link, f"/events/{night.id}/")


def test_a_typed_name_is_known_in_any_case_with_its_club_and_an_accounts_is_skipped(shop, make_user):
    league = shop("Ada", "Bo", accounts=[make_user("sam")])
    league.first.do(league.first.about("Ada", "club"), club="Otter Hall")
    night = league.next_night()

    outcome = night.do("guests", text="ADA\nSam\nCy\nada")

    assert [(each["name"], each["club"]) for each in outcome["added"]] == [("Ada", "Otter Hall"), ("Cy", "")]
    assert [each["line"] for each in outcome["skipped"]] == [2, 4]
    assert night.entry("Ada").user == league.first.entry("Ada").user
    assert [each["name"] for each in league.read("roster")] == ["sam", "Ada", "Bo", "Cy"]


def test_a_guest_who_signs_up_keeps_their_link_but_a_guest_from_elsewhere_gives_none_away(shop, make_user):
    league, elsewhere = shop("Ada", "Bo"), Desk(make_user("another"), 1, start=False)
    night = league.next_night()

    for entry in (league.first.entry("Ada"), elsewhere.entry("P1")):
        reply = Client().post(
            f"{night.path}join/", {}, "application/json", headers={"Authorization": f"Guest {entry.key}"}
        )
        assert reply.status_code == 200

    assert night.entry("Ada").link == league.first.entry("Ada").link
    assert (night.entry("P1").link, league.member("P1")["link"]) == (None, None)


def test_a_new_name_or_link_from_one_night_holds_in_all(shop):
    league = shop("Ada", "Bo")
    old, night = league.member("Ada")["link"], league.next_night("Ada")

    night.do(night.about("Ada", "rename"), name="Ada K")
    night.do(night.about("Ada K", "renew-link"))

    assert league.table()[0] == ("Ada K", 10)
    assert league.first.entry("Ada K").link == league.member("Ada K")["link"] == night.entry("Ada K").link
    assert opens(old) is None
    assert "merge them" in night.post(night.about("Ada K", "rename"), name="bo").json()["detail"]


def test_a_merge_adds_up_both_and_knows_the_old_name_until_it_is_undone(shop):
    league = shop("Jon", "Bo", "Cy")
    league.play(league.next_night("Bo", typed="John"), "Bo", "John")
    apart = league.table()
    assert (
        league.post(league.about("John", "merge"), into=league.member("Bo")["id"]).json()["code"]
        == "two_people"
    )

    league.do(league.about("John", "merge"), into=league.member("Jon")["id"])

    assert league.table() == [("Jon", 16), ("Bo", 16), ("Cy", 4)]
    assert [each["name"] for each in league.next_night().do("guests", text="John")["added"]] == ["Jon"]
    assert (
        league.post(league.about("Jon", "merge"), into=league.member("John")["id"]).json()["code"] == "merged"
    )
    league.do(league.about("John", "separate"))
    assert league.table() == apart


def test_a_guest_merged_into_an_account_cannot_log_in_as_it_and_outlives_its_deletion(shop, make_user):
    sam = make_user("sam")
    league = shop("Ada", accounts=[sam])
    league.play(league.next_night("Ada", typed="Sammy"), "Sammy", "Ada")
    link = league.member("Sammy")["link"]
    league.do(league.about("Sammy", "merge"), into=league.member("sam")["id"])
    (phone := Client()).post(urlsplit(link).path)
    assert phone.get("/api/v1/me/").json()["username"].startswith("sammy-")

    delete_account(sam)

    assert league.table() == [("Ada", 16), ("Sammy", 10), (f"Deleted player {sam.pk}", 6)]
    assert "Deleted player" not in league.next_night().page("people/", league.organiser).text


def test_the_next_season_has_the_roster_and_its_links_but_no_points(shop):
    league = shop("Ada", "Bo")

    season = league.client.post("/api/v1/leagues/", {"name": "Spring", "roster_from": league.id}).json()["id"]

    roster, table = (
        league.client.get(f"/api/v1/leagues/{season}/{part}/").json() for part in ("roster", "table")
    )
    assert [each["link"] for each in roster["results"]] == [each["link"] for each in league.read("roster")]
    assert (table["results"], opens(league.member("Ada")["link"])) == ([], f"/leagues/{season}/")


def test_only_somebody_in_no_event_can_be_removed_and_the_audit_misses_anybody_else(shop):
    league = shop("Ada", "Bo")
    night = league.next_night(typed="Typo")
    night.do(night.about("Typo", "drop"))

    league.do(league.about("Typo", "remove"))

    assert league.post(league.about("Ada", "remove")).json()["code"] == "has_entries"
    league.first.assert_consistent()
    LeagueMember.objects.filter(user__guest_name="Ada").delete()
    assert "not on the roster" in next(problems(league.first.event))


def test_a_full_roster_refuses_newcomers_whole_and_still_takes_regulars(shop, monkeypatch):
    league = shop("Ada", "Bo")
    monkeypatch.setattr(enrolment, "MOST_MEMBERS", 3)
    night, accounts = league.next_night("Ada"), User.objects.count()

    assert night.post("guests", text="Cy\nDee").json()["code"] == "roster_full"
    assert (User.objects.count(), len(night.read("entries"))) == (accounts, 1)
