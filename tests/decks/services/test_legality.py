"""The builder, the API, `check_deck` and a bout all give one answer, and it is the rules' answer."""

import json
from collections import Counter
from html import unescape
from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from common.errors import Refused
from decks.models import Deck
from decks.services.editing import create_deck
from decks.services.legality import legal_deck
from games.trading.cards.catalogue import catalogue
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support.decks import cards_of

ANY_CARD = st.one_of(
    *(
        st.sampled_from(cards_of(kind))
        for kind in ("technique", "training", "gear", "corner", "fighter", "event")
    )
)


@st.composite
def nearly_legal_decks(draw):
    """A starter with a few cards swapped, added or removed, so that both answers are common."""
    cards = list(starter_deck(draw(st.sampled_from(Discipline))).cards)
    for edit in draw(
        st.lists(st.sampled_from(["like for like"] * 3 + ["add", "double", "remove"]), max_size=4)
    ):
        card = draw(st.sampled_from(cards))
        if edit in ("like for like", "remove"):
            cards.remove(card)
        if edit == "like for like":
            cards.append(draw(st.sampled_from(cards_of(card.type))))
        elif edit != "remove":
            cards.append(card if edit == "double" else draw(ANY_CARD))
    return Counter(card.id for card in cards)


def by_the_book(counts):
    cards = [catalogue()[id] for id in counts.elements()]
    types = Counter(card.type for card in cards)
    return (
        (types["fighter"], types["technique"] + types["training"], types["event"]) == (1, 30, 0)
        and max(types["corner"], types["gear"]) <= 2
        and sum(getattr(card, "role", "") == "head_trainer" for card in cards) <= 1
        and all(counts[card.id] <= (1 if card.type in ("corner", "gear") else 3) for card in cards)
        and sum(card.purse for card in cards) <= 60
    )


def check_deck(file):
    out = StringIO()
    try:
        call_command("check_deck", file, "--json", stdout=out)
    except SystemExit as exit:
        return exit.code, json.loads(out.getvalue())
    return 0, json.loads(out.getvalue())


@settings(
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(nearly_legal_decks())
@example(Counter(card.id for card in starter_deck(Discipline.BJJ).cards))
@example(Counter({"jab": 4}))
@pytest.mark.slow
def test_the_builder_the_api_and_check_deck_agree_on_legality(client, api, player, tmp_path, counts):
    legal = by_the_book(counts)
    deck = create_deck(player, "Any", [])
    client.force_login(player)
    changes = json.dumps([{"card": id, "count": count} for id, count in counts.items()])
    builder = client.post(f"/decks/{deck.pk}/build/cards/", {"changes": changes}).json()["state"]
    stored = api(player).get(f"/api/v1/decks/{deck.pk}/").json()
    lines = [{"id": id, "count": count} for id, count in counts.items()]
    unstored = api().post("/api/v1/decks/check/", {"cards": lines}).json()
    (tmp_path / "deck.txt").write_bytes(client.get(f"/decks/{deck.pk}/export/").content)
    status, command = check_deck(tmp_path / "deck.txt")

    assert {answer["legal"] for answer in (builder, stored, unstored, command)} == {legal}
    assert (Deck.objects.get(pk=deck.pk).legal, status) == (legal, 0 if legal else 1)
    codes = [[problem["code"] for problem in answer["problems"]] for answer in (stored, unstored, command)]
    assert codes[0] == codes[1] == codes[2]
    assert all(problem["message"] in unescape(builder["parts"]["verdict"]) for problem in command["problems"])
    if legal:
        assert legal_deck(counts.elements()).purse == command["purse"]
    else:
        with pytest.raises(Refused):
            legal_deck(counts.elements())
