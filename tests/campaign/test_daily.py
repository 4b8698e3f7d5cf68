"""The daily bout: one deal, one try, the table and the streak."""

from datetime import date, timedelta

import pytest
from django.db import IntegrityError

from accounts.models import User
from bouts.models import Bout
from bouts.services import play
from bouts.services.voiding import void_stuck_bout
from campaign import tasks
from campaign.daily import days
from campaign.daily.results import Streak, streak_from
from campaign.daily.tries import start_try
from campaign.models import Day, Outcome, Try
from common.errors import Conflict
from operations.personal_data.deleting import delete_account
from tests.campaign.helpers import bot_gives_up, fight_on, give_up
from tests.support.bouts import ApiDoor, PageDoor, play_out

pytestmark = pytest.mark.usefixtures("noon")
API = "/api/v1/daily/"
A_DAY = timedelta(days=1)


def test_everybody_has_the_same_deal_and_the_next_day_another(player, rival, noon, audit):
    first, second = (fight_on(start_try(user)) for user in (player, rival))
    assert first.digest == second.digest
    noon.shift(A_DAY)
    assert start_try(player).seed != first.seed
    assert audit() == []


def test_the_seed_is_not_made_until_somebody_tries_and_does_not_follow_from_the_date(client, db, monkeypatch):
    monkeypatch.undo()
    assert client.get(API).json()["seed_hash"] is None
    assert not Day.objects.exists()
    one, other = days.today(), days.today()
    assert (one.lineups, one.terms) == (other.lineups, other.terms)
    assert (one.seed != other.seed, len(one.seed)) == (True, 64)


@pytest.mark.parametrize("fate", ["live", "played", "conceded", "voided"])
def test_nothing_that_becomes_of_a_try_gives_a_second(player, make_user, fate):
    api = ApiDoor(player).client
    bout = Bout.objects.get(pk=api.post(API).json()["id"])
    if fate == "voided":
        void_stuck_bout(make_user("boss", is_superuser=True), bout.pk, "It hangs.")
    elif fate != "live":
        (fight_on if fate == "played" else give_up)(bout)

    assert api.post(API).json()["code"] == "already_tried"
    assert PageDoor(player).client.post("/daily/try/").url == bout.get_absolute_url()
    assert PageDoor(player).client.post(f"/bouts/{bout.pk}/rematch/").status_code == 409
    assert api.post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 409
    assert Bout.objects.count() == 1


def test_the_database_itself_refuses_a_second_try(player, rival):
    start_try(player)
    start_try(rival)
    with pytest.raises(IntegrityError):
        Try.objects.filter(user=rival).update(user=player)


def test_a_guest_is_told_to_keep_their_account(db):
    pages = PageDoor(User.objects.create_user("Guest0001")).client
    page = pages.get("/daily/").text
    assert "Keep this account to fight" in page
    assert "/account/keep/?next=/daily/" in page
    assert pages.post("/daily/try/").status_code == 403
    assert not Bout.objects.exists()


def test_a_deleted_account_leaves_the_table_and_its_bout_stays_secret(player, client):
    bout = fight_on(start_try(player))
    delete_account(player)
    assert client.get(API).json()["leaders"] == []
    assert client.get(f"/api/v1/bouts/{bout.pk}/events/").status_code == 403


def test_a_day_that_a_new_time_zone_has_cut_short_takes_no_more_tries(player, rival, noon, settings):
    start_try(player)
    noon.shift(timedelta(hours=13))
    settings.TIME_ZONE = "America/Chicago"
    with pytest.raises(Conflict, match="has closed"):
        start_try(rival)


def test_the_table_puts_results_in_order_and_equal_ones_level(make_user, client):
    for name, end in (("quitter", give_up), ("one", bot_gives_up), ("two", bot_gives_up), ("busy", id)):
        end(start_try(make_user(name)))
    Try.objects.filter(bout=bot_gives_up(start_try(make_user("clear")))).update(margin=60)

    rows = client.get(f"{API}2031-03-05/results/").json()["results"]
    assert [(row["place"], row["user"], row["outcome"]) for row in rows] == [
        (1, "clear", "won_inside"),
        (2, "one", "won_inside"),
        (2, "two", "won_inside"),
        (4, "quitter", "gave_up"),
    ]
    assert client.get(API).json()["leaders"] == rows
    assert "You are number 2 of 4" in PageDoor(User.objects.get(username="two")).client.get("/daily/").text


def test_a_bout_that_ends_after_its_day_has_no_result_and_the_new_day_is_open(player, noon):
    bout = start_try(player)
    noon.shift(timedelta(hours=12))
    assert "it will not count" in PageDoor(player).client.get(bout.get_absolute_url()).text
    bot_gives_up(bout)

    shown = ApiDoor(player).client.get(f"{API}2031-03-05/").json()
    assert (shown["own_try"]["outcome"], shown["leaders"], shown["streak"]["best"]) == ("no_result", [], 0)
    assert start_try(player).terms["day"] == "2031-03-06"


def test_a_try_is_scored_as_its_bout_ends_or_else_by_the_sweep(
    player, rival, django_capture_on_commit_callbacks
):
    heard, lost = start_try(player), start_try(rival)
    play.concede(player, heard.pk)
    play.concede(rival, lost.pk)
    with django_capture_on_commit_callbacks(execute=True):
        play_out(heard)
    play_out(lost)
    outcomes = Try.objects.order_by("pk").values_list("outcome", flat=True)
    assert list(outcomes.all()) == [Outcome.GAVE_UP, None]
    tasks.score_daily_tries()
    assert list(outcomes.all()) == [Outcome.GAVE_UP] * 2


def test_a_streak_grows_with_each_day_fought_and_giving_up_does_not_count(player, noon):
    seen = []
    for end in (bot_gives_up, bot_gives_up, give_up, bot_gives_up):
        end(start_try(player))
        seen.append(tuple(ApiDoor(player).client.get(API).json()["streak"].values()))
        noon.shift(A_DAY)
    assert seen == [(1, 1), (2, 2), (2, 2), (1, 2)]


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0], (1, 1)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3, 4], (1, 3))],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak):
    today = date(2032, 3, 2)
    assert streak_from([today - A_DAY * back for back in days_ago], today) == Streak(*streak)


@pytest.mark.parametrize("day", ["2031-03-06", "2031-03-04", "2031-02-30", "9999-12-31", "0001-01-01"])
def test_a_day_to_come_or_with_no_bout_is_not_found(client, db, day):
    assert {client.get(path).status_code for path in (f"/daily/{day}/", f"{API}{day}/results/")} == {404}


def test_the_audit_finds_an_altered_result_or_seed(player, audit):
    bout = give_up(start_try(player))
    Try.objects.update(outcome=Outcome.WON_INSIDE)
    assert audit() == [f"Daily bout of 2031-03-05: the result of bout {bout.pk} is not that in the table."]
    Day.objects.update(seed="another")
    assert "does not have the day's seed" in audit()[0]
