"""Makes the demo's finished event and its running one. Both are played at a table, so need no bouts."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.dice import Dice
from tournaments.models import Tournament
from tournaments.services import entries, events, guests, results, rounds

_GUESTS = [
    *("Ines Calloway", "Tomasz Reed", "Noor Halvorsen", "Kofi Brandt", "Yuki Marsh", "Dara O’Quill"),
    *("Mateo Lindqvist", "Priya Stroud", "Anouk Sesay", "Bram Okonjo"),
]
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
    league = _start(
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
        rounds.publish(organiser, league.pk)
        _play(organiser, league)
        rounds.pair(organiser, league.pk)
    rounds.publish(organiser, league.pk)
    events.set_timer(organiser, league.pk)
    for user in (organiser, *players):
        user.notifications.update(read=True)


def _start(organiser: User, players: Sequence[User], names: Sequence[str], **settings: object) -> Tournament:
    event = events.create(organiser, {"mode": "table", "description": _NOTE, **settings})
    for player in players:
        entries.join(player, event.pk, {"deck": player.decks.earliest("id").pk})
    guests.add_guests(organiser, event.pk, "\n".join(names))
    events.start(organiser, event.pk)
    return event


def _play(organiser: User, event: Tournament) -> bool:
    """Give every match that is ready a result. False if there was none."""
    ready = list(event.matches.filter(ready=True))
    for match in ready:
        dice = Dice(event.name, match.key)
        needed = event.best_of // 2 + 1
        wins = [needed, dice.below(needed)]
        dice.shuffle(wins)
        results.enter(organiser, event.pk, match.pk, wins=wins)
    return bool(ready)
