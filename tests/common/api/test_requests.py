import io

import pytest
from django.core.management import call_command


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "no-such-route/", "", 404, "not_found"),
        ("GET", "bouts/999/", "", 404, "not_found"),
        ("GET", "bouts/?status=asleep", "", 400, "invalid"),
        ("DELETE", "me/", "", 405, "method_not_allowed"),
        ("POST", "bouts/", "{not json", 400, "parse_error"),
        ("POST", "bouts", "{}", 400, "missing_slash"),
        ("POST", "bouts/", '{"game": "\\ud800"}', 400, "invalid"),
        ("GET", "players/a%00/", "", 404, "not_found"),
        ("POST", "decks/", '{"list": "3 Jab\\u0000"}', 400, "invalid"),
        ("POST", "decks/", '{"\\udc00": 1}', 400, "invalid"),
        ("POST", "decks/", '{"nmae": "Misspelt"}', 400, "invalid"),
        ("POST", "tournaments/", '{"name": "Open", "fromat": "swiss"}', 400, "invalid"),
        ("POST", "bouts/", "[]", 400, "invalid"),
        pytest.param("POST", "bouts/", "[" * 100_000, 400, "parse_error", id="deep"),
        pytest.param("POST", "bouts/", " " * 1_000_001 + "{}", 400, "parse_error", id="large"),
    ],
)
def test_every_error_has_one_shape(api, player, method, path, body, status, code):
    reply = api(player).generic(method, f"/api/v1/{path}", body, "application/json")

    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert set(reply.json()) == {"code", "detail", "fields"}


def test_the_token_command_prints_a_working_token_and_nothing_else(client, player):
    out = io.StringIO()
    call_command("token", "player", stdout=out)

    def me(token):
        return client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"})

    assert me(out.getvalue().removesuffix("\n")).json()["username"] == "player"
    assert (me("0" * 64).status_code, me("0" * 64).json()["code"]) == (401, "authentication_failed")


@pytest.mark.parametrize(
    "path", ["me/", "bouts/?mine=true", "decks/?mine=true", "accounts/", "review/queue/"]
)
def test_whatever_needs_an_account_answers_a_stranger_401(api, path):
    reply = api().get(f"/api/v1/{path}")

    assert (reply.status_code, reply.json()["code"]) == (401, "not_authenticated")
    assert reply["WWW-Authenticate"] == "Token"


@pytest.mark.parametrize("path", ["/api/v1/cards/", "/cards/", "/admin/login/"])
def test_a_nul_in_a_query_is_refused_by_name(client, db, path):
    reply = client.get(path, {"search": "a\0"})

    assert reply.status_code == 400
    assert "search: Text cannot hold the character U+0000." in reply.text


@pytest.mark.parametrize("header", ["Token \xff\xfe", "Token é", "Guest \xff", "Guest a\0"])
def test_a_garbled_key_is_refused(client, db, header):
    assert client.get("/api/v1/me/", headers={"Authorization": header}).json()["code"] == "invalid"
