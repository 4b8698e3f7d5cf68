"""Accounts that are marked as bots: their label, their own table, and what they cannot win."""

import re

import pytest
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from accounts.services.bot_accounts import mark_as_bot
from bouts.models import Rating, Reign
from bouts.rankings import belts
from bouts.rankings.consistency import belt_problems, rating_problems
from common.models import AuditEntry
from tests.support.bouts import beat, start_bout
from tests.support.decks import make_deck
from tests.support.events import Desk


@pytest.fixture
def clanker(make_user):
    return make_user("clanker", is_bot=True)


@pytest.fixture
def rusty(make_user):
    return make_user("rusty", is_bot=True)


def test_an_owner_marks_their_account_once_and_only_an_administrator_undoes_it(api, player, administrator):
    own, path = api(player), "/api/v1/accounts/player/bot/"

    assert [own.post(path).json()["bot"], own.post(path).json()["bot"]] == [True, True]
    assert own.delete(path).status_code == 403
    assert api().get("/api/v1/players/player/").json()["bot"] is True
    assert api(administrator).delete(path).status_code == 204
    assert own.get("/api/v1/me/").json()["bot"] is False
    marks = AuditEntry.objects.filter(action__startswith="account.").order_by("pk")
    assert [entry.action for entry in marks] == ["account.marked_as_bot", "account.unmarked_as_bot"]


def test_a_guest_cannot_be_a_bot(api):
    guest = User.objects.create_user("guest-1")

    assert api(guest).post("/api/v1/accounts/guest-1/bot/").json()["code"] == "guest"


def test_bots_are_rated_against_each_other_in_a_table_of_their_own(
    api, client, player, rival, clanker, rusty
):
    beat(clanker, rusty, game="fightcard")
    beat(player, rival, game="fightcard")
    mixed = beat(rusty, player, game="fightcard")

    def ranked(**query):
        rows = api().get("/api/v1/leaderboard/", {"game": "fightcard", **query}).json()["results"]
        return [(row["user"], row["bouts"]) for row in rows]

    assert api().get(f"/api/v1/bouts/{mixed.pk}/").json()["unrated_because"] == "bots"
    assert ranked(provisional=True, bots=True) == [("clanker", 1), ("rusty", 1)]
    assert ranked(provisional=True) == [("player", 1), ("rival", 1)]
    assert [*rating_problems("fightcard"), *belt_problems("fightcard")] == []
    Rating.objects.update(opponents=5)
    assert (ranked(bots=True), ranked()) == ([("clanker", 1), ("rusty", 1)], [("player", 1), ("rival", 1)])
    assert "clanker" not in client.get("/rankings/fightcard/").text
    assert "rival" not in client.get("/rankings/fightcard/?bots=true").text


def test_a_bot_wins_no_belt_and_a_champion_who_becomes_one_gives_theirs_up(player, rival, clanker, rusty):
    beat(clanker, rusty, title=True)
    assert not Reign.objects.exists()
    beat(player, rival, title=True)

    mark_as_bot(player, player)
    belts.vacate_undefended(timezone.now())

    assert Reign.objects.get().vacated


def test_the_queue_matches_a_bot_only_with_another(api, player, clanker, rusty):
    def joins(user):
        return api(user).post("/api/v1/queue/", {"game": "fightcard"}).json()["status"]

    assert [joins(user) for user in (player, clanker, rusty)] == ["waiting", "waiting", "matched"]
    assert api(player).get("/api/v1/queue/").json()["status"] == "waiting"


def test_a_bot_is_labelled_wherever_its_name_is_shown(client, player, rival, clanker, rusty):
    finished, live = beat(clanker, rusty, game="fightcard"), start_bout(clanker, player)
    deck, event = make_deck(clanker, published=True), Desk(rival, 1, accounts=[clanker]).id
    client.force_login(player)

    for path in (
        *("/play/", "/play/new/", "/players/clanker/", "/rankings/fightcard/?bots=true", "/notifications/"),
        *(f"/bouts/{live.pk}/", f"/bouts/{finished.pk}/", "/decks/", deck.get_absolute_url()),
        *(f"/events/{event}/{page}" for page in ("", "bracket/", "standings/", "pairings/")),
    ):
        shown = re.findall(r"clanker(?: \(bot\))?", LexborHTMLParser(client.get(path).text).text())
        assert set(shown) == {"clanker (bot)"}, path
