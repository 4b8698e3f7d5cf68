import io
from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.models import User
from bouts.models import Bout
from common.web.rate_limits import RateLimit
from tests.support import PASSWORD
from tests.support.bouts import start_bout
from tests.support.decks import make_deck


@pytest.fixture
def limit(settings, time_machine):
    """Lowers one limit, with the clock held 15 s before the minute."""
    time_machine.move_to(datetime(2030, 1, 1, 12, 0, 45, tzinfo=UTC), tick=False)

    def lower(work, by_account, by_address):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {work: (by_account, by_address)}

    return lower


def statuses(client, path, times, **options):
    return [client.get(path, **options).status_code for _ in range(times)]


def test_the_api_refuses_until_the_time_that_it_names(api, player, limit, time_machine):
    limit("api", 2, 2)
    client = api(player)
    assert statuses(client, "/api/v1/me/", 2) == [200, 200]

    refusal = client.post("/api/v1/decks/")

    assert (refusal.status_code, refusal["Retry-After"], player.decks.count()) == (429, "15", 0)
    assert refusal.json() == {
        "code": "too_many",
        "detail": "An account may ask for 2 API requests a minute. Try again in 15 s.",
        "fields": {},
    }
    time_machine.shift(15)
    assert client.post("/api/v1/decks/").status_code == 201


def test_accounts_at_one_address_are_counted_apart_and_an_accounts_tokens_together(api, player, rival, limit):
    limit("api", 1, 1)

    clients = [api(), api(), api(player), api(rival), api(player)]

    assert [client.get("/api/v1/bouts/").status_code for client in clients] == [200, 429, 200, 200, 429]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ({"REMOTE_ADDR": "192.0.2.1"}, {"REMOTE_ADDR": "192.0.2.2"}, 200),
        ({"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.2"}, 429),
        ({"REMOTE_ADDR": "2001:db8:0:1::1"}, {"REMOTE_ADDR": "2001:db8:0:1::2"}, 429),
        ({"REMOTE_ADDR": "2001:db8:0:1::1"}, {"REMOTE_ADDR": "2001:db8:0:2::1"}, 200),
        ({"REMOTE_ADDR": "::ffff:192.0.2.1"}, {"REMOTE_ADDR": "::ffff:192.0.2.2"}, 200),
    ],
)
def test_strangers_are_counted_by_their_true_address(api, limit, first, second, status):
    limit("api", 1, 1)
    api().get("/api/v1/bouts/", **first)

    assert api().get("/api/v1/bouts/", **second).status_code == status


COSTLY = {
    "bouts": "POST /play/quick/ /play/new/ /bouts/1/rematch/ /api/v1/bouts/ /api/v1/bouts/1/rematch/",
    "deck_work": "POST /decks/import/ /decks/{deck}/build/complete/ /api/v1/decks/check/ "
    "/api/v1/decks/{deck}/complete/",
    "exports": "GET /fighters/1/record.csv /bouts/1/export/ /api/v1/fighters/1/export/ "
    "/api/v1/fighters/1/export/bouts/ /api/v1/bouts/1/export/ /api/v1/tournaments/1/export/ "
    "/api/v1/tournaments/1/export/matches/",
    "guardian_consents": "POST /guardian/invitation/any/ /api/v1/guardian-consents/",
    "images": "GET /cards/jab/card.png /cards/jab/preview.jpg",
    "imports": "POST /imports/ /api/v1/imports/ /api/v1/tournaments/1/guests/",
    "lab": "POST /decks/{deck}/lab/ /api/v1/lab-runs/",
    "prints": "GET /cards/jab/print.pdf /decks/{deck}/print/ /api/v1/decks/{deck}/print/",
    "uploads": "POST /my-card/register/ /api/v1/titles/1/evidence/",
}


@pytest.mark.parametrize("work", COSTLY)
def test_costly_work_is_limited_on_pages_and_in_the_api(client, api, player, limit, work):
    limit(work, 0, 0)
    client.force_login(player)
    method, *paths = COSTLY[work].format(deck=make_deck(player).pk).split()

    for path in paths:
        if path.startswith("/api/"):
            reply = api(player).generic(method, path)
        else:
            reply = client.get(path) if method == "GET" else client.post(path, {"file": io.BytesIO(b"x")})
        assert (path, reply.status_code, reply.get("Retry-After")) == (path, 429, "15")
        assert "Try again in 15 s." in reply.text
    assert not Bout.objects.exists()


def test_real_play_is_far_below_the_limit(rf, player, limit):
    """Twenty bouts, each polled twice a second, with a choice every five."""
    request = rf.get("/")
    request.user = player

    assert all(RateLimit().allow_request(request, None) for _ in range(20 * (120 + 12)))


def test_a_pages_stream_is_not_counted_and_the_apis_count_needs_no_query(
    client, rf, player, limit, django_assert_num_queries
):
    bout, request = start_bout(player, bots=["random"]), rf.get("/")
    request.user = player
    with django_assert_num_queries(0):
        RateLimit().allow_request(request, None)
    limit("api", 0, 0)

    assert statuses(client, f"/bouts/{bout.pk}/stream/?version={bout.version}", 2) == [200, 200]


def test_sign_ups_and_one_click_guests_share_a_limit(db, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "2/10m/ip"}

    def sign_up(name):
        return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})

    replies = [
        sign_up("first"),
        Client().post("/play/quick/"),
        sign_up("third"),
        Client().post("/play/quick/"),
    ]

    assert [reply.status_code for reply in replies] == [302, 302, 429, 429]
    for refusal in replies[2:]:
        assert refusal["Retry-After"] == "600"
        assert "Try again in 10 minutes" in refusal.text
    assert User.objects.count() == 2


def log_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": name, "password": password})


def test_logins_from_one_address_are_limited(player, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login": "1/m/ip"}

    first, second = log_in("player"), log_in("player")

    assert (first.status_code, second.status_code, second["Retry-After"]) == (302, 429, "60")
    assert "Take a breather" in second.text


def test_ten_wrong_passwords_shut_one_account_and_not_its_neighbours(player, rival):
    for _ in range(10):
        log_in("player", "a wrong guess")

    assert "Too many failed login attempts" in log_in("player").text
    assert log_in("rival").status_code == 302
