"""A missed clock plays the default, and too many forfeit the bout."""

from bouts.services import play
from tests.bouts.games.fisto.tables import advice, seeded_table
from tests.bouts.helpers import GUARD, hold_back, status
from tests.support.bouts import prompt_of, start_bout


def test_a_missed_deadline_plays_the_default_and_not_a_second_sooner(clock, ring):
    bout, red, blue = ring
    missed = prompt_of(bout, blue.user)
    hold_back(red, bout)
    clock.run(seconds=59)
    assert blue.open_prompt(bout) == missed["id"]

    clock.run(seconds=1)

    played = bout.actions.get(seat=1)
    assert (played.kind, played.action) == ("timeout", missed["default"])
    assert not blue.choose(bout, missed)
    assert blue.open_prompt(bout) != missed["id"]


def test_three_missed_deadlines_in_a_row_forfeit(clock, ring):
    bout, red, _ = ring
    for _ in range(3):
        assert status(bout) == "live"
        hold_back(red, bout)
        clock.run(seconds=60)

    assert (status(bout), bout.ending, bout.ranking) == ("finished", "forfeit", [[0], [1]])


def test_five_missed_deadlines_in_all_forfeit(clock, ring):
    bout, red, blue = ring
    for misses in (True, False, True, True, False, True, True):
        assert status(bout) == "live"
        hold_back(red, bout)
        if not misses:
            hold_back(blue, bout)
        clock.worker.settle()
        clock.run(seconds=60 * misses)

    assert (status(bout), bout.ending, bout.ranking) == ("finished", "forfeit", [[0], [1]])


def test_a_bout_that_both_players_leave_has_no_winner(clock, player, rival):
    bout = start_bout(player, rival)
    for _ in range(3):
        clock.run(seconds=60)

    assert (status(bout), bout.cancellation) == ("cancelled", "abandoned")
    assert not player.ratings.exists()


def test_a_late_player_is_told_that_the_default_was_played(client, clock, player, rival):
    bout = start_bout(player, rival)
    form = {"prompt": prompt_of(bout, player)["id"], **GUARD}
    clock.run(seconds=60)
    client.force_login(player)

    assert "Time ran out" in client.post(f"/bouts/{bout.pk}/choose/", form, follow=True).text


def test_a_response_that_lapses_is_a_pass_and_no_missed_deadline(clock, worker, player, rival):
    bout = seeded_table("secret", player, rival)
    worker.settle()
    while (seat := bout.seats.get(deadline__isnull=False)).prompt["kind"] != "respond":
        play.choose(seat.user, bout.pk, seat.prompt["id"], advice(bout, seat, "novice"))
        worker.settle()
    clock.run(seconds=11)
    seat.refresh_from_db()
    assert (bout.actions.get(kind="timeout").action, seat.missed) == ({"do": "pass"}, 0)
