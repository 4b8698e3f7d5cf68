"""Giving a league its nights and its final, and filling them from the roster."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import User
from common import audit
from common.errors import Conflict, NotFound, Refused
from common.names import tidy_name
from games.text import fold
from tournaments import notifications as event_news
from tournaments.formats.plan import Format
from tournaments.leagues import access, enrolment, notifications
from tournaments.leagues.request_serializers import MOST_EVENTS, USUAL_FINAL
from tournaments.leagues.season import Season
from tournaments.models import EntryStatus, League, LeagueMember, Phase, Seeding, Tournament
from tournaments.services import access as event_access
from tournaments.services import entries, events
from tournaments.services.next_week import NAME_LENGTH, settings_for_next_week


@transaction.atomic
def copy_event(user: User, event_id: int) -> Tournament:
    """Announce the same event for next week, with no entrants. A league's event gives its next night."""
    event = event_access.event_to_show(event_id)
    event_access.require_organiser(event, user)
    if event.league_id:
        return _next_night(user, access.lock_to_organise(user, event.league_id), event)
    copy = events.create(user, settings_for_next_week(event))
    copy.organisers.add(*event.organisers.filter(is_active=True))
    return copy


@transaction.atomic
def add_night(user: User, league_id: int, event_id: int | None = None) -> Tournament:
    """Make an event of yours a night of the league, or with none, copy the last night for next week."""
    league = access.lock_to_organise(user, league_id, [event_id] if event_id else [])
    if event_id is None:
        if not (nights := Season(league).nights):
            raise Conflict(gettext("The league has no night to copy yet."), code="no_night")
        return _next_night(user, league, nights[-1].event)
    night = event_access.lock_to_organise(user, event_id)
    if night.league_id:
        raise Conflict(gettext("That event is in a league already."), code="in_a_league")
    _require_room(league)
    Tournament.objects.filter(pk=night.pk).update(league=league)
    night.league = league
    night.save_change()
    enrolment.enrol(night, night.entries.filter(~Q(status=EntryStatus.INVITED) | ~Q(key="")))
    _attach(user, league, night)
    if night.status == Phase.FINISHED:
        notifications.table_changed(league, night)
    return night


@transaction.atomic
def create_night(user: User, league_id: int, settings: Mapping[str, Any]) -> Tournament:
    """Announce a night of the league with these settings."""
    return _create(user, access.lock_to_organise(user, league_id), settings)


@transaction.atomic
def remove_night(user: User, league_id: int, event_id: int) -> None:
    """Take a night or the final out of the league. The event stays, and its entrants stay on the roster."""
    league = access.lock_to_organise(user, league_id)
    night = league.events.filter(pk=event_id).first()
    if night is None:
        raise NotFound(gettext("That event is not in this league."))
    counted = night.status == Phase.FINISHED and not night.is_league_final
    detach(night)
    audit.record(user, "league.night_removed", league, event=night.pk)
    if counted:
        notifications.table_changed(league, night)


def detach(event: Tournament) -> None:
    """Take a locked event out of its league."""
    Tournament.objects.filter(pk=event.pk).update(league=None, is_league_final=False)
    event.save_change(seeding=Seeding.HAND if event.seeding == Seeding.LEAGUE else event.seeding)


@transaction.atomic
def seed_final(
    user: User,
    league_id: int,
    size: int = USUAL_FINAL,
    members: Sequence[int] | None = None,
    format: str = Format.SINGLE_ELIMINATION,
) -> Tournament:
    """Announce the final, on the last night's terms. Its seeds follow the table until it starts."""
    league = access.lock_to_organise(user, league_id)
    season = Season(league)
    if season.final:
        raise Conflict(gettext("The league has a final. Cancel that one first."), code="has_final")
    ranked = [each.member for each in season.rows if enrolment.can_play(each.member)]
    finalists = ranked[:size] if members is None else _chosen(ranked, members)
    if len(finalists) < 2:
        raise Refused.about(
            "members", gettext("A final needs at least two from the table."), "field_too_small"
        )
    last = season.nights[-1].event
    settings = settings_for_next_week(last) | {
        "name": _named_after(league, gettext("%(league)s: the final")),
        "format": format,
        "table_size": last.table_size if format == Format.SWISS else 2,
        "groups": 1,
        "seeding": Seeding.LEAGUE,
        "by_invitation": True,
        "clubs_apart": False,
        **dict.fromkeys(("rounds", "cut", "cap")),
    }
    final = _create(user, league, settings, is_final=True)
    _enter(user, final, finalists)
    return final


@transaction.atomic
def enter_from_roster(user: User, event_id: int, members: Sequence[int], confirm: str = "") -> None:
    """Enter members of the event's league. Online, an account is invited, and takes its place by joining."""
    event = event_access.lock_to_organise(user, event_id)
    if event.league_id is None:
        raise Conflict(gettext("This event is in no league, so it has no roster."), code="no_league")
    if not members:
        raise Refused.about("members", gettext("Choose at least one person."))
    _enter(user, event, _chosen(enrolment.Regulars(event).not_entered(), members), confirm)


def suggested_name(league: League) -> str:
    """Return a name for the league's next night. It ends in a number, from which later nights count on."""
    return _named_after(
        league, gettext("%(league)s: night %(number)d"), number=len(Season(league).nights) + 1
    )


def _named_after(league: League, pattern: str, **more: int) -> str:
    """Return an event's name with the league's in it, shortened to fit."""
    return pattern % {"league": tidy_name(league.name)[: NAME_LENGTH - len(pattern)], **more}


def _chosen(offered: Sequence[LeagueMember], ids: Sequence[int]) -> list[LeagueMember]:
    wanted = set(ids)
    chosen = [member for member in offered if member.pk in wanted]
    if len(chosen) < len(wanted):
        detail = gettext(
            "Somebody whom you chose is in the event already, or cannot be entered. Choose again."
        )
        raise Refused.about("members", detail, "not_available")
    return chosen


def _enter(user: User, event: Tournament, members: Sequence[LeagueMember], confirm: str = "") -> None:
    event.entries.filter(user__in=[member.user for member in members], status=EntryStatus.INVITED).delete()
    taken = {fold(entry.name) for entry in event_access.entries_of(event)}
    for member in members:
        if member.user.is_guest and fold(member.name) in taken:
            detail = gettext(
                "Two people would be called “%(name)s”. Merge them on the roster, or rename one."
            )
            raise Conflict.about("members", detail % {"name": member.name}, "name_taken")
        taken.add(fold(member.name))
    # Online, somebody who has not agreed to play would lose rated bouts by forfeit.
    invited = [member for member in members if event.is_online and not member.is_guest]
    if entered := [enrolment.entry_for(member) for member in members if member not in invited]:
        entries.require_room(event, len(entered))
        entries.add(user, event, entered, confirm)
        placed = (entry for entry in entered if entry.status == EntryStatus.ENTERED and not entry.key)
        event_news.tell(event_news.ADMITTED, event, placed)
    if invited:
        entries.invite(user, event.pk, [member.user.username for member in invited])


def _next_night(user: User, league: League, last: Tournament) -> Tournament:
    return _create(user, league, settings_for_next_week(last, number=len(Season(league).nights) + 1))


def _create(user: User, league: League, settings: Mapping[str, Any], *, is_final: bool = False) -> Tournament:
    _require_room(league)
    event = events.create(user, settings, league=league, is_league_final=is_final)
    _attach(user, league, event)
    return event


def _require_room(league: League) -> None:
    if league.hidden:
        raise Conflict(
            gettext("A moderator has hidden this league, so it gets no more nights."), code="hidden"
        )
    if league.events.count() >= MOST_EVENTS:
        detail = gettext("A league has at most %(most)d events. Start its next season.")
        raise Conflict(detail % {"most": MOST_EVENTS}, code="league_full")


def _attach(user: User, league: League, event: Tournament) -> None:
    """Give a league's new event the league's organisers, and log and announce it."""
    event.organisers.add(*league.organisers.all())
    audit.record(
        user, "league.final_seeded" if event.is_league_final else "league.night_added", league, event=event.pk
    )
    notifications.event_added(league, event)
