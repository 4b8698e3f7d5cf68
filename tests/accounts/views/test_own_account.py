import html
import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone
from knox.models import AuthToken
from rest_framework.test import APIClient

from accounts.models import User
from accounts.services.tokens import MOST_TOKENS, create_token
from tests.support import PASSWORD
from tests.support.tables import every_table

# This code leaves its SQL to the ORM, and PostgreSQL is the stricter judge of what that writes.
pytestmark = pytest.mark.postgresql


def caller(token):
    return APIClient(headers={"Authorization": f"Token {token}"}).get("/api/v1/me/").json().get("username")


def test_the_page_shows_a_new_token_once_and_revokes_it(client, player):
    client.force_login(player)

    made = client.post("/account/tokens/", {"name": "<b>Sparring</b> bot"})

    token = re.search(r'data-copy="(\w+)"', made.text)[1]
    assert "no-store" in made["Cache-Control"]
    assert caller(token) == "player"
    assert token not in str(every_table())
    page = client.post("/account/tokens/", {"name": "<b>Sparring</b> bot"}).text
    assert "already have a token named" in page
    assert token not in page
    assert "&lt;b&gt;Sparring&lt;/b&gt; bot" in page

    client.post(re.search(r'action="(\S+/revoke/)"', page)[1])

    assert caller(token) is None


def test_a_program_makes_lists_and_revokes_only_its_own_tokens(api, player, rival):
    own = api(player)

    made = own.post("/api/v1/me/tokens/", {"name": "Scoreboard"}).json()

    listed = own.get("/api/v1/me/tokens/").json()["results"]
    assert [token["name"] for token in listed] == ["Scoreboard", "Command line"]
    assert listed[0] | {"token": made["token"]} == made
    assert own.get("/api/v1/me/tokens/?search=score").json()["results"] == listed[:1]
    assert api(rival).delete(f"/api/v1/me/tokens/{made['id']}/").status_code == 404
    assert caller(made["token"]) == "player"
    assert own.delete(f"/api/v1/me/tokens/{made['id']}/").status_code == 204
    assert caller(made["token"]) is None


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "nul\0"])
def test_a_token_needs_a_sensible_name(client, player, name):
    client.force_login(player)

    assert "Give the token a name" in client.post("/account/tokens/", {"name": name}).text
    assert not AuthToken.objects.exists()


def test_tokens_are_limited_and_a_guest_makes_none(api, player):
    for number in range(MOST_TOKENS - 1):
        create_token(player, f"Bot {number}")

    for user, code in ((player, "too_many_tokens"), (User.objects.create_user("guest-1"), "guest")):
        assert api(user).post("/api/v1/me/tokens/", {"name": "One more"}).json()["code"] == code


def test_a_program_changes_the_password_if_it_knows_the_old_one(api, client, player):
    def change(password, new_password):
        return api(player).post("/api/v1/me/password/", {"password": password, "new_password": new_password})

    assert change("a guess", "a second long password").json()["code"] == "wrong_password"
    assert "too short" in change(PASSWORD, "short").json()["fields"]["new_password"][0]
    assert change(PASSWORD, "a second long password").status_code == 204
    assert client.login(username="player", password="a second long password")


def test_a_program_replaces_the_address_and_the_new_one_is_asked_to_confirm(
    api, player, settings, mailoutbox
):
    settings.SENDS_MAIL = True
    EmailAddress.objects.create(user=player, email="old@example.org", primary=True, verified=True)

    def change(email, password=PASSWORD):
        return api(player).post("/api/v1/me/email/", {"password": password, "email": email}).json()

    assert change("new@example.org", "a guess")["code"] == "wrong_password"
    assert change("New@example.org")["email"] == "new@example.org"
    assert list(EmailAddress.objects.values_list("email", "primary", "verified")) == [
        ("new@example.org", True, False)
    ]
    assert [message.to for message in mailoutbox] == [["new@example.org"]]
    assert change("")["email"] == ""
    assert not EmailAddress.objects.exists()


def test_the_page_changes_the_address_as_a_program_does_and_claims_no_mail_that_was_not_sent(
    client, player, mailoutbox
):
    client.force_login(player)

    def change(password):
        return client.post("/accounts/email/", {"password": password, "email": "a@example.org"}, follow=True)

    assert "That is not your password" in change("a guess").text
    assert not EmailAddress.objects.exists()
    page = change(PASSWORD).text

    assert User.objects.get().email == EmailAddress.objects.get(primary=True).email == "a@example.org"
    assert ("sends no mail" in page, "sent to" in page, mailoutbox) == (True, False, [])


def test_saving_an_unconfirmed_address_again_later_sends_a_new_link(
    client, player, settings, mailoutbox, time_machine
):
    settings.SENDS_MAIL = True
    client.force_login(player)

    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(minutes=4))
        page = client.post("/accounts/email/", {"password": PASSWORD, "email": "a@example.org"}, follow=True)

    assert "is not confirmed yet" in page.text
    assert [message.to for message in mailoutbox] == [["a@example.org"]] * 2


def test_a_tab_left_open_does_not_put_the_old_address_back(client, make_user, api):
    user = make_user("odile", email="old@example.org")
    client.force_login(user)
    [opened_with] = re.findall(r'name="opened_with" value="([^"]*)"', client.get("/accounts/email/").text)
    stale = {"opened_with": html.unescape(opened_with), "password": PASSWORD}
    api(user).post("/api/v1/me/email/", {"password": PASSWORD, "email": "new@example.org"})

    assert client.post("/accounts/email/", stale | {"email": "old@example.org"}).status_code == 302
    conflict = client.post("/accounts/email/", stale | {"email": "third@example.org"})

    assert "changed to “new@example.org”" in conflict.text
    assert User.objects.get().email == "new@example.org"
