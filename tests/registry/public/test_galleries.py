"""Searching, filtering and ordering the galleries of fighters and cards. Everyone here is fictional."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from games.trading.cards.catalogue import catalogue
from registry.services.profiles import create_profile, set_photo, update_profile, withdraw_consent
from registry.services.submitting import submit
from tests.support.photos import plain_photo
from tests.support.registry import bout, carded_crew, carded_fighter, verified_bouts

ZOE, KIAT, TOMASZ, STITCH = "Zoë Ångström", "Kiatchai Rungnapa", "Tomasz Żółć", "Stitch Adeyemi"


@pytest.fixture
def people(reviewer, player):
    carded_fighter(reviewer, ZOE, wins=10, country="SE", nickname="Frostbite", owner=player)
    carded_fighter(reviewer, KIAT, "muay_thai", title="world", native_name="เกียรติชัย", ring_names=["Noi"])
    verified_bouts(reviewer, create_profile(reviewer, TOMASZ), wins=4, discipline="mma")
    carded_crew(reviewer, STITCH)
    submit(reviewer, create_profile(reviewer, "Una Verified"), bout())
    withdraw_consent(reviewer, carded_fighter(reviewer, "Wyn Drawn"))


@pytest.fixture
def found(client):
    """The names that a query finds, page after page, on which the page and the API must agree."""

    def ask(route, query):
        address, names = f"?{query}", []
        while address:
            page = LexborHTMLParser(client.get(f"/{route}/{address}").text)
            names += [node.text() for node in page.css(".roster-text b, .card-name")]
            address = (link := page.css_first("[rel=next]")) and link.attributes["href"]
        listed = client.get(f"/api/v1/{route}/?{query}&page_size=500").json()["results"]
        assert names == [each["name"] for each in listed]
        return names

    return ask


def test_fighters_and_cards_are_searched_filtered_and_ordered(people, found):
    expected = {
        "": [KIAT, ZOE, TOMASZ, STITCH],
        "search=ANGSTROM+zoe": [ZOE],
        "search=zolc": [TOMASZ],
        "search=ŻÓŁĆ": [TOMASZ],
        "search=frostbite": [ZOE],
        "search=noi": [KIAT],
        "search=เกียรติ": [KIAT],
        "search=%25": [],
        "search=wyn": [],
        "search=una": [],
        "tier=contender": [ZOE],
        "discipline=mma": [TOMASZ],
        "country=SE": [ZOE],
        "show=carded": [KIAT, ZOE, STITCH],
        "show=unclaimed&order=wins": [TOMASZ, KIAT, STITCH],
        "show=crew": [STITCH],
        "order=name": [KIAT, STITCH, TOMASZ, ZOE],
    }
    assert {query: found("fighters", query) for query in expected} == expected

    expected = {
        "search=ångSTRÖM": [ZOE],
        "search=frostbite": [ZOE],
        "search=noi+kiat": [KIAT],
        "search=zolc": [],
        "search=wyn": [],
        "search=mata+leao": ["Mata Leão"],
        "type=fighter&tier=world_champion": [KIAT],
        "type=fighter&discipline=boxing": [ZOE, catalogue()["house-boxing"].name],
        "kind=cutman&search=stitch": [STITCH],
        "search=head+kick&rules=mma": ["Head Kick"],
        "search=head+kick&rules=boxing": [],
    }
    assert {query: found("cards", query) for query in expected} == expected
    free = [card.name for card in catalogue().values() if getattr(card, "gas", None) == 0]
    assert sorted(found("cards", "gas=0")) == sorted(free)


def test_a_search_follows_changes_of_ring_name_and_nickname(reviewer, found):
    kiat = carded_fighter(reviewer, KIAT, ring_names=["Noi"], nickname="Monsoon")

    def known_as():
        names = ("noi", "lek", "monsoon", "typhoon")
        fighters, cards = (
            [name for name in names if KIAT in found(route, f"search={name}")]
            for route in ("fighters", "cards")
        )
        assert fighters == cards
        return cards

    update_profile(reviewer, kiat, nickname="Typhoon")
    assert known_as() == ["noi", "typhoon"]
    update_profile(reviewer, kiat, ring_names=["Lek"])
    assert known_as() == ["lek", "typhoon"]


def test_the_filters_show_what_this_visitor_chose_and_not_the_last(client, db):
    def chosen(query):
        page = LexborHTMLParser(client.get(f"/fighters/?{query}").text)
        return [option.text() for option in page.css("option[selected]") if option.attributes["value"]]

    queries = ["country=TH&tier=elite", "country=SE", "", "country=XX", "tier=elite"]
    assert list(map(chosen, queries)) == [["Elite", "Thailand"], ["Sweden"], [], [], ["Elite"]]


def test_paging_reaches_every_card_once_and_keeps_the_filters(found, db):
    names = found("cards", "type=technique")
    assert sorted(names) == sorted(card.name for card in catalogue().values() if card.type == "technique")


@pytest.mark.parametrize("query", ["tier=god", "gas=1e99", "gas=1.5", "search=" + "a" * 121])
def test_a_filter_that_makes_no_sense_is_named(client, db, query):
    page = LexborHTMLParser(client.get(f"/cards/?{query}").text)
    assert page.css(".errorlist")
    assert not page.css(".card")
    assert list(client.get(f"/api/v1/cards/?{query}").json()["fields"]) == [query.split("=")[0]]


def test_an_empty_registry_says_what_to_do(client, db):
    assert "Register as a fighter" in client.get("/fighters/?page=9").text


def test_more_fighters_take_no_more_queries(client, reviewer):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for route in ("fighters/", "cards/?type=fighter"):
                assert (
                    client.get(f"/{route}").status_code == client.get(f"/api/v1/{route}").status_code == 200
                )
        return len(captured)

    carded_fighter(reviewer)
    few = queries()
    for name in ("Ada", "Bo", "Cy"):
        set_photo(reviewer, carded_fighter(reviewer, name), plain_photo())
    assert queries() == few
