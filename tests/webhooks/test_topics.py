"""Who is told of what, and that a message holds only what its owner may see when it is sent."""

import pytest
from django.utils import translation

from binders.following.follows import follow
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from registry.services.profiles import withdraw_consent
from registry.services.rejecting import revoke
from tests.support.bouts import play_out, start_bout
from tests.support.children import born_ago
from tests.support.events import Desk
from tests.support.leagues import Shop
from tests.support.organisations import carded_member, verified_organisation
from tests.support.pseudo_language import PSEUDO, pseudo_language
from tests.support.registry import carded_fighter, consenting_person, days_ago, verified_bouts
from webhooks.models import Delivery
from webhooks.sending.bodies import body_of, for_discord
from webhooks.topics.topic import Message


def said_to(webhook):
    """Return the bodies of a webhook's deliveries, oldest first, as they would be sent now."""
    return [body_of(delivery) for delivery in webhook.deliveries.order_by("pk")]


def texts(webhook):
    return [body and (body["type"], body["data"]["text"]) for body in said_to(webhook)]


def test_a_bout_is_told_to_its_players_and_gives_away_nothing_of_the_play(hook, player, rival, reviewer):
    hosts, guests, results, onlookers = (
        hook(player),
        hook(rival),
        hook(rival, "bout.finished"),
        hook(reviewer),
    )
    bout = start_bout(player, rival)
    play.concede(rival, bout.pk)
    play_out(bout)

    assert [body["type"] for body in said_to(hosts)] == ["bout.started", "bout.finished"]
    assert [body["type"] for body in said_to(guests)] == ["bout.challenged", "bout.started", "bout.finished"]
    assert said_to(onlookers) == []
    [finished] = said_to(results)
    assert finished["data"].pop("text").startswith("player v rival: player wins. ")
    assert finished["data"] == {
        "page": f"http://127.0.0.1:8000/bouts/{bout.pk}/",
        "bout": {
            "id": bout.pk,
            "game": "trading",
            "status": "finished",
            "ending": "tko_towel",
            "cancellation": None,
            "your_seat": 1,
            "seats": [
                {"name": "player", "user": "player", "bot": None, "place": 1},
                {"name": "rival", "user": "rival", "bot": None, "place": 2},
            ],
        },
    }


def test_a_bout_against_a_bot_and_a_closed_table_are_told_though_nobody_is_notified(hook, player):
    webhook = hook(player, "bout.finished", "bout.cancelled")
    bout = start_bout(player, bots=["random"])
    play.concede(player, bout.pk)
    play_out(bout)
    lobby.leave_table(player, lobby.open_table(player, read_table_request({"game": "fisto"})).pk)

    assert [body["data"]["bout"]["status"] for body in said_to(webhook)] == ["finished", "cancelled"]


def test_a_move_by_correspondence_is_told_only_while_it_is_awaited(hook, player, rival):
    webhooks = {user.pk: hook(user, "bout.your_move") for user in (player, rival)}
    bout = start_bout(player, rival, clock_seconds=86_400)
    seat = bout.seats.get(user=player)
    play.choose(player, bout.pk, seat.prompt["id"], seat.prompt["default"])

    assert texts(webhooks[player.pk]) == [None]
    assert texts(webhooks[rival.pk]) == [("bout.your_move", "player v rival: rival is to move.")]


def test_an_event_of_guests_is_told_to_its_organisers_from_start_to_standings(hook, player, rival):
    webhook, others = hook(player), hook(rival)
    desk = Desk(player, guests=4, format="swiss", rounds=1, automatic=True)
    desk.favourites_win()

    assert [text for _type, text in texts(webhook)] == [
        "Test Open has started.",
        "Test Open: round 1 is paired.",
        "Test Open, Round 1: P1 v P3. P1 wins.",
        "Test Open, Round 1: P2 v P4. P2 wins.",
        "Test Open: the final standings are in.",
    ]
    _started, paired, decided, _other, finished = (body["data"] for body in said_to(webhook))
    assert (paired["match_count"], paired["matches"][0]) == (2, decided["match"])
    assert [(side["name"], side["place"]) for side in decided["match"]["sides"]] == [("P1", 1), ("P3", 2)]
    assert {row["name"]: row["place"] for row in finished["standings"]} == desk.standings()
    assert desk.entry("P1").key not in str(said_to(webhook))
    assert said_to(others) == []

    desk.correct("P3", "P1")
    assert texts(webhook)[-1] == ("event.match_decided", "Test Open, Round 1: P1 v P3. P3 wins.")
    desk.event.organisers.remove(player)
    assert set(texts(webhook)) == {None}


def test_an_event_that_is_cancelled_with_nobody_in_it_is_told(hook, player):
    webhook = hook(player)
    Desk(player, start=False).do("cancel")

    assert texts(webhook) == [("event.cancelled", "Test Open: it has been cancelled.")]


def test_a_league_is_told_to_its_organisers_with_its_table(hook, player, rival):
    shop = Shop(player, "Ada", "Bo")
    webhook = hook(player, "league.night_added", "league.table_changed", "league.final_seeded")
    chat, others = hook(player, "league.table_changed", format="discord"), hook(rival)

    shop.play(shop.next_night("Ada", "Bo"), "Ada", "Bo")
    shop.do("final", size=2)

    added, changed, final = said_to(webhook)
    assert added["data"]["text"] == "Test League has a new night: Week 2."
    assert [(row["name"], row["points"]) for row in changed["data"]["table"]] == [("Ada", 20), ("Bo", 12)]
    assert final["data"]["text"].startswith("Test League has its final: ")
    assert "updated.\n1. Ada, 20 points\n2. Bo, 12 points\n" in said_to(chat)[0]["content"]
    assert said_to(others) == []


def test_what_needs_an_organiser_is_told(hook, player, rival, reviewer):
    webhook = hook(player, "event.reports_disagree")
    desk = Desk(player, accounts=[rival, reviewer], format="single_elimination")
    match = desk.match("rival", "reviewer")["id"]
    for user in (rival, reviewer):
        desk.do(f"matches/{match}/report", by=user, winner=desk.entry(user.username).pk)

    [body] = said_to(webhook)
    assert body["data"]["text"].startswith("Test Open: the reports disagree")
    assert body["data"]["page"].endswith(f"/{match}/")


def test_a_message_is_in_its_owners_language_whatever_is_active(hook, player):
    player.language = PSEUDO
    player.save()
    webhook = hook(player, "event.started")
    Desk(player, guests=2)

    with pseudo_language(), translation.override("en"):
        assert texts(webhook) == [("event.started", "⟦Test Open has started.⟧")]


def test_a_fighter_is_told_to_followers_of_them_or_their_gym_and_to_its_managers(hook, make_user, reviewer):
    fan, gym_fan, coach, stranger = map(make_user, ("fan", "gym_fan", "coach", "stranger"))
    gym = verified_organisation(reviewer, coach, "Harbour Gym")
    fighter = carded_member(reviewer, gym, "Ada Stone").profile
    follow(fan, fighter), follow(fan, gym), follow(gym_fan, gym)
    *webhooks, unrelated = (hook(user, "fighter.result") for user in (fan, gym_fan, coach, stranger))

    verified_bouts(reviewer, fighter, wins=1)
    [entry] = verified_bouts(reviewer, fighter, losses=1, opponent_name="Bo Reed", **days_ago(3))

    assert [texts(each) for each in webhooks] == [[("fighter.result", "Ada Stone lost to Bo Reed.")]] * 3
    assert said_to(unrelated) == []
    revoke(reviewer, [entry], "It never happened.")
    assert texts(webhooks[0]) == [None]


def test_a_rise_is_told_and_nothing_is_sent_once_the_fighter_has_withdrawn(
    hook, receiver, deliver, player, reviewer
):
    webhook = hook(player)
    fighter = carded_fighter(reviewer, owner=player, wins=9)
    verified_bouts(reviewer, fighter, wins=1)
    assert [text for _type, text in texts(webhook)] == [
        "Mara Quill has a card: Prospect.",
        "Mara Quill has risen to Contender.",
    ]

    withdraw_consent(player, fighter)
    deliver()

    assert (receiver.requests, {each.status for each in webhook.deliveries.all()}) == ([], {"dropped"})


def test_a_child_is_never_told_of_nor_named_as_an_opponent(hook, player, rival, reviewer):
    child = consenting_person(reviewer, "Kit Young", player, birth_date=born_ago(16))
    adult = carded_fighter(reviewer, owner=rival)
    own, opponents = hook(player), hook(rival)

    verified_bouts(
        reviewer, adult, losses=1, opponent=child, opponent_name=child.name, event="Quay Night", **days_ago(2)
    )

    assert not Delivery.objects.filter(webhook=own).exists()
    [body] = said_to(opponents)
    assert "Young" not in str(body)
    assert "Quay" not in str(body)


def test_in_discord_a_name_can_mention_nobody_and_format_nothing(hook, receiver, deliver, player):
    hook(player, "event.started", format="discord")
    desk = Desk(player, guests=2, name="# @everyone <@&12> [win](https://x.test) ||*a*||")
    deliver()

    assert receiver.bodies == [
        {
            "content": "\\# @\u200beveryone \\<@\u200b&12\\> \\[win\\](https\\://x.test) "
            "\\|\\|\\*a\\*\\|\\| has "
            f"started.\n<http://127.0.0.1:8000/events/{desk.id}/>",
            "allowed_mentions": {"parse": []},
            "flags": 4,
        }
    ]


@pytest.mark.parametrize("name", ["*" * 60, "🥊" * 60])
def test_a_long_list_is_cut_to_fit_a_discord_message(name):
    content = for_discord(Message("Standings", "/events/1/", {}, (name,) * 64))["content"]

    assert 1700 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("\n…\n<http://127.0.0.1:8000/events/1/>")
