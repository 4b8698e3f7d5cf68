"""The pages on which offers are composed and answered."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from binders.models import Binder, Trade, Want
from binders.services.arranging import set_showcased
from binders.trades import offers
from tests.support.registry import carded_fighter
from tests.support.trades import holdings, pulled_ids


def boxes(reply, side):
    """Return the ids on one shelf, in order, each with whether it is ticked."""
    found = re.findall(rf'name="{side}"\s+value="(\d+)"\s*(checked)?', reply.text)
    return [(int(pk), bool(ticked)) for pk, ticked in found]


def test_a_shelf_leads_with_what_is_chosen_and_wanted_and_a_search_shows_every_number(
    client, player, rival, jab, cross
):
    first, second = pulled_ids(rival, "jab", "jab")
    Want.objects.create(user=player, card_id="cross")
    client.force_login(player)

    def shelf(**query):
        return boxes(client.get("/trades/with/rival/", query), "take")

    assert shelf() == [(cross, False), (second, False)]
    assert shelf(take=first, size=1) == [(first, True), (cross, False)]
    assert shelf(take=cross, search="JAB") == [(cross, True), (first, False), (second, False)]


def test_a_private_binder_shows_neither_its_copies_nor_its_wants(client, player, rival, jab, cross):
    Want.objects.create(user=rival, card_id="jab")
    client.force_login(player)
    assert "They want it" in client.get("/trades/with/rival/").text

    Binder.objects.create(user=rival, public=False)

    reply = client.get("/trades/with/rival/", {"take": cross})
    assert (boxes(reply, "take"), "They want it" in reply.text) == ([], False)


def test_a_refused_offer_says_why_and_keeps_its_ticks(client, player, rival, jab):
    [free] = pulled_ids(rival, "cross")
    client.force_login(player)

    reply = client.post("/trades/with/rival/", {"take": free})

    assert (reply.status_code, boxes(reply, "take")) == (400, [(free, True)])
    assert "The account rival is new" in reply.text
    assert client.post("/trades/with/rival/", {"give": ["9" * 30, "x"]}).status_code == 400


def test_accepting_a_page_that_is_out_of_date_leads_to_the_new_offer(client, player, rival, jab, cross):
    old = offers.offer(player, rival, [jab], [])
    new = offers.counter(player, old.pk, [jab], [cross])
    client.force_login(rival)

    reply = client.post(f"/trades/{old.pk}/accept/", follow=True)

    assert reply.redirect_chain == [(new.get_absolute_url(), 302)]
    assert "This offer has been replaced by another." in reply.text
    assert holdings(rival) == {cross}


def test_a_counter_starts_from_the_offer_and_the_list_leads_with_what_needs_an_answer(
    client, player, rival, jab, cross
):
    received, sent = offers.offer(player, rival, [jab], [cross]), offers.offer(rival, player, [cross], [])
    client.force_login(rival)
    assert [seen.trade for seen in client.get("/trades/").context["offers"]] == [received, sent]

    page = client.get(f"/trades/{received.pk}/counter/")
    client.post(f"/trades/{received.pk}/counter/", {"take": jab})

    assert (boxes(page, "give"), boxes(page, "take")) == ([(cross, True)], [(jab, True)])
    assert [copy.pk for copy in Trade.objects.get(replaces=received).taken] == [jab]


def test_a_counter_to_an_offer_that_has_changed_in_another_tab_leads_to_the_new_one(
    client, player, rival, jab, cross
):
    old = offers.offer(player, rival, [jab], [])
    new = offers.counter(player, old.pk, [jab], [cross])
    client.force_login(rival)

    reply = client.post(f"/trades/{old.pk}/counter/", {"take": jab}, follow=True)

    assert reply.redirect_chain == [(new.get_absolute_url(), 302)]
    assert list(Trade.objects.open()) == [new]


def test_an_open_offer_says_what_each_copy_means_to_the_binder(client, player, rival, jab, cross):
    [their_cross], [double] = pulled_ids(player, "cross"), pulled_ids(rival, "cross")
    client.force_login(rival)

    def notes(give, take):
        page = client.get(offers.offer(player, rival, give, take).get_absolute_url()).context
        return [each.note for each in page["giving"] + page["getting"]]

    assert notes([jab, their_cross], [double]) == ["A double", "New to you", "You have it already"]
    Want.objects.create(user=rival, card_id="jab")
    set_showcased(rival, cross, True)
    assert notes([jab], [cross, double]) == ["In your showcase", "You have no other", "You want it"]


def test_more_offers_and_copies_cost_no_more_queries(client, reviewer, player, rival, jab, cross):
    client.force_login(player)

    def queries_after_an_offer_of(*names):
        cards = [carded_fighter(reviewer, name).fighter_card_id for name in names]
        trade = offers.offer(rival, player, pulled_ids(rival, *cards), [jab])
        with CaptureQueriesContext(connection) as made:
            for path in (
                "/trades/",
                f"/trades/{trade.pk}/",
                f"/trades/{trade.pk}/counter/",
                "/api/v1/trades/",
            ):
                assert client.get(path).status_code == 200
        return len(made)

    assert queries_after_an_offer_of("Ada Quill") == queries_after_an_offer_of("Abe Quill", "Abi Quill")


def test_a_request_for_a_gift_is_not_dressed_as_a_trade(client, player, rival, cross):
    client.force_login(rival)

    page = client.get(offers.offer(player, rival, [], [cross]).get_absolute_url()).text

    assert ("player asks you for a gift" in page, "Give away" in page, "Accept" in page) == (
        True,
        True,
        False,
    )


def test_more_lengthens_a_shelf_and_opens_it_at_the_first_new_copy(client, player, rival, cross):
    pulled_ids(rival, "jab")
    client.force_login(player)

    page = client.get("/trades/with/rival/", {"size": 1, "more": "take"}).text

    assert re.findall(r'value="(\d+)"\s+autofocus', page) == [str(cross)]
