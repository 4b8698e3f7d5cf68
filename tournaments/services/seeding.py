"""Seeding the field by rating, at random, by hand or by a league's table."""

from collections.abc import Sequence

from django.db import connection, transaction
from django.utils.translation import gettext

from accounts.models import User
from bouts.models import Rating
from bouts.rankings.glicko import Strength
from common import audit
from common.errors import Refused
from games.dice import Dice
from tournaments.formats.clubs import seeds_with_clubmates_apart
from tournaments.formats.plan import MAX_FIELD
from tournaments.leagues.season import Season
from tournaments.models import Entry, EntryStatus, Seeding, Tournament
from tournaments.services.access import entries_of, entry_in, lock_to_organise, require_not_started
from tournaments.services.clubs import clubs_to_separate


def in_seed_order(event: Tournament) -> list[Entry]:
    """Return the entries that have a place, in the order in which they would be seeded now."""
    entries = list(entries_of(event).filter(status=EntryStatus.ENTERED))
    if event.seeding == Seeding.RANDOM:
        return sorted(entries, key=lambda entry: Dice(event.salt, "seed", entry.pk).below(1 << 50))
    if event.seeding == Seeding.HAND:
        return sorted(entries, key=lambda entry: entry.seed or MAX_FIELD + 1)
    if event.seeding == Seeding.LEAGUE and event.league:
        return Season(event.league).in_table_order(entries)
    rated = Rating.objects.filter(game=event.game, user__entries__tournament=event)
    ratings: dict[int | None, float] = dict(rated.values_list("user", "rating"))
    return sorted(entries, key=lambda entry: -ratings.get(entry.user_id, Strength.rating))


def in_draw_order(event: Tournament) -> list[Entry]:
    """Return the field as a start now would seed it, after any trades that keep clubmates apart."""
    field = {entry.pk: entry for entry in in_seed_order(event)}
    if len(field) > 1 and (clubs := clubs_to_separate(event)):
        return [field[id] for id in seeds_with_clubmates_apart(event.plan, list(field), clubs)]
    return list(field.values())


def store_seeds(event: Tournament, entries: Sequence[Entry]) -> None:
    """Save this order as the event's seeds, from 1, and clear everybody else's."""
    event.entries.update(seed=None)
    for seed, entry in enumerate(entries, 1):
        entry.seed = seed
    # For the largest field, `bulk_update` would hold the lock for over a second while it built its SQL.
    with connection.cursor() as cursor:
        seeds = [(entry.seed, entry.pk) for entry in entries]
        cursor.executemany("UPDATE tournaments_entry SET seed = %s WHERE id = %s", seeds)


@transaction.atomic
def set_seeds(user: User, event_id: int, order: Sequence[int]) -> None:
    """Seed these entries first, in this order, and the rest after them as they are."""
    event = lock_to_organise(user, event_id)
    require_not_started(event)
    rest = {entry.pk: entry for entry in in_seed_order(event)}
    if len(set(order)) < len(order) or not rest.keys() >= set(order):
        raise Refused(
            gettext("Only entries that have a place can be seeded, and each once."), code="bad_seeds"
        )
    first = [rest.pop(id) for id in order]
    store_seeds(event, [*first, *rest.values()])
    event.save_change(seeding=Seeding.HAND)
    audit.record(user, "event.seeded", event, order=list(order))


@transaction.atomic
def move_seed(user: User, event_id: int, entry_id: int, seed: int) -> None:
    """Give an entry this seed before the start. Those between move along one."""
    event = lock_to_organise(user, event_id)
    moved = entry_in(event, entry_id)
    others = [entry.pk for entry in in_seed_order(event) if entry != moved]
    set_seeds(user, event_id, [*others[: seed - 1], moved.pk])
