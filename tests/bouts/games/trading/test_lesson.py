"""The first bout that teaches."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from bouts.games.trading.lesson.script import STEPS
from bouts.games.trading.lesson.services import start_lesson
from bouts.live import advancing
from bouts.models import Bout
from bouts.services import access, lobby, play
from common.errors import Conflict
from games import transcript
from tests.support.bouts import ApiDoor, play_out, prompt_of, start_bout


def page_of(client, bout):
    while advancing.advance(bout.pk):
        pass
    return LexborHTMLParser(client.get(bout.get_absolute_url()).text)


def do_as_asked(client, bout, page, or_else=""):
    form = {"prompt": page.css_first("[name=prompt]").attributes["value"], "attack": or_else}
    form |= {each.attributes["name"]: each.attributes["value"] for each in page.css(".asked > input")}
    client.post(f"/bouts/{bout.pk}/choose/", form)


def blue_attack(bout, exchange):
    return [event.data for event in bout.events.filter(kind="attack") if event.data["seat"]][exchange]


def test_one_press_starts_it_for_a_visitor_and_a_second_returns_to_it(client, db):
    first, second = client.post("/play/lesson/"), client.post("/play/lesson/")

    bout = Bout.objects.get()
    assert first.url == second.url == bout.get_absolute_url()
    assert User.objects.get().is_guest
    assert (bout.status, bout.rated, bout.by_correspondence) == ("live", False, True)


def test_everything_that_the_corner_says_comes_true_for_a_learner_who_does_as_asked(client, player):
    client.force_login(player)
    bout, pages = start_lesson(player), {}
    for prompt, step in STEPS.items():
        page = pages[prompt] = page_of(client, bout)
        assert step.idea in page.css_first(".coaching").text()
        assert {each.attributes["value"] for each in page.css(".asked > input")} == set(step.asks)
        do_as_asked(client, bout, page, or_else="liver-hook")
    result = page_of(client, bout).css_first("#result")

    guards = [event.data["choices"][1]["defence"]["covers"] for event in bout.events.filter(kind="reveal")]
    assert guards[-1] == ["head"]
    assert [blue_attack(bout, exchange)["zone"] for exchange in range(4)] == ["legs", "body", "head", "legs"]
    assert blue_attack(bout, 1)["grade"] == "miss"
    assert pages["r1-e3"].css_first("#marks-blue .opening").text() == "body open"
    assert pages["r1-e3"].css_first(".asked .flag")
    assert blue_attack(bout, 3)["counter"]
    assert result.css_first(".verdict").text().split() == ["Knockout", "You", "win"]
    assert result.css_first(".button").attributes["href"] == "/campaign/"
    assert "Rematch" not in result.text()


def test_a_learner_who_has_spent_their_gas_is_asked_only_for_what_they_can_afford(client, player):
    client.force_login(player)
    bout = start_lesson(player)
    for _ in range(4):
        do_as_asked(client, bout, page_of(client, bout))
    page_of(client, bout)
    prompt = prompt_of(bout, player)
    poorer = {**prompt, "choices": {**prompt["choices"], "gas": 0}}
    bout.seats.filter(user=player).update(prompt=poorer)

    page = page_of(client, bout)

    assert not page.css(".asked")
    assert "Pick your own cards" in page.css_first(".coaching").text()


def test_it_is_a_real_bout_that_verifies_and_can_be_taken_again_but_not_rematched(player):
    bout = play_out(start_lesson(player))

    transcript.verify(access.export(bout, player))
    with pytest.raises(Conflict, match="no rematch"):
        lobby.rematch(player, bout.pk)
    assert start_lesson(player) != bout


def test_the_bout_after_it_still_has_hints(client, player):
    client.force_login(player)
    play_out(start_lesson(player))

    assert page_of(client, start_bout(player, bots=["novice"])).css(".hint")


def test_a_program_can_read_the_steps_and_take_the_lesson(player):
    api = ApiDoor(player).client
    step = api.get("/api/v1/lesson/").json()["steps"][0]
    reply = api.post("/api/v1/lesson/")

    assert reply.status_code == 201
    assert reply.json()["prompt"]["id"] == step["prompt"]
    play.choose(player, reply.json()["id"], step["prompt"], {"attack": step["cards"][0]})
