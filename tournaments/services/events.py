"""Creating and running an event: its settings and organisers, check-in, the start and cancelling."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.lookup import user_named
from accounts.services.standing import require_available
from common import audit
from common.api.requests import validated
from common.errors import Conflict, Forbidden, Refused
from common.names import require_names
from games.dice import Dice
from tournaments import notifications
from tournaments.api.request_serializers import ChangedSettings, Settings
from tournaments.formats.event import Step, next_round
from tournaments.formats.plan import Format
from tournaments.models import EntryStatus, League, ListsShown, Mode, Phase, Seeding, Tournament
from tournaments.reports import problems
from tournaments.services import entries, seeding, voiding
from tournaments.services.access import (
    entries_of,
    lock_event,
    lock_to_organise,
    require_not_started,
    require_organiser,
    require_unfinished,
)
from tournaments.services.stored_matches import Draw, open_lists

CHANGEABLE_LATER = frozenset(
    {"name", "description", "rounds", "cut", "automatic", "lists_shown", "round_minutes", "clock_seconds"}
)
"""The settings that can still be changed after the start."""


@transaction.atomic
def create(
    user: User, data: Mapping[str, Any], league: League | None = None, *, is_league_final: bool = False
) -> Tournament:
    """Announce an event with the settings in `data`, and make the user its owner."""
    if user.is_guest:
        raise Forbidden(
            gettext("Give your guest account a name and a password before you organise an event.")
        )
    event = Tournament(
        owner=user, league=league, is_league_final=is_league_final, **validated(Settings, data)
    )
    _set_terms(event, validated(event.adapter.event_form, data))
    _check(event)
    event.save()
    event.organisers.add(user)
    audit.record(user, "event.created", event)
    return event


@transaction.atomic
def change(user: User, event_id: int, data: Mapping[str, Any]) -> None:
    """Change the settings in `data`. A change of game or terms discards the line-ups entered."""
    event = lock_to_organise(user, event_id)
    changes = {
        name: new for name, new in validated(ChangedSettings, data).items() if new != getattr(event, name)
    }
    _check_changeable(event, changes)
    kept = {} if "game" in changes else event.choices
    for name, value in changes.items():
        setattr(event, name, value)
    choices = validated(event.adapter.event_form, {**kept, **data})
    if "game" in changes or choices != event.choices:
        require_not_started(event)
        _set_terms(event, choices)
        _return_lineups(event)
        changes |= {"choices": event.choices, "terms": event.terms}
    _check(event)
    event.plan.check_room(event.entries.filter(status=EntryStatus.ENTERED).count())
    event.save_change(problem="", **changes)
    audit.record(user, "event.changed", event, settings=sorted(changes))
    if event.is_drawn:
        Draw(event).settle()
    else:
        entries.fill_places(event)


def _set_terms(event: Tournament, choices: dict[str, Any]) -> None:
    event.choices = choices
    event.terms = event.adapter.event_terms(event.owner, choices, Dice(event.salt, "terms"))


def _return_lineups(event: Tournament) -> None:
    """Discard the line-ups entered under the old terms, and ask their entrants for new ones."""
    entered = entries_of(event).filter(lineup__isnull=False)
    notifications.tell(notifications.TERMS_CHANGED, event, entered)
    event.entries.update(lineup=None, lineup_name="", lineup_choices={})


def _check_changeable(event: Tournament, changes: Mapping[str, Any]) -> None:
    if event.hidden and changes.keys() & {"name", "description"}:
        detail = gettext("A moderator has hidden this event, so its name and description cannot be changed.")
        raise Conflict(detail, code="hidden")
    if event.is_ahead:
        return
    if fixed := sorted(changes.keys() - CHANGEABLE_LATER):
        detail = gettext("The event has started, so these are fixed: %(settings)s.")
        fields = {name: [gettext("Fixed at the start.")] for name in fixed}
        raise Conflict(
            detail % {"settings": ", ".join(fixed).replace("_", " ")}, code="started", fields=fields
        )
    if event.cut_without is not None and changes.keys() & {"rounds", "cut"}:
        raise Conflict(gettext("The cut has been made. Take it back first."), code="cut_made")
    if "rounds" in changes and (changes["rounds"] or 0) < max(1, event.round):
        detail = gettext("Give at least %(fewest)d: a round that is published must be taken back first.")
        raise Refused.about("rounds", detail % {"fewest": max(1, event.round)})


def _check(event: Tournament) -> None:
    game = event.adapter.game
    require_names(event)
    event.plan.check_room(event.cap or 0)
    if event.table_size not in game.seats:
        detail = gettext("%(game)s seats at most %(most)d at a table.")
        raise Refused.about("table_size", detail % {"game": game.name, "most": game.seats[-1]})
    if event.seeding == Seeding.LEAGUE and event.league_id is None:
        raise Refused.about(
            "seeding", gettext("This event is in no league, so it has no table to seed from.")
        )
    if event.pk and not event.is_online and event.entries.exclude(bot="").exists():
        raise Refused(gettext("Bots play only online. Remove them first."), code="bots_online")
    if event.pk and event.entries.exclude(bot__in=["", *game.bots]).exists():
        detail = gettext("%(game)s has other bots. Remove those entered first.")
        raise Refused(detail % {"game": game.name}, code="unknown_bot")


@transaction.atomic
def appoint(user: User, event_id: int, username: str) -> None:
    """Make an account a co-organiser, who can do anything except remove the owner."""
    event, other = lock_to_organise(user, event_id), user_named(username)
    if other.is_guest:
        raise Refused(gettext("A guest account cannot organise. It needs a password first."), code="guest")
    require_available(other)
    event.organisers.add(other)
    event.save_change()
    announce(notifications.APPOINTED, event, [other.pk])
    audit.record(user, "event.appointed", event, user=other.pk)


@transaction.atomic
def dismiss(user: User, event_id: int, username: str) -> None:
    """Remove a co-organiser."""
    event, other = lock_to_organise(user, event_id), user_named(username)
    if other.pk == event.owner_id:
        raise Refused(gettext("The event's owner always organises it."), code="owner")
    event.organisers.remove(other)
    event.save_change()
    audit.record(user, "event.dismissed", event, user=other.pk)


@transaction.atomic
def open_check_in(user: User, event_id: int) -> None:
    """From now on, only those who check in will be in the draw."""
    event = lock_to_organise(user, event_id)
    require_not_started(event)
    if event.status != Phase.CHECK_IN:
        event.save_change(status=Phase.CHECK_IN)
        notifications.tell(notifications.CHECK_IN_OPENED, event, entries_of(event))
        audit.record(user, "event.check_in_opened", event)


@transaction.atomic
def start(user: User, event_id: int) -> None:
    """Seed the field and make the draw. A Swiss round that you review still has to be published."""
    event = lock_to_organise(user, event_id)
    require_not_started(event)
    _start(event, user)


def due_to_start() -> QuerySet[Tournament]:
    """Return the automatic events whose starting time has come."""
    ahead = Tournament.objects.filter(status__in=[Phase.SIGN_UP, Phase.CHECK_IN], problem="")
    runs_itself = Q(automatic=True) | Q(automatic=None, mode=Mode.ONLINE)
    return ahead.filter(runs_itself, starts_at__lte=timezone.now())


@transaction.atomic
def start_on_time(event_id: int) -> None:
    """Start the event if it is due. If it cannot start, store why and tell its organisers."""
    event = lock_event(event_id)
    if not due_to_start().filter(pk=event_id).exists():
        return
    try:
        with transaction.atomic():
            _start(lock_event(event_id), None)
    except Refused as error:
        event.save_change(problem=problems.NOT_STARTED % {"reason": error.detail})
        notifications.tell_organisers(notifications.HELD_UP, event)


def _start(event: Tournament, user: User | None) -> None:
    # What the start changes is logged with it, so that taking it back can restore that.
    changed: dict[str, object] = {}
    if event.status == Phase.CHECK_IN:
        changed |= entries.close_check_in(event)
    field = seeding.in_draw_order(event)
    event.plan.check_field(len(field))
    if event.is_online and event.entries.filter(status=EntryStatus.ENTERED, lineup__isnull=True).exists():
        entries.require_default_lineup(event, problems.NO_DEFAULT_LINEUP)
    seeding.store_seeds(event, field)
    event.save_change(rules_version=event.adapter.game.versions[-1])
    if event.format == Format.SWISS and event.rounds is None:
        event.save_change(rounds=event.plan.rounds_for(len(field)))
        changed["usual_rounds"] = event.rounds
    audit.record(user, "event.started", event, entrants=len(field), **changed)
    draw = Draw(event)
    if not event.runs_itself and (state := draw.state()).step == Step.PAIR:
        event.draft = next_round(event.plan, draw.facts, state)
    draw.settle()


@transaction.atomic
def show_lists(user: User, event_id: int) -> None:
    """Make the line-ups public, with the seeds, exports and corner replays of the bouts."""
    event = lock_event(event_id)  # A cancelled event's line-ups can be shown too.
    require_organiser(event, user)
    open_lists(event)
    audit.record(user, "event.lists_shown", event)


@transaction.atomic
def set_timer(user: User, event_id: int, minutes: int | None = None) -> None:
    """Start the round timer, by default at the event's round length. 0 stops it."""
    event = lock_to_organise(user, event_id)
    minutes = event.round_minutes if minutes is None else minutes
    event.save_change(timer_ends_at=timezone.now() + timedelta(minutes=minutes) if minutes else None)
    audit.record(user, "event.timer", event, minutes=minutes)


@transaction.atomic
def cancel(user: User, event_id: int) -> None:
    """Call the event off for good, and stop its live bouts. Line-ups due by its end become public."""
    event = lock_to_organise(user, event_id)
    require_unfinished(event)
    voiding.stop_bouts(event)
    event.matches.update(ready=False)
    if event.is_drawn and event.lists_shown != ListsShown.HAND:
        open_lists(event)
    event.save_change(status=Phase.CANCELLED, draft=None, timer_ends_at=None)
    notifications.tell_of_end(notifications.CANCELLED, event, entries_of(event))
    audit.record(user, "event.cancelled", event)
