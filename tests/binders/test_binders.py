"""A binder's pockets, showcase, sets, want list and link preview."""

import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from PIL import Image

from binders.services import arranging
from binders.services.copies import Move, move_copies
from binders.services.people import set_opted_out
from binders.sets import set_named
from binders.trades.offers import offer
from games.trading.cards.catalogue import catalogue
from registry.models import Profile, ShowCorner
from registry.services.profiles import withdraw_consent
from registry.shows.reviewing import approve
from tests.support.copies import extra_pack, pulled
from tests.support.organisations import carded_member, verified_organisation
from tests.support.registry import carded_fighter
from tests.support.shows import Promoting
from tests.support.trades import past_first_week

CARDS = sorted(catalogue())


def pockets(client, query=""):
    sheets = client.get(f"/binders/player/?{query}").context["sheets"]
    return [(each.copy.card_id, each.copy.serial, each.held) for sheet in sheets for each in sheet if each]


def test_a_pocket_shows_a_cards_lowest_number_and_counts_its_doubles(client, reviewer, player, rival):
    fighter = carded_fighter(reviewer, title="world").fighter_card_id
    for user, cards in [(rival, ["jab"]), (player, [fighter]), (player, ["jab"] * 3), (player, ["pad-work"])]:
        pulled(user, *cards)
    mara, jab, pads = (fighter, 2, 1), ("jab", 2, 3), ("pad-work", 1, 1)

    assert pockets(client) == [pads, jab, mara]
    assert pockets(client, "order=name") == [jab, mara, pads]
    assert pockets(client, "order=tier")[0] == mara
    assert pockets(client, "show=doubles") == [jab]
    assert pockets(client, "show=people") == pockets(client, "search=QUÍLL") == [mara]
    figures = client.get("/api/v1/binders/player/").json()
    assert (figures["copies"], figures["cards"], figures["doubles"]) == (5, 3, 2)
    doubles = client.get("/api/v1/copies/?owner=player&doubles=true").json()["results"]
    assert [copy["serial"] for copy in doubles] == [4, 3, 2]


def test_a_thai_reader_reads_and_finds_the_catalogues_cards_by_their_thai_names(client, player, rival):
    past_first_week(player, rival)
    pack, [own], [theirs] = extra_pack(player), pulled(player, "haymaker"), pulled(rival, "parry")
    arranging.add_wants(player, ["parry"])
    trade = offer(player, rival, [own.pk], [theirs.pk])
    with translation.override("th"):
        thai = {card.name: card.shown_name for card in catalogue().values() if card.shown_name != card.name}
    client.force_login(player)

    def read(path, **query):
        return client.get(path, query, headers={"Accept-Language": "th"}).text

    binder = [f"/binders/player/{page}" for page in ("", "sets/discipline/boxing/", "wants/")]
    trades = [f"/trades/{page}" for page in ("", "suggestions/", "with/rival/", f"{trade.pk}/")]
    for path in (*binder, *trades, own.get_absolute_url(), pack.get_absolute_url()):
        page = read(path)
        assert [name for name in thai if re.search(rf"\b{re.escape(name)}\b", page)] == [], path
        assert any(name in page for name in thai.values()), path
    assert own.get_absolute_url() in read("/binders/player/", search=thai["Haymaker"])
    assert own.get_absolute_url() not in read("/binders/player/", search=thai["Parry"])
    assert f'value="{theirs.pk}"' in read("/trades/with/rival/", search=thai["Parry"])
    assert (
        client.get(f"/api/v1/copies/{own.pk}/", headers={"Accept-Language": "th"}).json()["name"]
        == "Haymaker"
    )


def test_a_full_binder_takes_no_more_queries_than_a_nearly_empty_one(client, reviewer, player):
    def queries_for(page):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/binders/player/{page}").status_code == 200
        return len(queries)

    def queries_after(cards):
        arranging.set_showcased(player, pulled(player, *cards)[0].pk, True)
        arranging.add_wants(player, cards)
        return [queries_for(page) for page in ("", "sets/", "sets/discipline/boxing/", "wants/")]

    first, second = (carded_fighter(reviewer, name).fighter_card_id for name in ("Mara Quill", "Ivo Brandt"))

    assert queries_after([first, "jab"]) == queries_after([second, *CARDS[:60]])


def test_a_private_binder_is_closed_and_its_owner_is_not_named_in_a_copys_history(client, api, player, rival):
    [copy] = pulled(rival, "jab")
    move_copies([Move(copy.pk, rival.pk, player.pk)], "given")

    def receivers():
        return [line["receiver"] for line in client.get(f"/api/v1/copies/{copy.pk}/").json()["history"]]

    assert receivers() == ["rival", "player"]
    assert api(rival).patch("/api/v1/binders/rival/", {"public": False}).json()["public"] is False
    assert receivers() == [None, "player"]
    assert {client.get(f"/binders/rival/{page}").status_code for page in ("", "preview.jpg")} == {403}


def test_a_showcase_holds_six_and_a_copy_leaves_it_when_it_changes_hands(api, player, rival):
    copies, client = pulled(player, *CARDS[:7]), api(player)

    def show(copy):
        return client.patch(f"/api/v1/copies/{copy.pk}/", {"showcased": True})

    assert [show(copy).status_code for copy in [*copies[:6], copies[0]]] == [200] * 7
    assert show(copies[6]).json()["code"] == "showcase_full"
    move_copies([Move(copies[0].pk, player.pk, rival.pk)], "given")
    assert show(copies[6]).json()["showcased"]
    assert client.get("/api/v1/copies/?owner=rival&showcased=true").json()["results"] == []


def test_a_want_is_crossed_off_when_a_copy_arrives_and_a_bad_list_adds_nothing(api, player):
    client = api(player)

    def want(*cards):
        reply = client.post("/api/v1/wants/", {"cards": cards})
        return reply.data and reply.data["code"]

    assert want("jab", "pad-work", "jab") is None
    assert want(CARDS[0], "no-such-card") == "not_collectable"
    assert want(*[card for card in CARDS if card != "jab"][: arranging.MOST_WANTS]) == "too_many_wants"
    pulled(player, "jab")
    assert [each["card"] for each in client.get("/api/v1/binders/player/wants/").json()["results"]] == [
        "pad-work"
    ]


def test_wanting_a_card_comes_back_to_its_button_and_leads_on_to_those_who_have_it(client, player, rival):
    pulled(rival, "jab")
    client.force_login(player)
    pages = ("/cards/jab/", "/binders/player/sets/discipline/boxing/")
    assert not any("/trades/suggestions/" in client.get(page).text for page in pages)
    [back] = re.findall(r'name="next" value="(/cards/jab/#[^"]+)"', client.get(pages[0]).text)

    assert client.post("/binder/wants/", {"add": "jab", "next": back}).url == back

    assert f'id="{back.partition("#")[2]}"' in client.get(pages[0]).text
    assert all("/trades/suggestions/" in client.get(page).text for page in pages)


def test_ones_own_copy_of_a_fighter_leads_to_a_deck_and_a_campaign(client, player, rival):
    fighter = next(id for id, card in catalogue().items() if card.type == "fighter")
    copies = [*pulled(player, fighter, "jab"), *pulled(rival, fighter)]
    client.force_login(player)

    pages = [client.get(copy.get_absolute_url()).text for copy in copies]

    assert [f'name="fighter" value="{fighter}"' in page for page in pages] == [True, False, False]
    assert [f"?fighter={fighter}" in page for page in pages] == [True, False, False]


def test_every_card_of_the_catalogue_is_in_a_set(client, player):
    listed = client.get("/api/v1/binders/player/sets/").json()["results"]

    assert set().union(*(set_named(each["kind"], each["key"]).cards for each in listed)) == set(CARDS)


def test_a_gyms_set_is_listed_once_begun_and_is_complete_without_those_who_opted_out(
    client, reviewer, player, rival
):
    gym = verified_organisation(reviewer, rival)
    ada, bea, shy = (
        carded_member(reviewer, gym, name).profile for name in ("Ada Stone", "Bea Flint", "Cal Slate")
    )
    set_opted_out(rival, shy, True)

    def gyms():
        listed = client.get("/api/v1/binders/player/sets/").json()["results"]
        return [(each["name"], each["held"], each["size"]) for each in listed if each["kind"] == "gym"]

    assert gyms() == []
    pulled(player, ada.fighter_card_id, ada.fighter_card_id)
    assert gyms() == [("Harbour Gym", 1, 2)]
    client.force_login(player)
    assert client.get(f"/binder/sets/gym/{gym.pk}/").context["unwanted"] == [bea.fighter_card_id]
    pulled(player, bea.fighter_card_id)
    assert "Complete" in client.get(f"/binder/sets/gym/{gym.pk}/").text


def test_a_shows_set_has_the_fighters_of_its_approved_results_but_no_bout_with_a_child(
    client, reviewer, player, rival
):
    ash, bryn, _cass, dov = (
        carded_fighter(reviewer, name) for name in ("Ash Corran", "Bryn Dole", "Cass Eyre", "Dov Farrow")
    )
    promoting = Promoting(rival, verified_organisation(reviewer, rival, "Quay Nights", "promoter"))
    show = promoting.show()
    sheet = promoting.results(show, "Ash Corran,Bryn Dole,Red", "Cass Eyre,Dov Farrow,Red")
    assert set_named("show", str(show.pk)).cards == set()

    approve(reviewer, sheet)
    pulled(player, ash.fighter_card_id)
    assert client.get("/api/v1/binders/player/sets/").json()["results"][0]["size"] == 4
    Profile.objects.filter(pk=dov.pk).update(protection="guarded")
    assert set_named("show", str(show.pk)).cards == {ash.fighter_card_id, bryn.fighter_card_id}
    ShowCorner.objects.filter(profile=bryn).update(is_child=True)
    assert set_named("show", str(show.pk)).cards == set()


@pytest.mark.parametrize("address", ["gym/999", "gym/x", "show/" + "9" * 30, "discipline/gear", "belt/1"])
def test_a_set_that_does_not_exist_is_not_found(client, player, address):
    assert client.get(f"/binders/player/sets/{address}/").status_code == 404


@pytest.mark.slow
def test_a_binders_link_has_a_picture_that_loses_a_withdrawn_person(
    client, reviewer, player, settings, tmp_path, monkeypatch
):
    settings.HOME = tmp_path
    monkeypatch.setattr("common.background._works_in_place", True)
    mara = carded_fighter(reviewer)
    pulled(player, mara.fighter_card_id)
    address = client.get("/binders/player/").context["preview"]

    def cards_drawn():
        picture = Image.open(BytesIO(client.get(address).content))
        assert picture.size == (1200, 630)
        # The sunburst behind the cards is dark red.
        return picture.crop((700, 90, 1000, 510)).getchannel("B").getextrema()[1] > 200

    assert cards_drawn()
    withdraw_consent(reviewer, mara)
    assert not cards_drawn()
