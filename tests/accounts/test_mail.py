import socket

import pytest
from django.urls import reverse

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


def test_with_the_mail_server_down_they_still_sign_up_and_are_told(client, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()

        page = client.post(reverse("account_signup"), NOK, follow=True)

    assert page.context["user"].username == "Nok"
    assert "could not send mail" in page.text
    assert "sent to" not in page.text
