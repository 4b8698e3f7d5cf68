"""Events whose bouts are fought here, on the worker."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bouts.models import Bout, Rating, Seat
from bouts.services import play, voiding
from bouts.signals import bout_ended
from games.hosted import GAMES
from tests.support import wait_until
from tests.support.bouts import SiteClock, play_first_round, start_bout
from tournaments import tasks
from tournaments.receivers import count_ended_bout
from tournaments.services import online


def with_bots(desk, worker, count, **settings):
    event = desk(mode="online", start=False, **settings)
    event.do("bots", bot="random", count=count)
    event.do("start")
    wait_until(lambda: worker.failures or event.event.status == "finished", seconds=200)
    worker.settle()
    event.assert_consistent()
    return event


@pytest.mark.slow
def test_a_double_elimination_of_more_bots_than_may_fight_at_once_runs_to_its_champion(
    desk, worker, monkeypatch
):
    for limit, most in (("MOST_UNATTENDED", 4), ("BOUTS_A_TASK", 4), ("BOUTS_A_TRANSACTION", 1)):
        monkeypatch.setattr(online, limit, most)

    event = with_bots(desk, worker, 16, format="double_elimination", game="fightcard", health=10)

    matches = event.read("matches")
    assert len(matches) in (30, 31)
    assert {match["result"]["how"] for match in matches} == {"played"}
    assert Bout.objects.filter(status="finished").count() == sum(len(match["bouts"]) for match in matches)
    assert [row["entry"] for row in event.read("standings") if row["place"] == 1] == [matches[-1]["winner"]]


def test_a_swiss_of_bots_goes_on_to_its_cut_and_a_five_round_final(desk, worker):
    event = with_bots(desk, worker, 3, format="swiss", cut=2, title_final=True)

    assert [bout.setup["title"] for bout in Bout.objects.order_by("id")][:3] == [False, False, True]
    assert event.event.lists_open


def test_super_fisto_plays_at_tables(desk, worker):
    event = with_bots(desk, worker, 7, format="swiss", game="fisto", table_size=4, rounds=1)

    assert sorted(bout.seats.count() for bout in Bout.objects.all()) == [3, 4]
    assert list(event.standings("points").values())[:2] == [4, 4]


@pytest.fixture
def arena(desk, worker):
    def open_arena(*accounts, **settings):
        event = desk(accounts=accounts, mode="online", **settings)
        worker.settle()
        return event

    return open_arena


def live_bout(user):
    return Bout.objects.get(status="live", seats__user=user)


def gives_up(user, worker):
    bout = live_bout(user)
    play.concede(user, bout.pk)
    worker.settle()
    return bout


def test_a_ready_match_tells_its_players_and_a_best_of_three_changes_corners(
    arena, worker, api, player, rival
):
    event = arena(player, rival, best_of=3)
    assert player.notifications.get().path == live_bout(player).get_absolute_url()
    assert "Go to your bout" in event.page(user=player).text

    bouts = [gives_up(loser, worker) for loser in (player, rival, rival)]

    assert [bout.seats.first().user for bout in bouts] == [player, rival, player]
    assert event.match("player", "rival")["summary"] == "player wins 2–1"
    assert api(player).post(f"/api/v1/bouts/{bouts[0].pk}/rematch/").json()["code"] == "event_bout"


def test_a_correction_voids_a_live_bout_and_ratings_stand(arena, worker, make_user):
    a, b, c, d = map(make_user, "abcd")
    event = arena(a, b, c, d)
    for loser in (d, c):
        play_first_round(live_bout(loser))
        gives_up(loser, worker)
    final, ratings = live_bout(a), list(Rating.objects.order_by("id").values())

    assert event.correct("d", "a") == ["Final: a v b (in play)"]
    worker.settle()

    final.refresh_from_db()
    assert (final.status, final.cancellation) == ("cancelled", "voided")
    assert live_bout(d) == live_bout(b)
    assert len(ratings) == 4
    assert list(Rating.objects.order_by("id").values()) == ratings


def test_a_disqualification_stops_the_live_bout_and_reinstating_resumes_the_series(
    arena, worker, player, rival
):
    event = arena(player, rival, best_of=3)
    gives_up(rival, worker)

    event.do(event.about("player", "disqualify"))
    assert not Bout.objects.filter(status="live").exists()
    event.do(event.about("player", "admit"))
    worker.settle()
    gives_up(rival, worker)

    assert event.match("player", "rival")["summary"] == "player wins 2–0"


def test_a_match_reopened_while_its_loser_is_out_starts_afresh_on_their_return(arena, worker, player, rival):
    event = arena(player, rival)
    gives_up(rival, worker)
    event.do(event.about("rival", "disqualify"))
    event.do(f"matches/{event.match('player', 'rival')['id']}/reopen")
    event.do(event.about("rival", "admit"))
    worker.settle()

    gives_up(player, worker)

    assert event.match("player", "rival")["summary"] == "rival wins"


def test_somebody_disqualified_at_a_live_table_takes_no_points_from_it(arena, worker, make_user):
    a, b, c = map(make_user, "abc")
    event = arena(a, b, c, game="fisto", format="swiss", table_size=3, rounds=1)

    event.do(event.about("a", "disqualify"))
    gives_up(c, worker)
    gives_up(b, worker)

    assert event.standings("points") == {"b": 3, "c": 2, "a": 0}


def test_no_shows_forfeit_the_whole_match_by_the_clock(arena, worker, time_machine, make_user):
    clock = SiteClock(time_machine, worker)
    a, b, c, d = map(make_user, "abcd")
    event = arena(a, b, c, d, best_of=3)

    for _ in range(6):
        while seat := Seat.objects.filter(user=a, deadline__isnull=False).first():
            play.choose(a, seat.bout_id, seat.prompt["id"], seat.prompt["default"])
            worker.settle()
        clock.run(seconds=61)

    assert event.match("a", "d")["summary"] == "a wins by forfeit"
    assert event.match("b", "c")["summary"] == "Double forfeit"
    assert event.standings()["a"] == 1


def test_an_online_event_that_is_not_automatic_tells_its_organiser_when_it_waits(
    arena, worker, player, rival
):
    event = arena(player, rival, format="swiss", cut=2, automatic=False)
    event.do("publish")
    worker.settle()

    gives_up(rival, worker)

    assert event.event.step == "cut"
    assert "waits for you" in event.organiser.notifications.get().text


def test_the_sweep_covers_a_lost_message_and_a_task_may_run_twice(arena, worker, make_user):
    a, b, c = map(make_user, "abc")
    event = arena(a, b, c)
    bout_ended.disconnect(count_ended_bout)
    try:
        gives_up(c, worker)
    finally:
        bout_ended.connect(count_ended_bout)
    assert event.match("b", "c")["result"] is None

    tasks.sweep.delay()
    tasks.sweep.delay()
    worker.settle()

    assert event.ready() == [("a", "b")]
    assert Bout.objects.count() == 2


def test_an_online_event_starts_on_time_or_says_why_it_could_not(arena, worker, player, rival):
    due, later = (timezone.now() + timedelta(hours=hours) for hours in (-1, 1))
    events = [
        arena(player, rival, start=False, starts_at=due),
        arena(player, start=False, starts_at=due),
        arena(player, rival, start=False, starts_at=later),
    ]

    tasks.sweep.delay()
    worker.settle()

    assert [each.event.status for each in events] == ["running", "sign_up", "sign_up"]
    assert "at least 2 entrants" in events[1].organiser.notifications.get().text


def test_lists_seeds_exports_and_corners_are_held_back_until_the_chosen_moment(
    arena, worker, api, player, rival
):
    event = arena(player, rival, lists_shown="hand")
    bout = f"/api/v1/bouts/{gives_up(rival, worker).pk}/"

    def seen_by(user):
        client = api(user)
        return [
            client.get(f"{event.path}entries/{event.entry('player').pk}/").json()["lineup"] is not None,
            client.get(bout).json()["seed"] is not None,
            client.get(f"{bout}export/").status_code == 200,
            client.get(f"{bout}events/?corner=0").status_code == 200,
            "entered-list" in event.page(f"entries/{event.entry('player').pk}/", user).text,
        ]

    assert seen_by(rival) == seen_by(None) == [False] * 5
    assert seen_by(player) == [True, False, False, True, True]
    event.do("show-lists")
    assert seen_by(None) == [True] * 5


def test_cancelling_unseals_the_bouts_unless_the_lists_wait_for_the_organiser(arena, worker, player, rival):
    usual = arena(player, rival, best_of=3)
    fought = gives_up(rival, worker)
    by_hand, not_begun = arena(player, rival, lists_shown="hand"), arena(player, rival, start=False)

    shown = [event.do("cancel")["lists_open"] for event in (usual, by_hand, not_begun)]

    assert shown == [True, False, False]
    assert Bout.objects.get(pk=fought.pk).public_seed == fought.seed
    assert "Show the line-ups" in by_hand.page("desk/", by_hand.organiser).text
    assert by_hand.post("show-lists", player).status_code == 403
    by_hand.do("show-lists")
    assert not Bout.objects.filter(sealed=True).exists()


def test_a_bout_voided_as_stuck_counts_for_nothing_and_another_takes_its_place(
    arena, worker, administrator, player, rival
):
    event = arena(player, rival, best_of=3)
    gives_up(rival, worker)
    stuck = live_bout(player)
    Bout.objects.filter(pk=stuck.pk).update(setup={**stuck.setup, "version": 0})

    voiding.void_stuck_bout(administrator, stuck.pk, "It cannot be rebuilt.")
    worker.settle()

    again = live_bout(player)
    assert again != stuck
    assert [seat.user for seat in again.seats.all()] == [seat.user for seat in stuck.seats.all()]
    assert event.read("matches")[0]["result"] is None
    gives_up(rival, worker)
    assert (event.event.status, event.event.bouts.filter(state="counted").count()) == ("finished", 2)
    event.assert_consistent()


def test_an_event_keeps_the_rules_version_that_it_started_with(arena, worker, monkeypatch, player, rival):
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr(GAMES["fightcard"], "versions", range(1, 2))
        event = arena(player, rival, game="fightcard", best_of=3)
    monkeypatch.setattr(GAMES["fightcard"], "versions", range(1, 3))

    gives_up(rival, worker)

    assert (event.event.rules_version, live_bout(player).rules_version) == (1, 1)
    assert live_bout(player).setup["version"] == 1
    assert start_bout(player, rival, game="fightcard").setup["version"] == 2
