"""The bot kit against a real server and worker."""

import json
import threading
from concurrent.futures import Future
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from starlette.responses import Response

from accounts.services.tokens import issue_token, tokens_of
from botkit.client import Client
from botkit.opponents import Challenges, Queue, Tables
from botkit.playing import Player
from bouts.models import Bout
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from games.hosted import GAMES
from games.own_bots import BotFailed
from games.replay import Replay
from tests.support import wait_until
from tests.support.services import free_port

pytestmark = pytest.mark.slow

NOVICE = GAMES["fightcard"].bots["novice"]
SHORT = {"health": 10}


def against(game, *bots):
    return Tables(game, SHORT, bots, [])


@pytest.fixture
def clanker(front_server, worker, make_user, monkeypatch):
    monkeypatch.setattr("botkit.client._RETRY_SECONDS", (0.02, 0.02))
    monkeypatch.setattr("botkit.playing._RETRY_SECONDS", 0.02)
    return make_user("clanker", is_bot=True)


@pytest.fixture
def start(front_server, clanker):
    """`start(bot, opponents)` plays in a thread, and gives a future of the results."""

    def begin(bot, opponents, user=clanker, bouts=1):
        player = Player(Client(front_server.url, issue_token(user, scopes=["play"])), bot, opponents, "0")
        future = Future()

        def play():
            try:
                player.play(bouts)
                future.set_result(player.results)
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=play, daemon=True).start()
        return future

    return begin


def arguments(view, prompt, events):
    facts = [view, prompt.kind, prompt.choices, prompt.default, [(each.kind, each.data) for each in events]]
    return json.loads(json.dumps(facts))


def given_offline(bout):
    """Return, for each of the first seat's prompts, what the engine would have given at each moment."""
    replay, moments = Replay(GAMES[bout.game], bout.setup, bout.seed, []), {}
    for action in bout.actions.all():
        if prompt := replay.state.prompt(0):
            seen = [event for event in replay.events if event.visible_to(0)]
            moments.setdefault(prompt.id, []).append(arguments(replay.state.view(0), prompt, seen))
        replay.play(action.as_step())
    return moments


def test_a_bot_is_given_online_what_it_is_given_offline_however_the_connection_fails(start, front_server):
    site, to_refuse, given = front_server.application, [], {}

    async def flaky(scope, receive, send):
        if scope["method"] not in to_refuse:
            return await site(scope, receive, send)
        to_refuse.remove(scope["method"])
        return await Response(status_code=503)(scope, receive, send)

    def unlucky(view, prompt, events, dice):
        if prompt.id not in given and len(given) % 3 == 0:
            to_refuse.extend(["GET", "POST", "GET", "POST"])
            front_server.drop_connections()
        given[prompt.id] = arguments(view, prompt, events)
        return GAMES["trading"].bots["novice"](view, prompt, events, dice)

    front_server.application = flaky
    [result] = start(unlucky, against("trading", "novice")).result(120)

    bout = Bout.objects.get()
    offline = given_offline(bout)
    assert (result.id, result.ending, to_refuse) == (bout.pk, bout.ending, [])
    assert given.keys() == offline.keys()
    assert [prompt for prompt in given if given[prompt] not in offline[prompt]] == []


def test_a_table_whose_reply_was_lost_is_played_and_not_opened_twice(start, front_server):
    site = front_server.application

    async def lose(message):
        pass

    async def loses_a_reply(scope, receive, send):
        if scope["method"] != "POST":
            return await site(scope, receive, send)
        front_server.application = site
        await site(scope, receive, lose)
        return await Response(status_code=502)(scope, receive, send)

    front_server.application = loses_a_reply
    [result] = start(NOVICE, against("fightcard", "novice")).result(120)

    assert result.id == Bout.objects.get().pk


def test_the_queue_matches_two_bots_and_a_waiting_one_accepts_a_challenge(start, make_user, monkeypatch):
    monkeypatch.setattr(Queue, "look_seconds", 0.1)
    rusty = make_user("rusty", is_bot=True)

    for own, other in (
        (Queue("fightcard", {}), Queue("fightcard", {})),
        (Challenges("fightcard", {"art": "judo"}), Tables("fightcard", SHORT, [], ["Clanker"])),
    ):
        futures = start(NOVICE, own), start(NOVICE, other, rusty)
        [first], [second] = (future.result(120) for future in futures)

        assert first.id == second.id
        assert {first.outcome, second.outcome} in ({"won", "lost"}, {"drawn"})
    assert Bout.objects.count() == 2


def test_a_challenge_that_cannot_be_played_is_declined_and_a_revoked_token_ends_the_wait(
    start, clanker, player
):
    waiting = start(NOVICE, Challenges("trading", {"deck": 999}))
    table = lobby.open_table(player, read_table_request({"opponents": ["clanker"]}))
    wait_until(lambda: Bout.objects.get(pk=table.pk).cancellation == "declined")

    tokens_of(clanker).delete()

    assert waiting.exception(60).code == "authentication_failed"


def test_a_bot_whose_challenge_is_declined_asks_no_more(start, player):
    asking = start(NOVICE, Tables("fisto", {}, ["novice"], ["player"]), bouts=5)
    wait_until(Bout.objects.exists)

    lobby.leave_table(player, Bout.objects.get().pk)

    assert asking.exception(60).code == "cancelled"
    assert Bout.objects.count() == 1


def test_an_illegal_action_stops_the_bot_and_a_mended_one_takes_the_bout_up(start):
    failure = start(lambda *given: {"cards": ["moon"]}, against("fightcard", "novice")).exception(60)
    bout = Bout.objects.get()
    assert isinstance(failure, BotFailed)
    assert f'/bouts/{bout.pk}/. It played {{"cards": ["moon"]}}, which is illegal.' in str(failure)

    [result] = start(NOVICE, against("fightcard", "novice")).result(120)

    assert result.id == bout.pk


def test_the_command_says_why_it_cannot_play(front_server, clanker, player, monkeypatch):
    def run(token, *options, site=front_server.url):
        monkeypatch.setenv("RINGSIDE_TOKEN", token)
        printed = StringIO()
        arguments = ["trading", "games.trading.bots.novice:novice", "--site", site, "--json", *options]
        with pytest.raises(SystemExit):
            call_command("play_online", *arguments, stdout=printed, stderr=StringIO())
        return json.loads(printed.getvalue())["code"]

    token = issue_token(clanker)
    assert run(issue_token(player)) == "not_a_bot"
    assert run("0" * 64) == "authentication_failed"
    assert run(issue_token(clanker, scopes=["read"]), "--queue") == "out_of_scope"
    assert run(token, "--against", "nobody") == "invalid"
    assert run(token, site=f"{front_server.url}/play") == "wrong_site"
    assert run(token, site=f"http://127.0.0.1:{free_port()}") == "unreachable"
    for wrong, message in (
        ([""], "Set RINGSIDE_TOKEN"),
        ([token, "--queue", "--against", "novice"], "The queue chooses"),
        ([token, "--art", "judo"], "only for the game fightcard"),
    ):
        with pytest.raises(CommandError, match=message):
            run(*wrong)
