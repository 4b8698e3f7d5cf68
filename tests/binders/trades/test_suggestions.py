"""Suggestions of whom to trade with."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, User
from binders.models import Binder, Want
from binders.services.people import set_opted_out
from binders.trades import suggestions
from binders.trades.suggestions import suggestions_for
from tests.support.registry import carded_fighter
from tests.support.trades import past_first_week, pulled_ids


def collector(make_user, name, has=(), wants=()):
    user = make_user(name)
    pulled_ids(user, *has)
    Want.objects.bulk_create(Want(user=user, card_id=card) for card in wants)
    return user


def names(user):
    return [each.collector.username for each in suggestions_for(user)]


def test_a_match_comes_first_then_doubles_and_its_offer_can_be_sent_as_it_is(api, make_user):
    user = collector(make_user, "me", ["jab"], ["cross"])
    collector(make_user, "match", ["cross"], ["jab"])
    collector(make_user, "double", ["cross", "cross"])
    collector(make_user, "single", ["cross"])
    collector(make_user, "asks", [], ["jab"])
    collector(make_user, "neither", ["jab"], ["cross"])

    found = api(user).get("/api/v1/trades/suggestions/").json()["results"]

    assert [each["to"] for each in found] == ["match", "double", "single", "asks"]
    sides = {side: [copy["id"] for copy in found[0][side]] for side in ("give", "take")}
    sent = api(user).post("/api/v1/trades/", {"to": "match", **sides}).json()
    assert [copy["card"] for copy in sent["give"] + sent["take"]] == ["jab", "cross"]


def test_a_new_account_is_suggested_a_swap_that_its_first_week_allows(make_user, reviewer):
    person = carded_fighter(reviewer).fighter_card_id
    user = collector(make_user, "me", [person, person, "jab"], ["cross"])
    other = collector(make_user, "match", ["cross"], [person, "jab"])
    assert [copy.card_id for copy in suggestions_for(user)[0].give] == ["jab"]

    past_first_week(user, other)

    assert [copy.card_id for copy in suggestions_for(user)[0].give] == [person]


def test_nobody_is_suggested_from_a_private_binder_across_a_block_or_who_cannot_trade(make_user):
    user = collector(make_user, "me", ["jab"], ["cross"])
    private, blocker, blocked, suspended, guest, _open = (
        collector(make_user, name, ["cross"], ["jab"])
        for name in ("private", "blocker", "blocked", "suspended", "guest", "open")
    )
    assert len(names(user)) == 6

    Binder.objects.create(user=private, public=False)
    Block.objects.bulk_create([Block(blocker=blocker, blocked=user), Block(blocker=user, blocked=blocked)])
    User.objects.filter(pk=suspended.pk).update(suspended_at=suspended.date_joined)
    guest.set_unusable_password()
    guest.save()

    assert names(user) == ["open"]


def test_neither_a_no_1_nor_the_card_of_somebody_who_opted_out_is_suggested(make_user, reviewer, rival):
    profile = carded_fighter(reviewer, owner=rival)
    user = collector(make_user, "me", [], [profile.fighter_card_id])
    collector(make_user, "fan", [profile.fighter_card_id])
    assert names(user) == ["fan"]

    set_opted_out(rival, profile, True)

    assert names(user) == []


def test_a_match_is_found_among_too_many_holders_to_read_in_as_many_queries(make_user, monkeypatch):
    monkeypatch.setattr(suggestions, "HOLDERS_A_CARD", 2)
    user = collector(make_user, "me", ["jab"], ["cross"])
    collector(make_user, "match", ["cross"], ["jab"])
    with CaptureQueriesContext(connection) as few:
        names(user)
    for number in range(5):
        collector(make_user, f"holder{number}", ["cross"])

    with CaptureQueriesContext(connection) as many:
        assert names(user) == ["match", "holder4", "holder3"]

    assert len(many) == len(few)


def test_of_too_many_binders_to_read_those_of_the_collectors_who_want_the_most_are_read(
    make_user, monkeypatch
):
    monkeypatch.setattr(suggestions, "BINDERS_READ", 1)
    user = collector(make_user, "me", ["jab", "teep"], ["cross"])
    collector(make_user, "match", ["cross"], ["jab"])
    collector(make_user, "wanter", [], ["jab", "teep"])
    collector(make_user, "holder", ["cross"])

    assert names(user) == ["match", "wanter"]
