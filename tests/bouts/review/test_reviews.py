"""Asking for the review of a bout, through its page and the API."""

import json
from dataclasses import replace
from datetime import timedelta
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from bouts.games.hosted import ADAPTERS
from bouts.live import advancing
from bouts.models import Bout, BoutReview
from bouts.review.tasks import make_review
from bouts.services import play
from games.trading.review.findings import review
from operations.personal_data import deleting, exporting
from tests.bouts.helpers import page
from tests.operations.test_accessibility import faults_on
from tests.support.bouts import ApiDoor, PageDoor, beat, play_out, prompt_of, start_bout


@pytest.fixture
def work(monkeypatch):
    """Make reviews in this process, and return a function that sets how. They begin as quick ones."""
    adapter = ADAPTERS["trading"]

    def use(findings):
        monkeypatch.setattr(adapter, "review_page", replace(adapter.review_page, findings=findings))

    monkeypatch.setattr("common.background._works_in_place", True)
    use(partial(review, trials=16))
    return use


@pytest.fixture
def bout(db, player, rival):
    """A bout in which `player` did nothing for a round, and gave up."""
    bout = start_bout(player, rival, deck="kickboxing")
    for _ in range(3):
        play.choose(player, bout.pk, prompt_of(bout, player)["id"], {"defence": "basic-guard-low"})
        theirs = prompt_of(bout, rival)
        play.choose(rival, bout.pk, theirs["id"], theirs["default"])
        advancing.advance(bout.pk)
    play.concede(player, bout.pk)
    return play_out(bout)


@pytest.fixture(autouse=True)
def _one_deal(monkeypatch):
    monkeypatch.setattr("bouts.models.table.secrets.token_hex", lambda size: "5" * 2 * size)


def ask(bout, user):
    return ApiDoor(user).client.get(f"/api/v1/bouts/{bout.pk}/review/")


def made(bout, user):
    ask(bout, user)
    make_review(BoutReview.objects.get(seat__bout=bout, seat__user=user).pk)
    return ask(bout, user).json()


def test_a_review_is_made_by_the_worker_and_only_once_its_player_asks(worker, work, bout, player, rival):
    link = f'href="/bouts/{bout.pk}/review/"'
    assert (link in page(bout, player), link in page(bout, None)) == (True, False)
    worker.settle()
    assert not BoutReview.objects.exists()

    first = ask(bout, player)
    worker.settle()
    second = ask(bout, player)

    assert (first.status_code, first.json()["status"], first.json()["findings"]) == (202, "pending", None)
    assert (second.status_code, second.json()["status"]) == (200, "ready")
    assert len(second.json()["findings"]["chances"]) == 3
    assert [each.seat.user for each in BoutReview.objects.all()] == [player]


def test_the_page_waits_and_then_shows_each_chance_and_each_costly_choice(work, bout, player):
    assert "Going over the tape" in page(bout, player, "review/")
    poll = PageDoor(player).client.get(f"/bouts/{bout.pk}/review/", headers={"HX-Request": "true"})
    assert poll.status_code == 204

    findings = made(bout, player)["findings"]
    html = page(bout, player, "review/")

    assert html.count('<td class="number">') >= 2 * len(findings["chances"])
    assert html.count("See this moment in the replay") == len(findings["choices"]) > 0
    assert f"Round 1, exchange {findings['choices'][0]['exchange']}" in html
    assert "hx-trigger" not in html.partition('id="review"')[2]


@pytest.mark.parametrize(
    ("luck", "verdict"),
    [
        (-4, "The luck was about even."),
        (-14, "The luck went against you, but the choices counted for more."),
        (-40, "The rolls and your draws went against you."),
    ],
)
def test_the_page_blames_luck_only_if_it_outweighed_the_choices(work, bout, player, luck, verdict):
    lost = [{"round": 1, "exchange": 1, "chance": 0, "luck": luck}]
    work(lambda *bout: {"start": 50, "chances": lost, "luck": luck, "luck_margin": 3, "choices": []})
    made(bout, player)

    assert verdict in page(bout, player, "review/")


def test_a_bout_that_was_given_up_at_once_has_a_review_with_nothing_in_it(work, db, player, rival):
    bout = start_bout(player, rival)
    play.concede(player, bout.pk)

    assert made(play_out(bout), player)["findings"]["chances"] == []
    assert "No other choice was clearly better" in page(bout, player, "review/")


@pytest.mark.parametrize(
    ("held", "code"),
    [({"sealed": True}, "seed_secret"), ({"secret_until": timezone.now() + timedelta(days=9)}, "held_back")],
)
def test_while_the_seed_is_held_back_there_is_no_review_and_no_link(bout, player, held, code):
    Bout.objects.update(**held)

    assert ask(bout, player).json()["code"] == code
    assert PageDoor(player).client.get(f"/bouts/{bout.pk}/review/").status_code in (403, 409)
    assert "/review/" not in page(bout, player)
    assert not BoutReview.objects.exists()


def test_a_live_bout_and_another_game_have_no_review(db, player, rival):
    live, other = start_bout(player, rival), beat(player, rival, game="fightcard")

    assert [ask(each, player).json()["code"] for each in (live, other)] == ["not_finished", "no_review"]
    assert "/review/" not in page(other, player)


def test_one_that_failed_says_so_and_is_tried_again_when_asked_for_later(work, bout, player, time_machine):
    work(lambda *bout: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        made(bout, player)
    assert ask(bout, player).json()["status"] == "failed"
    assert "could not be made" in page(bout, player, "review/")

    work(partial(review, trials=2))
    time_machine.move_to(timezone.now() + timedelta(minutes=2))

    assert made(bout, player)["status"] == "ready"


def test_only_new_reviews_count_towards_the_rate_limit(bout, player, rival, settings, time_machine):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": (1, 1)}
    another = beat(player, rival)
    time_machine.move_to(timezone.now(), tick=False)

    assert [ask(each, player).status_code for each in (bout, bout, another)] == [202, 202, 429]


def test_a_review_is_exported_with_its_account_and_deleted_with_it(work, bout, player, rival):
    findings, file = made(bout, player)["findings"], BytesIO()
    ask(bout, rival)

    exporting.write(player, file)
    deleting.delete_account(player)

    assert json.loads(ZipFile(file).read(f"bouts/{bout.pk}.json"))["review"] == findings
    assert [each.seat.user for each in BoutReview.objects.all()] == [rival]


@pytest.mark.slow
def test_a_player_follows_the_link_and_the_whole_review_appears(worker, front_server, visit, bout, player):
    tab = visit(front_server.url, player.username)
    tab.goto(bout.get_absolute_url())

    tab.get_by_role("link", name="Review", exact=True).click()

    expect(tab.get_by_role("heading", name="Your chance of winning")).to_be_visible(timeout=90_000)
    assert list(faults_on(tab)) == []
    tab.get_by_role("link", name="See this moment in the replay").first.click()
    expect(tab.get_by_role("heading", level=1)).to_contain_text("Replay")
