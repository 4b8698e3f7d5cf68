"""A message of a bout's stream is of one moment, though it is read in several queries."""

from django.db import connection

from bouts.live import advancing
from bouts.services import play
from tests.support.bouts import prompt_of, start_bout
from tests.support.streams import messages_in


def test_a_prompt_comes_with_the_events_before_it_even_if_play_moves_on_meanwhile(api, player, rival):
    bout, own = start_bout(player, rival), api(player)
    for user in (player, rival):
        prompt = prompt_of(bout, user)
        play.choose(user, bout.pk, prompt["id"], prompt["default"])
    to_do = [lambda: advancing.advance(bout.pk)]

    def resolve_before_the_seats_are_read(execute, sql, *rest):
        if to_do and sql.startswith('SELECT "bouts_seat"'):
            to_do.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(resolve_before_the_seats_are_read):
        [message] = messages_in(own.get(f"/api/v1/bouts/{bout.pk}/stream/"))

    assert message.json["prompt"]["id"] == "r1-e2"
    assert "reveal" in [event["kind"] for event in message.json["events"]]
