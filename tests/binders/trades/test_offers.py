"""Offers and their answers, through the API."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from binders.models import Binder, Step, Trade
from binders.services.copies import Move, move_copies
from binders.services.people import set_opted_out
from binders.services.personal_data import collection_of
from binders.trades import offers
from binders.trades.first_week import Worth, is_like_for_like
from common.errors import Refused
from moderation.models import Action
from moderation.services.blocking import block
from moderation.services.measures import take_measure
from moderation.subjects.players import PlayerSubject
from operations.personal_data.deleting import delete_account
from registry.services.merging import merge
from registry.services.profiles import update_profile, withdraw_consent
from tests.support.children import born_ago, guardian_consents
from tests.support.news import told
from tests.support.registry import carded_fighter
from tests.support.trades import audit_problems, holdings, past_first_week, pulled_ids, steps_of

TRADES = "/api/v1/trades/"


def send(client, to, give=(), take=()):
    return client.post(TRADES, {"to": to.username, "give": give, "take": take})


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def code_of(act, *arguments):
    with pytest.raises(Refused) as raised:
        act(*arguments)
    return raised.value.code


def test_sending_and_accepting_many_times_swaps_the_copies_once(api, player, rival, jab, cross):
    sent = [send(api(player), rival, [jab], [cross]) for _ in range(3)]
    [pk] = {reply.json()["id"] for reply in sent}
    assert (sent[0].status_code, holdings(player)) == (201, {jab})

    accepted = [api(rival).post(f"{TRADES}{pk}/accept/") for _ in range(3)]

    assert {(reply.status_code, reply.json()["status"]) for reply in accepted} == {(200, "accepted")}
    assert (holdings(player), holdings(rival)) == ({cross}, {jab})
    assert steps_of(jab) == steps_of(cross) == ["pack", "traded"]
    assert (told(rival), told(player)) == (
        ["player has offered you a trade."],
        ["rival has accepted your offer."],
    )
    assert audit_problems() == []


def test_a_copy_in_two_offers_or_twice_in_one_moves_once(api, player, rival, make_user, jab, cross):
    third = make_user("third")
    swap, gift = (
        offers.offer(player, rival, [jab, jab], [cross, cross]),
        offers.offer(player, third, [jab], []),
    )

    offers.accept(rival, swap.pk)

    reply = api(third).post(f"{TRADES}{gift.pk}/accept/")
    assert refusal(reply) == (409, "offer_lapsed")
    assert reply.json()["detail"] == "This offer has lapsed. One of its copies has changed hands."
    assert api(third).get(f"{TRADES}{gift.pk}/").json()["lapse"] == "copy_moved"
    assert told(player, "lapsed") == ["Your offer to third has lapsed. One of its copies has changed hands."]
    assert (steps_of(jab), holdings(third)) == (["pack", "traded"], set())


def test_an_offer_that_was_changed_can_no_longer_be_accepted(api, player, rival, jab, cross):
    [hook] = pulled_ids(rival, "jab")
    old = offers.offer(player, rival, [jab], [cross])
    change = {"give": [jab], "take": [cross, hook]}

    [new] = {api(player).post(f"{TRADES}{old.pk}/counter/", change).json()["id"] for _ in range(2)}

    assert refusal(api(rival).post(f"{TRADES}{old.pk}/accept/")) == (409, "offer_replaced")
    assert api(rival).get(f"{TRADES}{old.pk}/").json()["replaced_by"] == new
    assert holdings(rival) == {cross, hook}
    assert told(rival)[0] == "player has changed their offer."


def test_a_counter_turns_the_offer_round_and_a_bad_one_leaves_it_open(api, player, rival, jab, cross):
    first = offers.offer(player, rival, [], [cross])
    assert code_of(offers.counter, rival, first.pk, [jab], []) == "not_tradeable"
    assert Trade.objects.get().is_open

    second = offers.counter(rival, first.pk, [cross], [jab])

    assert code_of(offers.accept, rival, second.pk) == "permission_denied"
    offers.accept(player, second.pk)
    assert holdings(player) == {cross}
    assert told(player) == ["rival has countered your offer."]
    listed = api(player).get(TRADES, {"sent": "true"}).json()["results"]
    assert [(each["id"], each["status"]) for each in listed] == [(first.pk, "replaced")]


def test_a_gift_waits_to_be_accepted_and_a_declined_or_withdrawn_offer_moves_nothing(player, rival, jab):
    declined = offers.decline(rival, offers.offer(player, rival, [jab], []).pk)
    withdrawn = offers.withdraw(player, offers.offer(player, rival, [jab], []).pk)
    assert code_of(offers.accept, rival, declined.pk) == "offer_declined"
    assert code_of(offers.accept, rival, withdrawn.pk) == "offer_withdrawn"
    assert holdings(player) == {jab}

    gift = offers.accept(rival, offers.offer(player, rival, [jab], []).pk)

    assert steps_of(jab) == ["pack", "given"]
    assert told(rival)[0] == "player has a gift for your binder."
    assert code_of(offers.withdraw, player, gift.pk) == "offer_accepted"


def test_a_bad_offer_names_its_fault(api, player, rival, jab, cross):
    client, guest = api(player), User.objects.create_user("Guest1")

    assert refusal(send(client, rival)) == (400, "empty_offer")
    assert refusal(send(client, player, [jab])) == (400, "same_player")
    assert refusal(send(client, User(username="nobody"), [jab])) == (400, "unknown_user")
    assert refusal(send(client, guest, [jab])) == (409, "guest")
    assert list(send(client, rival, [cross]).json()["fields"]) == ["give"]
    assert list(send(client, rival, [jab], [jab]).json()["fields"]) == ["take"]
    assert code_of(offers.offer, player, rival, range(1, 22), []) == "too_many_copies"
    assert code_of(offers.offer, guest, player, [], [jab]) == "guest"
    assert not Trade.objects.exists()


def test_nobody_can_be_flooded_with_offers(api, settings, monkeypatch, make_user, player, rival, jab):
    *five, sixth = pulled_ids(player, *["jab"] * 6)
    for copy in five:
        offers.offer(player, rival, [copy], [])
    assert code_of(offers.offer, player, rival, [sixth], []) == "too_many_offers"

    monkeypatch.setattr(offers, "MOST_OPEN", 5)
    assert code_of(offers.offer, player, make_user("third"), [sixth], []) == "too_many_offers"

    settings.RATE_LIMITS = settings.RATE_LIMITS | {"offers": (0, 0)}
    assert send(api(player), rival, [jab]).status_code == 429


def test_a_private_binder_cannot_be_probed_but_its_own_offer_can_be_countered(player, rival, jab, cross):
    Binder.objects.create(user=rival, public=False)
    [unseen] = pulled_ids(rival, "jab")
    assert code_of(offers.offer, player, rival, [jab], [cross]) == "not_tradeable"
    theirs = offers.offer(rival, player, [cross], [jab])

    assert code_of(offers.counter, player, theirs.pk, [jab], [unseen]) == "not_tradeable"
    assert offers.counter(player, theirs.pk, [], [cross]).is_open


def test_a_block_ends_offers_in_silence_and_stops_new_ones_both_ways(player, rival, make_user, jab, cross):
    across, elsewhere = (offers.offer(player, other, [jab], []) for other in (rival, make_user("third")))

    block(rival, player)

    assert code_of(offers.accept, rival, across.pk) == "offer_lapsed"
    assert code_of(offers.offer, player, rival, [jab], []) == "blocked"
    assert code_of(offers.offer, rival, player, [cross], []) == "blocked"
    assert (list(Trade.objects.open()), told(player)) == ([elsewhere], [])


def test_a_suspension_ends_offers_and_stops_new_ones_both_ways(player, rival, reviewer, jab, cross):
    trade = offers.offer(player, rival, [jab], [cross])

    take_measure(reviewer, PlayerSubject(player), Action.SUSPEND, "Abuse.")

    assert code_of(offers.accept, rival, trade.pk) == "offer_lapsed"
    assert code_of(offers.offer, rival, player, [cross], []) == "suspended"
    assert code_of(offers.offer, player, rival, [jab], []) == "suspended"


def test_a_new_account_swaps_only_like_for_like_until_its_week_is_over(make_user, reviewer, player, jab):
    new, fighter = make_user("new"), carded_fighter(reviewer).fighter_card_id
    common, other_common, person = pulled_ids(new, "jab", "jab", fighter)

    for give, take in (([common], []), ([common, other_common], [jab]), ([person], [jab])):
        assert code_of(offers.offer, new, player, give, take) == "first_week"
        assert code_of(offers.offer, player, new, take, give) == "first_week"
    offers.accept(player, offers.offer(new, player, [common], [jab]).pk)
    assert code_of(offers.offer, new, player, [jab], []) == "first_week"

    with time_machine.travel(timezone.now() + timedelta(days=7)):
        offers.accept(player, offers.offer(new, player, [jab, other_common, person], []).pk)
    assert holdings(new) == set()


@pytest.mark.parametrize(
    ("leaving", "arriving", "is_even"),
    [
        ([2], [1], False),
        ([2], [0, 0, 1], False),
        ([0, 3], [4, 0], True),
        ([2, 2], [4, 1], False),
        ([], [], True),
    ],
)
def test_like_for_like_gives_each_copy_its_own_match(leaving, arriving, is_even):
    sides = ([Worth(False, rank) for rank in ranks] for ranks in (leaving, arriving))
    assert is_like_for_like(*sides) is is_even


def become_a_child(reviewer, profile):
    update_profile(reviewer, profile, birth_date=born_ago(12))
    guardian_consents(reviewer, profile)


@pytest.mark.parametrize(
    "change",
    [become_a_child, withdraw_consent, lambda reviewer, profile: set_opted_out(reviewer, profile, True)],
)
def test_the_card_of_a_child_or_of_somebody_unwilling_is_never_traded(change, reviewer, player, rival, jab):
    profile = carded_fighter(reviewer)
    [copy] = pulled_ids(player, profile.fighter_card_id)
    trade = offers.offer(player, rival, [jab, copy], [])

    change(reviewer, profile)

    assert Trade.objects.get().lapse == "not_tradeable"
    assert code_of(offers.offer, player, rival, [copy], []) == "not_tradeable"
    # An offer that was being written at that moment would have been missed.
    Trade.objects.update(status="open", lapse="", closed_at=None)
    assert code_of(offers.accept, rival, trade.pk) == "offer_lapsed"
    assert (Trade.objects.get().lapse, holdings(player)) == ("not_tradeable", {jab, copy})


def test_a_fighter_cannot_trade_their_no_1_and_a_merge_ends_offers_of_the_old_numbers(
    reviewer, player, rival
):
    past_first_week(player)
    keep, duplicate = carded_fighter(reviewer, owner=player), carded_fighter(reviewer, "M. Quill")
    assert code_of(offers.offer, player, rival, holdings(player), []) == "not_tradeable"
    trade = offers.offer(player, rival, pulled_ids(player, duplicate.fighter_card_id), [])

    merge(reviewer, keep, duplicate)

    assert Trade.objects.get().lapse == "renumbered"
    assert code_of(offers.accept, rival, trade.pk) == "offer_lapsed"


def test_an_account_exports_its_trades_and_its_deletion_leaves_the_other_side_whole(
    api, player, rival, jab, cross
):
    offers.accept(rival, offers.offer(player, rival, [jab], [cross]).pk)
    offers.offer(player, rival, [cross], [jab])
    exported = collection_of(player)["trades"]
    assert [(each["to"], each["give"], each["status"]) for each in exported] == [
        ("rival", [jab], "accepted"),
        ("rival", [cross], "open"),
    ]

    delete_account(player)

    left = api(rival).get(TRADES).json()["results"]
    assert [(each["status"], each["lapse"]) for each in left] == [
        ("lapsed", "unavailable"),
        ("accepted", None),
    ]
    assert {each["sender"] for each in left} == {f"Deleted player {player.pk}"}
    assert not [text for text in told(rival) if text.startswith("player ")]
    assert (holdings(rival), audit_problems()) == ({jab}, [])


def test_the_audit_finds_a_trade_that_the_ledger_does_not_bear_out(player, rival, jab, cross):
    trade = offers.offer(player, rival, [jab], [cross])
    Trade.objects.update(status="accepted", closed_at=timezone.now())
    assert audit_problems() == [
        f"Trade {trade.pk}: it is accepted with 2 copies, which the ledger's 0 entries for it do not match."
    ]

    move_copies([Move(jab, player.pk, rival.pk)], Step.GIVEN)
    Trade.objects.update(status="open", closed_at=None)
    assert set(audit_problems()) == {
        f"Copy {jab}: it was given, but no offer held it.",
        f"Trade {trade.pk}: it is open, but copy {jab} has changed hands.",
    }
