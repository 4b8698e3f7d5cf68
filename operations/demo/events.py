"""Makes the demo's finished event, its running one and its league. All are in person, so need no bouts."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.dice import Dice
from tournaments.leagues import managing, nights
from tournaments.models import Tournament
from tournaments.services import entries, events, guests, results, rounds

_GUESTS = [
    *("Ines Calloway", "Tomasz Reed", "Noor Halvorsen", "Kofi Brandt", "Yuki Marsh", "Dara O’Quill"),
    *("Mateo Lindqvist", "Priya Stroud", "Anouk Sesay", "Bram Okonjo"),
]
_REGULARS = ["Odile Farrant", "Sunan Keel", "Marek Ashby", "Tilda Nwosu", "Ravi Penhale", "Lio Castellan"]
_NEWCOMERS = ["Wim Adeyo", "Hana Brook", "Caspar Yun"]
_NOTE = "A fictional event, made for the demo."


def add_events(accounts: Mapping[str, User]) -> None:
    organiser, players = accounts["organiser"], [accounts["player"], accounts["rival"]]
    cup = _start(
        organiser,
        players,
        _GUESTS[:6],
        name="Harbour Cup",
        format="double_elimination",
        rules="mma",
        title_final=True,
        starts_at=timezone.now().replace(minute=0) - timedelta(days=7),
    )
    while _play(organiser, cup):
        pass
    _add_league(organiser, players)
    swiss = _start(
        organiser,
        players,
        _GUESTS,
        name="Friday Fight Night",
        format="swiss",
        cut=4,
        best_of=3,
        round_minutes=50,
        starts_at=timezone.now().replace(minute=0) - timedelta(hours=2),
    )
    for _ in range(2):
        rounds.publish(organiser, swiss.pk)
        _play(organiser, swiss)
        rounds.pair(organiser, swiss.pk)
    rounds.publish(organiser, swiss.pk)
    events.set_timer(organiser, swiss.pk)
    for user in (organiser, *players):
        user.notifications.update(read=True)


def _add_league(organiser: User, players: Sequence[User]) -> None:
    """Make a league with four nights played, a few faces missing from each, and a fifth night to come."""
    about = {"name": "Lantern Street League", "description": "A fictional league, made for the demo."}
    league = managing.create(organiser, about | {"best_nights": 3, "attendance_points": 1})
    start = timezone.now().replace(minute=0) - timedelta(days=25)
    night = _start(organiser, players, _REGULARS, name="Lantern Street, week 1", starts_at=start)
    nights.add_night(organiser, league.pk, night.pk)
    for week in range(1, 5):
        while _play(organiser, night):
            pass
        night = nights.add_night(organiser, league.pk)
        if week < 4:
            events.change(
                organiser, night.pk, {"starts_at": start + timedelta(weeks=week), "seeding": "league"}
            )
            here = list(league.members.values_list("pk", flat=True))
            Dice(league.name, week).shuffle(here)
            nights.enter_from_roster(organiser, night.pk, here[:7])
            guests.add_guests(organiser, night.pk, _NEWCOMERS[week - 1])
            events.start(organiser, night.pk)


def _start(organiser: User, players: Sequence[User], names: Sequence[str], **settings: object) -> Tournament:
    event = events.create(organiser, {"mode": "table", "description": _NOTE, **settings})
    for player in players:
        entries.join(player, event.pk, {"deck": player.decks.earliest("id").pk})
    guests.add_guests(organiser, event.pk, "\n".join(names))
    events.start(organiser, event.pk)
    return event


def _play(organiser: User, event: Tournament) -> bool:
    """Give every match that is ready a result. Return False if there was none."""
    ready = list(event.matches.filter(ready=True))
    for match in ready:
        dice = Dice(event.name, match.key)
        needed = event.best_of // 2 + 1
        wins = [needed, dice.below(needed)]
        dice.shuffle(wins)
        results.enter(organiser, event.pk, match.pk, wins=wins)
    return bool(ready)
