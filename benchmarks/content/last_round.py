"""Adds an in-person Swiss that is in its last round. It uses only models, so it runs in release 1 too."""

from random import Random

from django.db import transaction

from accounts.models import User
from tournaments.models import Entry, StoredMatch, Tournament


@transaction.atomic
def add_swiss(organiser: str, entrants: int, rounds: int) -> dict[str, object]:
    """Add the event, and return its id with the id and the sides of each match that is in play.

    Each round pairs neighbours in the order of wins, and results are random. The standings are left for the
    event's next change to derive.
    """
    owner, dice = User.objects.get(username=organiser), Random(0)
    event = Tournament.objects.create(
        name="Big Open",
        owner=owner,
        game="fisto",
        mode="table",
        format="swiss",
        rounds=rounds,
        round=rounds,
        status="running",
        step="play",
    )
    event.organisers.add(owner)
    guests = User.objects.bulk_create(User(username=f"guest{n}", password="!") for n in range(entrants))
    entries = Entry.objects.bulk_create(
        Entry(tournament=event, user=guest, display_name=f"Entrant {seed}", seed=seed)
        for seed, guest in enumerate(guests, 1)
    )
    wins = dict.fromkeys((entry.pk for entry in entries), 0)
    for round in range(1, rounds + 1):
        order = sorted(wins, key=lambda who: (-wins[who], dice.random()))
        matches = [
            _match(event, round, position, list(sides))
            for position, sides in enumerate(zip(order[::2], order[1::2], strict=True), 1)
        ]
        StoredMatch.objects.bulk_create(matches)
        wins |= {match.sides[0]: wins[match.sides[0]] + 1 for match in matches}
    return {"event": event.pk, "matches": [(match.pk, match.sides) for match in matches]}


def _match(event: Tournament, round: int, position: int, sides: list[int]) -> StoredMatch:
    is_over = round < event.round
    return StoredMatch(
        tournament=event,
        key=f"s{round}-{position}",
        bracket="swiss",
        round=round,
        position=position,
        table=position,
        title=f"Round {round}",
        sides=sides,
        ready=not is_over,
        result={"places": [1, 2], "how": "played", "wins": [1, 0], "draws": 0} if is_over else None,
    )
