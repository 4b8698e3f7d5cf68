from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User

ENDINGS = {
    "it expires": lambda client: Session.objects.update(expire_date=timezone.now()),
    "it is deleted": lambda client: Session.objects.all().delete(),
    "the account is closed": lambda client: User.objects.update(is_active=False),
    "the password changes": lambda client: User.objects.update(password="another"),
    "the cookie is garbled": lambda client: client.defaults.update(
        HTTP_COOKIE=r'sessionid="a long \000 cookie"'
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_ends_at_once_when(client, player, ending):
    client.force_login(player)
    assert client.get("/notifications/").status_code == 200

    ENDINGS[ending](client)

    assert client.get("/notifications/").status_code == 302


@pytest.fixture
def guest(client, db):
    """A guest whom Fight now has just logged in."""
    client.post("/play/quick/")
    return User.objects.get()


@pytest.mark.parametrize("path", ["/", "/bouts/{bout}/", "/bouts/{bout}/stream/?version=0", "/api/v1/me/"])
def test_any_use_keeps_a_guest_logged_in(client, guest, time_machine, path):
    for _ in range(3):
        time_machine.move_to(timezone.now() + timedelta(days=13))
        reply = client.get(path.format(bout=guest.seats.get().bout_id))
        assert reply.cookies["sessionid"]["max-age"] == 14 * 24 * 3600
        call_command("clearsessions")

    assert client.get("/api/v1/me/").json()["username"] == guest.username


def test_a_session_that_is_not_used_for_two_weeks_ends(client, guest, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=14, minutes=1))

    assert client.get("/notifications/").status_code == 302


def test_a_session_is_written_at_most_once_an_hour(client, guest, time_machine):
    expiries = set()
    for _ in range(10):
        time_machine.move_to(timezone.now() + timedelta(minutes=11))
        client.get("/api/v1/me/")
        expiries.add(Session.objects.get().expire_date)

    assert len(expiries) == 2


def test_a_session_stored_by_release_1_goes_on(client, db, time_machine):
    guest, session = User.objects.create_user("Guest0042"), SessionStore()
    session.update(
        {
            "_auth_user_id": str(guest.pk),
            "_auth_user_backend": "accounts.sessions.Backend",
            "_auth_user_hash": guest.get_session_auth_hash(),
        }
    )
    session.create()
    client.cookies["sessionid"] = session.session_key

    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(days=13))
        assert client.get("/notifications/").status_code == 200
