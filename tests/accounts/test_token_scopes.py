"""Making tokens with scopes and an expiry. `tests/access/test_scopes.py` takes them to every route."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone
from knox.models import AuthToken
from rest_framework.test import APIClient

from accounts.scopes import scopes_for
from accounts.services.tokens import issue_token, tokens_of
from accounts.streams.rights import TokenRight
from common.models import AuditEntry

# This code leaves its SQL to the ORM, and PostgreSQL is the stricter judge of what that writes.
pytestmark = pytest.mark.postgresql

TOKENS = "/api/v1/me/tokens/"


def holding(token):
    return APIClient(headers={"Authorization": f"Token {token}"})


@pytest.mark.parametrize("asked", [{}, {"scopes": None, "expires_at": None}])
def test_a_token_that_names_no_scope_has_full_power_for_good(api, player, asked):
    made = api(player).post(TOKENS, {"name": "All", **asked}).json()

    assert (made["scopes"], made["expires_at"]) == (None, None)
    assert holding(made["token"]).post(TOKENS, {"name": "Another"}).status_code == 201


def test_a_scoped_token_is_told_what_it_lacks_and_makes_no_token(api, player):
    made = api(player).post(TOKENS, {"name": "Bot", "scopes": ["decks", "read", "decks"]}).json()
    bot = holding(made["token"])

    assert made["scopes"] == AuditEntry.objects.latest("pk").data["scopes"] == ["read", "decks"]
    assert bot.get("/api/v1/me/").json()["username"] == "player"
    for reply, advice in (
        (bot.post("/api/v1/bouts/", {"bots": ["novice"]}), "one of these scopes: play."),
        (bot.get("/api/v1/queue/"), "one of these scopes: play."),
        (bot.post(TOKENS, {"name": "Wider", "scopes": ["read"]}), "not limited to scopes."),
        (bot.get("/api/v1/me/export/"), "not limited to scopes."),
    ):
        assert (reply.status_code, reply.json()["code"]) == (403, "out_of_scope")
        assert reply.json()["detail"].endswith(advice)


def test_a_session_beside_a_scoped_token_lends_it_nothing(player):
    bot = holding(issue_token(player, scopes=["read"]))
    bot.force_login(player)

    assert bot.get(TOKENS).json()["code"] == "out_of_scope"


def test_a_route_that_nobody_has_given_a_scope_is_closed_to_all():
    assert scopes_for("/api/v1/something-new/", is_read=True) == []
    assert scopes_for("/api/v1/me/something-new/", is_read=True) == []


@pytest.mark.parametrize(
    "asked",
    [
        {"scopes": []},
        {"scopes": ["everything"]},
        {"scopes": "read"},
        {"expires_at": "2020-01-01T00:00:00Z"},
        {"expires_at": "9999-12-31T00:00:00Z"},
        {"expires_at": "soon"},
    ],
)
def test_scopes_or_an_expiry_that_make_no_sense_make_no_token(api, player, asked):
    reply = api(player).post(TOKENS, {"name": "Bot", **asked})

    assert reply.status_code == 400
    assert [field.partition(".")[0] for field in reply.json()["fields"]] == list(asked)
    assert AuthToken.objects.count() == 1


def test_a_token_stops_at_its_expiry_with_its_streams_and_those_that_it_made(client, player, time_machine):
    expiry = timezone.now() + timedelta(hours=1)
    first = holding(issue_token(player, "First", expires_at=expiry))
    later = (expiry + timedelta(days=1)).isoformat()
    heirs = [first.post(TOKENS, {"name": str(when), "expires_at": when}).json() for when in (None, later)]
    issue_token(player, "Lasting")
    rights = [TokenRight(player.pk, row.digest) for row in tokens_of(player)]
    assert len(TokenRight.still_held(rights)) == 4

    time_machine.move_to(expiry)

    for each in (first, *(holding(heir["token"]) for heir in heirs)):
        reply = each.get("/api/v1/me/")
        assert (reply.status_code, reply.json()["code"]) == (401, "token_expired")
    assert TokenRight.still_held(rights) == rights[:1]
    client.force_login(player)
    assert client.get("/account/tokens/").text.count(">Expired<") == 3


def test_the_page_and_the_command_both_limit_a_token(client, player):
    client.force_login(player)
    page = client.post("/account/tokens/", {"name": "Bot", "scopes": ["play"], "days": 7}).text
    printed = StringIO()
    call_command("token", "player", "--scope", "play", "--days", "7", stdout=printed)

    for token in (re.search(r'data-copy="(\w+)"', page)[1], printed.getvalue().strip()):
        assert holding(token).get("/api/v1/queue/").status_code == 200
        assert holding(token).get(TOKENS).status_code == 403
    assert [round((row.expiry - row.created) / timedelta(days=1)) for row in tokens_of(player)] == [7, 7]
