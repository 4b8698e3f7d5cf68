"""What a table says of a missed clock, and of a choice that came to nothing."""

import pytest

from bouts.live import advancing
from bouts.services import play
from games.hosted import GAMES
from tests.bouts.games.fisto.tables import advice, next_to_move, seeded_table
from tests.bouts.helpers import shown
from tests.support.bouts import PageDoor, play_out, prompt_of, start_bout
from tests.support.streams import html_in

MISSED = "Time ran out for rival, so the default was played."


def page(bout, user, path=""):
    return " ".join(html_in(PageDoor(user).client.get(f"/bouts/{bout.pk}/{path}")).split())


def move(bout, user, action=None):
    prompt = prompt_of(bout, user)
    play.choose(user, bout.pk, prompt["id"], action or prompt["default"])
    advancing.advance(bout.pk)


def rival_misses(clock, bout, player):
    while prompt_of(bout, player):
        move(bout, player)
    clock.run(seconds=60)


def stream_from_now(bout):
    bout.refresh_from_db()
    return f"stream/?version={bout.version}&events={bout.event_count}"


@pytest.mark.parametrize("game", GAMES)
def test_a_missed_clock_is_told_to_everybody_with_what_more_would_cost(clock, player, rival, game):
    bout = start_bout(player, rival, game=game)
    stream = stream_from_now(bout)

    rival_misses(clock, bout, player)

    cost = "2 more misses in a row, or 4 more in all, forfeit the bout."
    for path in ("", stream):
        assert f"Your time ran out, so the default was played. {cost}" in page(bout, rival, path)
        for onlooker in (player, None):
            assert page(bout, onlooker, path).count(f"<p>{MISSED}</p>") == 1
    seen = shown(bout, rival)
    assert [(each["kind"], each["seat"], each["text"]) for each in seen["remarks"]] == [("missed", 1, MISSED)]
    assert cost in seen["notices"][0]
    assert seen["seats"][1]["misses_left"] == 2


def test_the_warning_sharpens_and_goes_at_the_next_choice_but_the_commentary_stays(clock, player, rival):
    bout = start_bout(player, rival)
    rival_misses(clock, bout, player)
    stream = stream_from_now(bout)
    rival_misses(clock, bout, player)
    assert "One more miss forfeits the bout." in page(bout, rival)
    assert page(bout, rival, stream).count(f"<p>{MISSED}</p>") == 1

    move(bout, rival)

    assert "Your time ran out" not in page(bout, rival)
    assert page(bout, rival).count(f"<p>{MISSED}</p>") == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_tells_of_a_missed_clock_at_one_step(clock, player, rival, game):
    bout = start_bout(player, rival, game=game)
    rival_misses(clock, bout, player)
    play.concede(player, bout.pk)
    play_out(bout)

    steps = PageDoor(None).client.get(f"/bouts/{bout.pk}/replay/").context["step"].paginator.page_range

    assert sum(MISSED in page(bout, None, f"replay/?step={step}") for step in steps) == 1


def counter_of(seat):
    options = seat.prompt["choices"]["options"]
    return next(({"do": "counter", "card": o["card"][0]} for o in options if o["do"] == "counter"), None)


@pytest.fixture
def race(player, rival, reviewer):
    """A Super Fisto table at which two players may both counter, with those two in clockwise order."""
    bout = seeded_table("race", player, rival, reviewer)
    while seat := next_to_move(bout):
        asked = list(bout.seats.filter(prompt__kind="respond"))
        if len(asked) == 2 and all(map(counter_of, asked)):
            return bout, *sorted(asked, key=lambda each: (each.number - each.view["active"]) % 3)
        move(bout, seat.user, None if seat.prompt["hurried"] else advice(bout, seat, "novice"))
    pytest.fail("This deal has no race to counter.")


def test_whoever_loses_a_race_to_counter_is_told_so_and_nobody_else_is(race):
    bout, first, second = race
    stream = stream_from_now(bout)

    for seat in (second, first):
        move(bout, seat.user, counter_of(seat))

    told = f"{first.name} comes before you in the turn order and countered too, so you keep your card."
    for path in ("", stream):
        assert page(bout, second.user, path).count(f"{told}</p>") == 2
    assert shown(bout, second.user)["notices"] == [told]
    for other in (first.user, None):
        assert "countered too" not in page(bout, other)
        assert shown(bout, other)["remarks"] == []


def test_a_counter_that_is_played_and_a_pass_need_no_remark(race):
    bout, first, second = race

    move(bout, first.user, counter_of(first))
    move(bout, second.user, {"do": "pass"})

    assert [shown(bout, seat.user)["remarks"] for seat in (first, second)] == [[], []]


def test_a_chance_to_respond_that_lapses_is_told_only_to_its_player_as_no_miss(clock, race):
    bout, first, second = race
    move(bout, first.user, {"do": "pass"})

    clock.run(seconds=10)

    assert "That does not count as a miss." in page(bout, second.user)
    assert shown(bout, None)["remarks"] == []
