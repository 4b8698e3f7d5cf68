"""The one-time link that creates a site's first administrator."""

from accounts.models import User
from operations.services.first_administrator import setup_path
from tests.support import PASSWORD


def test_the_link_creates_the_first_administrator_and_then_stops_working(client, db):
    path = setup_path()
    assert setup_path() == path

    page = client.post(path, {"username": "founder", "password1": PASSWORD}, follow=True)

    assert page.context["user"].is_administrator
    assert setup_path() is None
    client.logout()
    assert client.post(path, {"username": "latecomer", "password1": PASSWORD}).status_code == 404
    assert User.objects.count() == 1


def test_a_mistake_on_the_form_does_not_use_the_link_up(client, db):
    path = setup_path()

    assert "too short" in client.post(path, {"username": "founder", "password1": "x"}).text
    assert client.get(path).status_code == 200


def test_a_guessed_link_is_refused(client, db):
    assert client.get("/setup/guess/").status_code == 404
    setup_path()
    assert client.post("/setup/guess/", {"username": "founder", "password1": PASSWORD}).status_code == 404
