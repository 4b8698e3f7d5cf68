import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.errors import NotFound, Refused
from decks.models import Deck
from decks.services import editing
from decks.services.legality import legal_deck
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support.decks import make_deck

DECKS = "/api/v1/decks/"


def counts(deck):
    return {card["id"]: card["count"] for card in deck["cards"]}


def test_mine_lists_only_the_callers_decks_with_their_legality(api, player, rival):
    legal, draft = make_deck(player), editing.create_deck(player, "Draft", ["jab"])
    shown = make_deck(rival, published=True)
    make_deck(rival)

    def listed(user, query=""):
        return {deck["id"]: deck["legal"] for deck in api(user).get(DECKS + query).json()["results"]}

    assert listed(player, "?mine=true") == {legal.pk: True, draft.pk: False}
    assert listed(player, "?legal=true") == {legal.pk: True, shown.pk: True}
    assert listed(player, "?search=dra&card=jab") == {draft.pk: False}
    assert listed(None) == {shown.pk: True}
    assert api().get(DECKS + "?mine=true").status_code == 401


def test_listing_more_decks_costs_no_more_queries(api, player):
    client = api(player)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(DECKS).status_code == 200
        return len(captured)

    make_deck(player)
    few = queries()
    for discipline in Discipline:
        make_deck(player, discipline)
    assert queries() == few


def test_an_illegal_deck_is_saved_as_a_draft_with_its_problems(api, player):
    reply = api(player).post(DECKS, {"list": "# Deck: Too keen\n2 Jab\nJab x2"})
    deck = reply.json()
    assert (reply.status_code, deck["name"], deck["legal"], counts(deck)) == (
        201,
        "Too keen",
        False,
        {"jab": 4},
    )
    assert {problem["code"] for problem in deck["problems"]} == {
        "no_fighter",
        "too_few_fight_cards",
        "too_many_copies",
    }


def test_an_exported_deck_imports_as_the_same_deck(api, player):
    client = api(player)
    first = client.post(DECKS, {"starter": "muay_thai", "name": 'Teep: "8" #1'}).json()
    text = client.get(f"{DECKS}{first['id']}/export/").content.decode()
    second = client.post(DECKS, {"list": text}).json()
    assert (second["name"], second["cards"], second["legal"]) == (first["name"], first["cards"], True)


def test_a_list_with_unread_lines_is_refused_unless_they_may_be_left_out(api, player):
    refused = api(player).post(DECKS, {"list": "3 Jab\n2 Pad Wrok"})
    assert (refused.status_code, refused.json()["code"]) == (400, "unread_lines")
    assert refused.json()["fields"]["list"] == [
        "Line 2: There is no card named “Pad Wrok”. Did you mean “Pad Work”?"
    ]
    assert not Deck.objects.exists()
    assert counts(api(player).post(DECKS, {"list": "3 Jab\n2 Pad Wrok", "skip_unread": True}).json()) == {
        "jab": 3
    }


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *(({"cards": [{"id": "jab", "count": count}]}, "from 1 to 99") for count in (0, -1, 999999, "x")),
        *(({"list": f"{count} Jab"}, "from 1 to 99") for count in (0, -1, 999999)),
        ({"list": "60 Jab\n60 Jab"}, "from 1 to 99, not 120"),
        ({"list": "3 Jab\n" * 20_000}, "100 kB"),
        ({"cards": [{"id": "no-such-card"}]}, "[no-such-card]"),
        ({"cards": [], "starter": "judo"}, "only one of"),
        ({"name": "n" * 81}, "80 characters"),
    ],
    ids=range(12),
)
def test_a_deck_past_a_limit_gets_a_clear_message_and_nothing_is_stored(api, player, body, cause):
    reply = api(player).post(DECKS, body)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Deck.objects.exists()


def test_an_account_keeps_a_limited_number_of_decks(api, player, monkeypatch):
    monkeypatch.setattr(editing, "MOST_DECKS", 1)
    assert [api(player).post(DECKS, {}).status_code for _ in range(2)] == [201, 409]


@pytest.mark.parametrize("path", ["", "export/", "analysis/", "hand/", "compare/{id}/"])
def test_a_deck_is_private_until_it_is_published(api, player, rival, path):
    deck = make_deck(player)
    address = f"{DECKS}{deck.pk}/{path.format(id=deck.pk)}"
    assert [api(user).get(address).status_code for user in (player, rival, None)] == [200, 404, 404]
    api(player).patch(f"{DECKS}{deck.pk}/", {"published": True})
    assert [api(user).get(address).status_code for user in (player, rival, None)] == [200, 200, 200]


def test_only_its_owner_changes_a_published_deck_but_anyone_may_copy_it(api, player, rival):
    deck = make_deck(player, published=True)
    address, client = f"{DECKS}{deck.pk}/", api(rival)
    attempts = [
        client.patch(address, {"name": "Mine"}),
        client.delete(address),
        client.post(address + "cards/", {"changes": []}),
        client.post(address + "complete/"),
        client.post(address + "versions/1/restore/"),
        client.get(address + "versions/"),
    ]
    assert {attempt.status_code for attempt in attempts} == {403}

    copy = client.post(address + "copy/").json()
    assert (copy["owner"], copy["published"], counts(copy)) == ("rival", False, deck.counts)
    assert api(player).delete(address).status_code == 204
    assert list(Deck.objects.values_list("id", flat=True)) == [copy["id"]]


def test_replacing_the_cards_from_a_stale_version_changes_nothing(api, player):
    deck = editing.create_deck(player, "Draft", ["jab"])
    address = f"{DECKS}{deck.pk}/"
    assert api(player).patch(address, {"cards": [{"id": "pad-work"}], "version": 1}).json()["version"] == 2
    stale = api(player).patch(address, {"cards": [], "name": "Lost", "version": 1})
    assert (stale.status_code, stale.json()["code"]) == (409, "stale_deck")
    assert (Deck.objects.get().name, deck.counts) == ("Draft", {"pad-work": 1})


def test_changes_to_different_cards_merge_a_repeat_is_harmless_and_a_clash_is_refused(api, player):
    deck = editing.create_deck(player, "Draft", [])

    def change(card, was, count):
        body = {"changes": [{"card": card, "was": was, "count": count}]}
        return api(player).post(f"{DECKS}{deck.pk}/cards/", body).status_code

    assert [change("jab", 0, 3), change("jab", 0, 3), change("pad-work", 0, 1)] == [200, 200, 200]
    assert change("jab", 0, 1) == 409
    assert deck.counts == {"jab": 3, "pad-work": 1}
    assert Deck.objects.get().version == 3


def test_history_folds_a_run_of_edits_and_brings_an_old_version_back(api, player):
    deck = editing.create_deck(player, "Draft", ["jab"])
    for count in (1, 2):
        editing.change_cards(player, deck.pk, [editing.Change("pad-work", count)])
    editing.update_deck(player, deck.pk, card_ids=[])
    address = f"{DECKS}{deck.pk}/versions/"

    versions = api(player).get(address).json()["results"]
    assert [(version["number"], version["cause"]) for version in versions] == [
        (4, "replaced"),
        (3, "edited"),
        (1, "created"),
    ]
    assert versions[1]["changes"] == [{"id": "pad-work", "name": "Pad Work", "before": 0, "after": 2}]
    restored = api(player).post(address + "3/restore/").json()
    assert (restored["version"], counts(restored)) == (5, {"jab": 1, "pad-work": 2})
    assert api(player).post(address + "2/restore/").status_code == 404


def test_comparing_gives_what_turns_one_deck_into_the_other(api, player):
    first = editing.create_deck(player, "A", ["jab", "jab", "film-study"])
    second = editing.create_deck(player, "B", ["jab", "pad-work", "film-study"])
    changes = api(player).get(f"{DECKS}{first.pk}/compare/{second.pk}/").json()["changes"]
    assert [(change["id"], change["before"], change["after"]) for change in changes] == [
        ("pad-work", 0, 1),
        ("jab", 2, 1),
    ]


def test_a_bout_gets_the_users_own_deck_or_a_published_one(player, rival):
    private, published = make_deck(rival), make_deck(rival, published=True)
    assert editing.visible_deck(rival, private.pk) == private
    assert editing.visible_deck(player, published.pk) == published
    for missing in (private.pk, 10**30):
        with pytest.raises(NotFound):
            editing.visible_deck(player, missing)


def test_a_bout_gets_the_engines_cards_or_every_problem(player):
    played = legal_deck(make_deck(player).card_ids)
    assert sorted(played.cards, key=repr) == sorted(starter_deck(Discipline.BOXING).cards, key=repr)
    with pytest.raises(Refused, match=r"\[gone\].*no Fighter.*Jab has 4 copies") as refused:
        legal_deck(["gone", *["jab"] * 4])
    assert refused.value.code == "illegal_deck"
