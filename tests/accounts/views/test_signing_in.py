import re

from django.urls import reverse

from accounts.models import User
from tests.support import PASSWORD


def test_a_visitor_signs_up_without_an_email_address_and_is_logged_in(client, db):
    response = client.post(reverse("account_signup"), {"username": "Nok", "password1": PASSWORD}, follow=True)

    assert response.context["user"] == User.objects.get(username="Nok")
    assert not response.context["user"].is_reviewer


def test_a_name_that_differs_only_in_case_is_taken(client, player):
    response = client.post(reverse("account_signup"), {"username": "PLAYER", "password1": PASSWORD})

    assert "already exists" in response.text
    assert User.objects.count() == 1


def test_a_member_logs_in_however_their_phone_capitalises_the_name(client, player):
    response = client.post(reverse("account_login"), {"login": "Player", "password": PASSWORD}, follow=True)

    assert response.context["user"] == player


def test_a_wrong_password_logs_nobody_in(client, player):
    response = client.post(reverse("account_login"), {"login": "player", "password": "wrong"})

    assert "not correct" in response.text
    assert not response.context["user"].is_authenticated


def test_a_site_without_mail_says_who_can_reset_a_password(client, db):
    assert "Ask its administrator" in client.get(reverse("account_reset_password")).text


def test_a_new_member_confirms_their_address_from_the_mail(client, db, settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    client.post(
        reverse("account_signup"), {"username": "Nok", "email": "n@example.org", "password1": PASSWORD}
    )
    [mail] = mailoutbox
    [link] = re.findall(r"http\S+", mail.body)

    assert mail.subject == "[Ringside] Confirm your email address"
    assert mail.body.startswith("The account Nok gave this address.")
    assert "Not confirmed" in client.get("/account/").text
    assert "<b>n@example.org</b> your address, and <b>Nok</b>" in client.get(link).text
    client.post(link)
    assert "Not confirmed" not in client.get("/account/").text
    assert "That link has been used" in client.get(link).text
