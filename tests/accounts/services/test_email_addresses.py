import re
import socket
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support import PASSWORD

NOK = {"username": "Nok", "email": "nok@example.org", "password1": PASSWORD}


@pytest.fixture(autouse=True)
def _sends_mail(settings, db):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"


def test_a_new_member_is_sent_a_link_that_confirms_their_address(client, mailoutbox):
    page = client.post(reverse("account_signup"), NOK, follow=True)

    assert "sent to nok@example.org" in page.text
    assert [mail.to for mail in mailoutbox] == [["nok@example.org"]]
    assert "/accounts/confirm-email/" in mailoutbox[0].body


@pytest.fixture
def mail_server_down(settings):
    """Yields a function that brings it back."""
    working = settings.EMAIL_BACKEND
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        yield lambda: setattr(settings, "EMAIL_BACKEND", working)


@pytest.fixture
def change(api):
    return lambda user, email: api(user).post("/api/v1/me/email/", {"password": PASSWORD, "email": email})


def change_on_the_page(client, email):
    return client.post("/accounts/email/", {"password": PASSWORD, "email": email}, follow=True).text


def confirm(mail):
    Client().post(re.search(r"/accounts/confirm-email/\S+", mail.body)[0])


def test_with_the_mail_server_down_they_still_sign_up_and_are_told(client, mail_server_down, mailoutbox):
    page = client.post(reverse("account_signup"), NOK, follow=True)

    assert page.context["user"].username == "Nok"
    assert "could not send mail" in page.text
    assert "sent to" not in page.text

    mail_server_down()
    change_on_the_page(client, NOK["email"])
    assert len(mailoutbox) == 1


def test_an_address_gets_one_link_in_three_minutes_whoever_asks_and_however(
    client, player, rival, change, mailoutbox, time_machine
):
    client.force_login(player)
    assert change(player, "nok@example.org").status_code == 200
    assert change(player, "").status_code == 200

    assert "Try again in 3 minutes" in change_on_the_page(client, "NOK@example.org")
    for user in (player, rival):
        reply = change(user, "nok@example.org")
        assert (reply.status_code, reply["Retry-After"]) == (429, "180")
    assert (len(mailoutbox), EmailAddress.objects.count()) == (1, 0)

    time_machine.move_to(timezone.now() + timedelta(seconds=181))
    assert "sent to nok@example.org" in change_on_the_page(client, "nok@example.org")
    assert len(mailoutbox) == 2


def test_a_claim_that_was_never_confirmed_yields_to_the_owner_of_the_address(
    client, player, change, mailoutbox, time_machine
):
    change(player, NOK["email"])

    page = client.post(reverse("account_signup"), NOK, follow=True)
    assert page.context["user"].email == NOK["email"]
    assert "No link was sent" in page.text
    time_machine.move_to(timezone.now() + timedelta(seconds=181))
    change_on_the_page(client, NOK["email"])
    confirm(mailoutbox[1])
    confirm(mailoutbox[0])

    assert list(EmailAddress.objects.values_list("user__username", "verified")) == [("Nok", True)]
    player.refresh_from_db()
    assert player.email == ""
    assert "confirmed by another account" in player.notifications.get().text


def test_a_confirmed_address_cannot_be_claimed_or_sent_links(client, player, rival, change, mailoutbox):
    EmailAddress.objects.create(user=player, email=NOK["email"], primary=True, verified=True)

    assert "already registered" in client.post(reverse("account_signup"), NOK).text
    assert "already registered" in change(rival, NOK["email"]).json()["fields"]["email"][0]
    assert change(player, NOK["email"]).status_code == 200
    assert mailoutbox == []


def test_a_link_that_cannot_be_sent_is_reported_and_the_old_address_stays(
    client, make_user, change, mail_server_down, mailoutbox
):
    user = make_user("nok", email="old@example.org")
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    client.force_login(user)

    reply, page = change(user, "new@example.org"), change_on_the_page(client, "new@example.org")

    assert (reply.status_code, reply.json()["code"]) == (503, "mail_failed")
    assert "could not send mail" in page
    assert "is saved" not in page
    user.refresh_from_db()
    assert [user.email] == [address.email for address in EmailAddress.objects.all()] == ["old@example.org"]
    mail_server_down()
    assert change(user, "new@example.org").json()["email"] == mailoutbox[0].to[0] == "new@example.org"
