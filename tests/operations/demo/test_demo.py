"""What the demo adds to an empty site, and that it refuses a real one."""

from itertools import product

import pytest

from accounts.models import User
from common.errors import Refused
from games.trading.enums import Discipline, Tier
from operations.demo.site import ACCOUNTS, install_demo
from registry.models import Card, Profile, RecordEntry
from registry.organisations.stages import roster_of
from registry.services.verifying import verify
from tests.support.copies import ledger_problems
from webhooks.models import Webhook


@pytest.mark.slow
@pytest.mark.postgresql  # tests/operations/serving/test_serving.py makes the demo on SQLite.
def test_the_demo_has_every_tier_of_every_discipline_with_cards_that_follow_their_records(api, client):
    password = install_demo()

    cards = Card.objects.published().filter(type="fighter", profile__isnull=False)
    assert {(card.profile.discipline, card.tier) for card in cards} == set(product(Discipline, Tier))
    assert len({card.revision.signature for card in cards}) >= 11
    assert User.objects.filter(username__in=ACCOUNTS).count() == len(ACCOUNTS)
    assert client.login(username="player", password=password)
    for name in ("player", "rival"):
        decks = api(User.objects.get(username=name)).get("/api/v1/decks/?mine=true").json()["results"]
        assert [deck["legal"] for deck in decks] == [True, True]
    for name, other in (("player", "rival"), ("rival", "player")):
        user = User.objects.get(username=name)
        assert [pack["kind"] for pack in api(user).get("/api/v1/packs/").json()["results"]] == ["starting"]
        assert user.copies.tradeable().filter(card__wants__user__username=other).exists()
        assert user.copies.filter(stamp_tier="prospect", card__tier="contender").exclude(card__profile=None)
    assert ledger_problems() == []
    assert api().get("/api/v1/leaderboard/").json()["count"] == 6
    assert api().get("/api/v1/leaderboard/?bots=true&provisional=true").json()["count"] == 3
    for deck in User.objects.get(username="rival").decks.all():
        assert api().get(f"/api/v1/decks/{deck.pk}/usage/").json()["played"] > 0
    assert len(api().get("/api/v1/daily/").json()["leaders"]) == 3
    assert api(User.objects.get(username="player")).get("/api/v1/campaign/").json()["fighter"]
    assert "This is a demo site" in client.get("/").text

    upcoming, waiting_show, approved = api().get("/api/v1/shows/").json()["results"]
    assert (upcoming["upcoming"], waiting_show["has_results"]) == (True, False)
    assert len(api().get(f"/api/v1/shows/{approved['id']}/").json()["rises"]) == 3

    assert api().get("/api/v1/organisations/?kind=gym").json()["count"] == 3
    stages = {line.stage for line in roster_of(User.objects.get(username="coach").organisations.get())}
    assert stages == {"has_card", "needs_consent"}

    [webhook] = Webhook.objects.all()
    assert not webhook.active
    assert set(webhook.deliveries.values_list("status", "tries")) == {("dropped", 0)}

    count = cards.count()
    assert install_demo() == password
    assert cards.count() == count
    children = Profile.objects.filter(name__in=["Pim Sitsaifon", "Alfie Marrowgate"]).order_by("pk")
    assert [(each.protection, each.has_card) for each in children] == [
        ("guarded", True),
        ("hidden", False),
    ]

    waiting = RecordEntry.objects.get(status="pending")
    verify(User.objects.get(username="reviewer"), [waiting])
    assert Card.objects.get(profile__owner__username="fighter").tier == Tier.CONTENDER


def test_the_demo_refuses_to_join_a_real_site(client, player):
    with pytest.raises(Refused, match="real accounts"):
        install_demo()

    assert not Profile.objects.exists()
    assert "demo" not in client.get("/").text
