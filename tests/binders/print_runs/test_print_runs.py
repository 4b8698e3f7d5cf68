"""Printing a run, and claiming its cards."""

import re

import pytest
import time_machine
from django.conf import settings as site_settings
from django.test import Client
from django.utils import timezone

from accounts.models import User
from binders.models import Copy, PrintedCode, PrintRun
from binders.print_runs import claiming, runs
from binders.print_runs.codes import ALPHABET, LENGTH, grouped, read_code
from binders.print_runs.printing import run_pdf
from binders.services.people import set_opted_out
from binders.trades import offers
from common.errors import Refused
from operations.personal_data.deleting import delete_account
from registry.organisations.leaving import remove
from registry.services.merging import merge
from registry.services.profiles import update_profile, withdraw_consent
from tests.support.children import born_ago, guardian_consents
from tests.support.news import told
from tests.support.organisations import carded_member, verified_organisation
from tests.support.registry import carded_fighter
from tests.support.trades import audit_problems, codes_of, printed_text, scanned, steps_of


@pytest.fixture
def fighter(make_user):
    return make_user("fighter")


@pytest.fixture
def mara(reviewer, fighter):
    return carded_fighter(reviewer, owner=fighter)


@pytest.fixture
def run(fighter, mara):
    return runs.print_run(fighter, mara.fighter_card_id, 3)


def claim(client, code):
    reply = client.post(f"/api/v1/printed-codes/{code}/claim/")
    return reply.status_code, reply.json().get("code") or reply.json()["serial"]


def code_of(act, *arguments):
    with pytest.raises(Refused) as raised:
        act(*arguments)
    return raised.value.code


@pytest.mark.parametrize(
    "typed",
    [
        "0125-68VA-CEHK-MPTX",
        " 0125 68va\u00a0cehk\u200b–mptx\n",
        "OlZS-GBUA-CEHK-MPTX",
        "qI25.68va.cehk.mptx",
        "０１２５６８ＶＡＣＥＨＫＭＰＴＸ",
        "О125-6ВVА-СЕНК-МРТХ",
        "๐๑๒๕-68VA-CEHK-MPTX",
        "https://cards.example.org/claim/012568VACEHKMPTX/?from=chat",
    ],
)
def test_a_code_reads_the_same_however_it_was_typed(typed):
    assert read_code(typed) == "012568VACEHKMPTX"


def test_a_code_claims_its_own_number_once(api, player, rival, fighter, run):
    code = codes_of(run)[1]

    assert [claim(api(player), grouped(code).lower()) for _ in range(2)] == [(200, 3)] * 2
    assert claim(api(rival), code) == (409, "already_claimed")

    assert steps_of(player.copies.get().pk) == ["printed", "claimed"]
    assert told(fighter, "claimed") == ["A card of Mara Quill that you printed has been claimed."]
    shown = api(fighter).get(f"/api/v1/print-runs/{run.pk}/").json()
    assert [shown[name] for name in ("first_serial", "last_serial", "claimed", "unclaimed")] == [2, 4, 1, 2]
    # It came from the fighter's hand and not with the account, so a new account may give it away.
    offers.accept(rival, offers.offer(player, rival, [player.copies.get().pk], []).pk)
    assert claim(api(player), code) == (409, "already_claimed")
    assert audit_problems() == []


@time_machine.travel(timezone.now(), tick=False)
def test_guessing_is_rate_limited_on_every_route_and_hopeless(api, client, settings, player, run):
    guesses_a_year = site_settings.RATE_LIMITS["codes"][1] * 60 * 24 * 365
    assert read_code(ALPHABET) == ALPHABET
    # A thousand addresses that guess for a year, at a million live codes, find one 1 time in 600,000.
    assert 1000 * guesses_a_year * 10**6 / len(ALPHABET) ** LENGTH < 1 / 600_000
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"codes": (1, 3)}

    def look(code):
        paths = (f"/claim/{code}/", f"/claim/?code={code}", f"/api/v1/printed-codes/{code}/")
        return [client.get(path).status_code for path in paths]

    assert look("0" * LENGTH) == [404, 200, 404]
    assert look(codes_of(run)[0]) == [429, 429, 429]
    assert [claim(api(player), code)[0] for code in ("0" * LENGTH, codes_of(run)[0])] == [404, 429]


def test_scanning_claims_nothing_and_one_press_gives_a_visitor_their_first_card(client, run):
    path, accounts = f"/claim/{codes_of(run)[0]}/", User.objects.count()
    assert "Claim this card" in client.get(path).text
    assert client.head(path).status_code == 200
    assert (User.objects.count(), Copy.objects.filter(serial=2, owner=None).exists()) == (accounts, True)

    page = client.post(path, follow=True).text

    assert all(words in page for words in ("It’s yours", "Keep your account", "Open a free pack"))
    assert Copy.objects.get(serial=2).owner.is_guest
    latecomer = Client()
    assert "Already claimed" in latecomer.get(path).text
    assert "Already claimed" in latecomer.post(path, follow=True).text
    assert User.objects.count() == accounts + 1


def test_a_printer_is_warned_while_the_codes_would_lead_to_this_computer_alone(
    client, settings, fighter, run
):
    client.force_login(fighter)
    for address, is_warned in (("http://127.0.0.1:8000", True), ("https://cards.example", False)):
        settings.SITE_URL = address
        assert ("no public address" in client.get(run.get_absolute_url()).text) is is_warned


def test_a_mistyped_code_says_what_is_wrong_and_a_good_one_leads_to_its_card(client, run):
    code = codes_of(run)[0]
    assert "has 16 letters and digits, but that has 15" in client.get("/claim/", {"code": code[1:]}).text
    assert client.get("/claim/", {"code": grouped(code).lower()})["Location"] == f"/claim/{code}/"


def test_cancelling_a_run_stops_only_its_unclaimed_codes_and_frees_no_number(api, player, fighter, run):
    kept, lost, _ = codes_of(run)
    claiming.claim(player, kept)

    for _ in range(2):
        shown = api(fighter).post(f"/api/v1/print-runs/{run.pk}/cancel/").json()

    assert (shown["claimed"], shown["unclaimed"]) == (1, 0)
    assert claim(api(player), lost) == (409, "run_cancelled")
    assert player.copies.get().serial == 2
    assert code_of(run_pdf, fighter, run) == "nothing_to_print"
    assert runs.run_for(fighter, runs.print_run(fighter, run.card_id, 1).pk).first_serial == 5
    assert audit_problems() == []


def test_a_gym_prints_for_its_people_and_only_the_printer_sees_the_codes(make_user, reviewer, player):
    coach, deputy = make_user("coach"), make_user("deputy")
    gym = verified_organisation(reviewer, coach)
    gym.managers.add(deputy)
    place = carded_member(reviewer, gym)
    card = place.profile.fighter_card_id
    run = runs.print_run(coach, card, 2)

    assert len(runs.codes_to_print(coach, run)) == 2
    assert code_of(runs.codes_to_print, deputy, run) == "permission_denied"
    assert code_of(runs.cancel_run, player, run.pk) == "not_found"
    for user, card_id in ((player, card), (reviewer, card), (coach, "jab"), (coach, "no-such-card")):
        assert code_of(runs.print_run, user, card_id, 1) == "permission_denied"

    runs.cancel_run(deputy, runs.print_run(coach, card, 1).pk)
    assert told(coach, "cancelled") == ["A printed run of Ada Stone has been cancelled."]
    remove(coach, place)
    assert code_of(runs.codes_to_print, coach, run) == "permission_denied"

    code = codes_of(run)[0]
    delete_account(coach)
    assert claiming.claim(player, code).owner == player


def test_a_card_can_be_printed_only_so_often(monkeypatch, fighter, run):
    monkeypatch.setattr(runs, "MOST_A_MONTH", 5)
    runs.cancel_run(fighter, run.pk)

    assert code_of(runs.print_run, fighter, run.card_id, 3) == "too_many_printed"
    with time_machine.travel(timezone.now() + runs.MONTH):
        assert runs.print_run(fighter, run.card_id, 5).size == 5


def become_a_child(reviewer, profile):
    update_profile(reviewer, profile, birth_date=born_ago(12))
    guardian_consents(reviewer, profile)


@pytest.mark.parametrize(
    "change",
    [become_a_child, withdraw_consent, lambda reviewer, profile: set_opted_out(reviewer, profile, True)],
)
def test_the_card_of_a_child_or_of_somebody_unwilling_is_neither_printed_shown_nor_claimed(
    change, api, client, reviewer, player, fighter, mara, run
):
    code = codes_of(run)[0]

    change(reviewer, mara)

    assert code_of(runs.print_run, fighter, run.card_id, 1) == "not_collectable"
    assert code_of(run_pdf, fighter, run) == "not_collectable"
    assert claim(api(player), code) == (409, "not_collectable")
    page = client.get(f"/claim/{code}/")
    assert (page.status_code, "Quill" in page.text) == (409, False)


def test_a_code_outlives_a_merge_and_claims_a_copy_of_the_kept_card(reviewer, player, fighter, mara, run):
    keep = carded_fighter(reviewer, "M. Quill")

    merge(reviewer, keep, mara)

    assert claiming.claim(player, codes_of(run)[0]).card_id == keep.fighter_card_id
    assert len(runs.codes_to_print(fighter, runs.run_for(fighter, run.pk))) == 2
    assert audit_problems() == []


def test_the_audit_finds_a_missing_code_and_a_cancelled_run_that_still_works(run):
    PrintedCode.objects.last().delete()
    PrintRun.objects.update(cancelled_at=timezone.now())

    assert audit_problems() == [
        f"Printed run {run.pk}: it has 3 cards, 2 codes and 2 copies in the ledger.",
        f"Printed run {run.pk}: it is cancelled, but 2 of its codes still work.",
    ]


@pytest.mark.slow
def test_each_printed_back_scans_as_the_code_under_it_and_lies_behind_its_own_number(
    client, monkeypatch, player, fighter, mara
):
    monkeypatch.setattr("common.background._works_in_place", True)
    run = runs.print_run(fighter, mara.fighter_card_id, 11)
    claimed, *codes = codes_of(run)
    claiming.claim(player, claimed)
    client.force_login(fighter)

    reply = client.get(f"/print-runs/{run.pk}/cards.pdf")

    assert "no-store" in reply["Cache-Control"]
    fronts, backs = (printed_text(reply.content, page) for page in (1, 2))
    turned = [2, 1, 0, 5, 4, 3, 8, 7, 6]
    assert re.findall(r"NO\. (\d+)", fronts) == [str(3 + place) for place in range(9)]
    assert re.findall(r"NO\. (\d+)", backs) == [str(3 + place) for place in turned]
    assert re.findall(r"(?:\w{4}-){3}\w{4}", backs) == [grouped(codes[place]) for place in turned]
    in_reading_order = sorted(scanned(reply.content, 2), key=lambda each: (each[2] // 88, each[1]))
    assert [text for text, *_ in in_reading_order] == [
        f"{site_settings.SITE_URL}/claim/{codes[place]}/" for place in turned
    ]
    assert grouped(codes[9]) in printed_text(reply.content, 4)
    shop = client.get(f"/print-runs/{run.pk}/cards.pdf?layout=shop").content
    assert [text for text, *_ in scanned(shop, 20)] == [f"{site_settings.SITE_URL}/claim/{codes[9]}/"]
