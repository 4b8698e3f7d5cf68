import pytest

from bouts.models import Rating, Reign
from bouts.services import ending
from games.interface import Outcome
from tests.bouts.helpers import TITLE, fight
from tests.support.bouts import ApiDoor, PageDoor, beat, start_bout
from tests.support.news import told


def test_a_belt_is_vacated_after_thirty_days_of_unanswered_challenges(door, clock, player, rival):
    fight(door, clock.worker, player, rival, **TITLE)
    clock.run(days=100)
    door(rival).challenge(player, **TITLE)
    clock.run(days=29, hours=23)
    assert door(None).champions() == {"boxing": "player"}

    clock.run(hours=1)

    assert door(None).champions() == {}
    assert "vacant" in player.notifications.first().text


def test_a_defence_or_a_withdrawn_challenge_stops_the_count(api, clock, player, rival):
    beat(player, rival, **TITLE)
    clock.run(days=1)
    challenge = {"opponents": ["player"], **TITLE}
    api(rival).post("/api/v1/bouts/", challenge)
    clock.run(days=10)
    beat(player, rival, **TITLE)
    clock.run(days=1)
    withdrawn = api(rival).post("/api/v1/bouts/", challenge).json()["id"]
    api(rival).post(f"/api/v1/bouts/{withdrawn}/leave/")

    clock.run(days=60)

    assert Reign.objects.get(ended_at=None).defences == 1


def test_a_belt_changes_hands_only_in_a_title_bout_against_its_holder(clock, player, rival, reviewer):
    visitors = [ApiDoor(None), PageDoor(None)]
    beat(player, rival, **TITLE)
    clock.run(days=1)
    beat(rival, player, deck="boxing")
    beat(rival, reviewer, **TITLE)
    beat(reviewer, player, deck="mma", title=True)
    assert [each.champions() for each in visitors] == [{"boxing": "player", "mma": "reviewer"}] * 2
    clock.run(days=1)

    beat(rival, player, **TITLE)

    assert [each.champions() for each in visitors] == [{"boxing": "rival", "mma": "reviewer"}] * 2


def test_a_champion_keeps_the_belt_on_a_draw(player, rival, reviewer):
    beat(player, reviewer, **TITLE)
    bout = start_bout(rival, player, **TITLE)

    ending.finish(bout, list(bout.seats.all()), Outcome(((0, 1),), "split_draw"), digest="")

    reign = Reign.objects.get()
    assert (reign.holder, reign.defences, reign.ended_at) == (player, 1, None)


@pytest.mark.parametrize(("opponents_met", "kept"), [(1, False), (5, True)])
def test_beating_somebody_else_answers_a_challenge_only_if_they_are_ranked(
    api, clock, player, rival, make_user, opponents_met, kept
):
    other = make_user("other")
    beat(player, other, **TITLE)
    Rating.objects.filter(user=other).update(opponents=opponents_met)
    clock.run(days=1)
    api(rival).post("/api/v1/bouts/", {"opponents": ["player"], **TITLE})
    for days in (1, 1, 22, 1):
        clock.run(days=days)
    beat(player, other, **TITLE)

    clock.run(days=5)

    assert Reign.objects.filter(ended_at=None).exists() == kept
    assert len(told(player, "the challenge for your Boxing belt")) == 2
