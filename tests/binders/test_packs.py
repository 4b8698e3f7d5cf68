"""Which packs an account has, what comes out of them, and the published odds."""

import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db import DatabaseError
from django.utils import timezone

from accounts.models import User
from binders.models import Copy, LedgerEntry, Pack, Series, Step
from binders.odds import SLOTS
from binders.services import packs
from binders.services.copies import Move, move_copies
from binders.services.people import set_opted_out
from games.trading.cards.catalogue import catalogue
from games.trading.enums import CardType, Tier
from registry.models import Profile
from registry.services.profiles import withdraw_consent
from tests.support.children import born_ago, guardian_consents
from tests.support.copies import extra_pack, ledger_problems, pulled
from tests.support.registry import carded_crew, carded_fighter

OPEN = "/api/v1/packs/open/"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(packs, "DICE", Random(1))


def waiting(user):
    return [pack.kind for pack in packs.waiting_packs(user)]


@pytest.mark.parametrize("age", [timedelta(0), timedelta(days=400)], ids=["new", "from before packs"])
def test_an_account_has_one_pack_of_five_numbered_copies_and_then_none(api, make_user, age):
    client = api(make_user("fan", date_joined=timezone.now() - age))

    first, second = client.post(OPEN), client.post(OPEN)

    assert (first.status_code, second.status_code, second.json()["code"]) == (201, 409, "no_pack")
    copies = first.json()["copies"]
    assert [copy["card"] in catalogue() and copy["serial"] for copy in copies] == [1] * 5
    mine = client.get("/api/v1/copies/?mine=true").json()["results"]
    assert {copy["id"] for copy in mine} == {copy["id"] for copy in copies}
    assert ledger_problems() == []


def test_a_daily_pack_comes_each_day_after_the_first_and_missed_days_do_not_pile_up(player, time_machine):
    packs.open_pack(player)
    assert waiting(player) == []

    time_machine.move_to(timezone.now() + timedelta(days=5))
    assert waiting(player) == ["daily"]
    packs.open_pack(player)
    assert waiting(player) == []

    time_machine.shift(timedelta(days=1))
    assert waiting(player) == ["daily"]


@pytest.mark.parametrize("cause", ["daily:2001-01-01", "daily:2999-01-01", "bout:1"])
def test_naming_a_pack_that_one_does_not_have_opens_nothing(api, player, cause):
    assert api(player).post(OPEN, {"cause": cause}).status_code == 409
    assert not Pack.objects.exists()


def test_open_pressed_many_times_opens_one_pack_though_another_waits(client, api, player):
    player.packs.create(kind="earned", cause="bout:1")
    client.force_login(player)

    pages = {client.post("/packs/open/", {"cause": "starting"}).url for _ in range(3)}
    repeat = api(player).post(OPEN, {"cause": "starting"}).json()

    assert len(pages) == 1
    assert [copy["id"] for copy in repeat["copies"]] == sorted(player.copies.values_list("pk", flat=True))
    assert (player.copies.count(), waiting(player)) == (5, ["earned"])


def test_a_pack_that_fails_at_its_last_write_is_still_unopened(player, monkeypatch):
    def fail(*args, **kwargs):
        raise DatabaseError

    with monkeypatch.context() as broken, pytest.raises(DatabaseError):  # noqa: PT012
        broken.setattr(LedgerEntry.objects, "bulk_create", fail)
        packs.open_pack(player)

    assert (Copy.objects.count(), Series.objects.count(), waiting(player)) == (0, 0, ["starting"])


def test_a_visitor_opens_a_first_pack_as_a_guest_and_is_told_how_to_keep_it(client, db):
    page = client.post("/packs/open/", follow=True)

    guest = User.objects.get()
    assert (guest.is_guest, guest.copies.count()) == (True, 5)
    assert page.text.count('class="stamp') == 5
    assert "Keep your account" in page.text


def test_every_fighter_is_equally_likely_whatever_their_tier_or_place_in_the_registry(reviewer):
    prospect = carded_fighter(reviewer, "Mara Quill")
    Profile.objects.bulk_create(Profile(name="No Card") for _ in range(150))
    champion = carded_fighter(reviewer, "Ivo Brandt", title="world")
    neighbour, dice = carded_fighter(reviewer, "Noor Vale"), Random(2)

    drawn = Counter(packs._any_persons_card(CardType.FIGHTER, dice) for _ in range(240))

    assert drawn.keys() == {each.fighter_card_id for each in (prospect, champion, neighbour)}
    assert all(60 <= count <= 100 for count in drawn.values()), drawn


def test_no_pack_holds_a_child_or_somebody_who_has_opted_out_or_withdrawn(reviewer, player):
    willing, shy, gone = (carded_fighter(reviewer, name) for name in ("Mara Quill", "Ivo Brandt", "Cy Orr"))
    child = carded_fighter(reviewer, "Kit Young", birth_date=born_ago(14))
    guardian_consents(reviewer, child)
    set_opted_out(reviewer, shy, True)
    withdraw_consent(reviewer, gone)
    assert child.cards.get().published

    for seed in range(12):
        extra_pack(player, seed)

    people = player.copies.exclude(card__profile=None).order_by("pk").values_list("card", "serial")
    assert list(people) == [(willing.fighter_card_id, serial) for serial in range(2, 14)]


def test_a_person_who_leaves_as_they_are_drawn_costs_the_collector_nothing(reviewer, player, monkeypatch):
    shy, draw = carded_fighter(reviewer), packs.draw_cards

    def draw_and_then_opt_out(dice):
        cards = draw(dice)
        set_opted_out(reviewer, shy, True)
        return cards

    monkeypatch.setattr(packs, "draw_cards", draw_and_then_opt_out)
    packs.open_pack(player)

    assert player.copies.filter(card__profile=None).count() == player.copies.count() == 5


@pytest.mark.parametrize("people", [{}, {CardType.FIGHTER: 1, CardType.CORNER: 1}])
def test_the_dice_keep_to_the_published_odds(people, monkeypatch):
    monkeypatch.setattr(packs, "_any_persons_card", lambda type, dice: type if people else None)
    dice, rolls = Random(3), 5000

    drawn = [packs.draw_cards(dice) for _ in range(rolls)]

    for slot, cards in zip(SLOTS, zip(*drawn, strict=True), strict=True):
        seen = Counter(catalogue()[card].tier if card in catalogue() else card for card in cards)
        assert sum(slot.odds(people).values()) == pytest.approx(100)
        assert {each: 100 * n / rolls for each, n in seen.items()} == pytest.approx(slot.odds(people), abs=2)


def test_the_odds_are_published_for_the_site_as_it_is(client, reviewer):
    empty = client.get("/api/v1/packs/odds/").json()
    carded_crew(reviewer, cornered=[carded_fighter(reviewer)])
    peopled = client.get("/api/v1/packs/odds/").json()

    assert empty["slots"][4] == {"elite": 65, "legend": 25, "world_champion": 10}
    assert peopled["slots"][4] == {"fighter": 100}
    assert (peopled["slots"][2]["corner"], peopled["slots"][2]["prospect"]) == (10, 54)
    assert sum(peopled["cards"][tier] for tier in Tier) == len(catalogue())
    assert "54%" in client.get("/packs/odds/").text


def test_an_old_pack_still_says_which_cards_were_new_and_links_to_none_that_has_gone(
    client, player, rival, monkeypatch
):
    monkeypatch.setattr(packs, "draw_cards", lambda dice: ["jab", "cross", "cross", "armbar", "haymaker"])
    pulled(player, "jab")
    pack = packs.open_pack(player)
    pulled(player, "armbar")
    gone = pack.copies.get(card="haymaker")
    move_copies([Move(gone.pk, player.pk, rival.pk)], Step.GIVEN)
    client.force_login(player)

    page = client.get(pack.get_absolute_url()).text

    assert re.findall(r">(New|Double|Passed on)<", page) == ["Double", "New", "Double", "New", "Passed on"]
    assert gone.get_absolute_url() not in page
