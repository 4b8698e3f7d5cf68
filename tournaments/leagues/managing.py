"""Creating and deleting a league, and changing its settings and organisers."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.lookup import user_named
from accounts.services.standing import require_available
from common import audit
from common.api.requests import validated
from common.errors import Conflict, Forbidden, Refused
from common.names import require_names
from tournaments.leagues import access, nights, notifications
from tournaments.leagues.request_serializers import LeagueChange, NewLeague
from tournaments.models import League, LeagueMember

_TEXTS = {"name", "description"}


@transaction.atomic
def create(user: User, data: Mapping[str, Any]) -> League:
    """Start a league with the settings in `data`, and make the user its owner."""
    if user.is_guest:
        raise Forbidden(gettext("Give your guest account a name and a password before you run a league."))
    settings = validated(NewLeague, data)
    first_night, roster_from = settings.pop("first_night", None), settings.pop("roster_from", None)
    league = League(owner=user, **settings)
    require_names(league)
    league.save()
    league.organisers.add(user)
    audit.record(user, "league.created", league)
    if roster_from:
        _copy_roster(access.lock_to_organise(user, roster_from, [first_night] if first_night else []), league)
    if first_night:
        nights.add_night(user, league.pk, first_night)
    return league


def _copy_roster(earlier: League, league: League) -> None:
    members = list(earlier.members.filter(user__is_active=True))
    copies = LeagueMember.objects.bulk_create(
        LeagueMember(league=league, user_id=each.user_id, club=each.club, key=each.key) for each in members
    )
    copy_of: dict[int | None, LeagueMember] = {
        member.pk: copy for member, copy in zip(members, copies, strict=True)
    }
    for member in members:
        copy_of[member.pk].merged_into = copy_of.get(member.merged_into_id)
    LeagueMember.objects.bulk_update([copy for copy in copies if copy.merged_into], ["merged_into"])


@transaction.atomic
def change(user: User, league_id: int, data: Mapping[str, Any]) -> None:
    """Change the settings in `data`. New points apply to every night, past ones too."""
    league = access.lock_to_organise(user, league_id)
    changes = {
        name: new for name, new in validated(LeagueChange, data).items() if new != getattr(league, name)
    }
    if league.hidden and changes.keys() & _TEXTS:
        detail = gettext("A moderator has hidden this league, so its name and description cannot be changed.")
        raise Conflict(detail, code="hidden")
    for name, value in changes.items():
        setattr(league, name, value)
    require_names(league)
    league.save(update_fields=list(changes))
    audit.record(user, "league.changed", league, settings=sorted(changes))
    if changes.keys() - _TEXTS:
        notifications.table_changed(league)


@transaction.atomic
def appoint(user: User, league_id: int, username: str) -> None:
    """Make an account a co-organiser of the league and of all its events."""
    league, other = access.lock_to_organise(user, league_id), user_named(username)
    if other.is_guest:
        raise Refused(gettext("A guest account cannot organise. It needs a password first."), code="guest")
    require_available(other)
    league.organisers.add(other)
    for event in league.events.defer("standings"):
        event.organisers.add(other)
        event.save_change()
    announce(notifications.APPOINTED, league, [other.pk])
    audit.record(user, "league.appointed", league, user=other.pk)


@transaction.atomic
def dismiss(user: User, league_id: int, username: str) -> None:
    """Remove a co-organiser from the league and its events. Any that they own pass to the league's owner."""
    league, other = access.lock_to_organise(user, league_id), user_named(username)
    if other.pk == league.owner_id:
        raise Refused(gettext("The league’s owner always organises it."), code="owner")
    if not access.organises(league, other):
        return
    league.organisers.remove(other)
    for event in league.events.defer("standings"):
        event.organisers.remove(other)
        if event.owner_id == other.pk:
            event.organisers.add(league.owner)
            league.events.filter(pk=event.pk).update(owner=league.owner)
        event.save_change()
    audit.record(user, "league.dismissed", league, user=other.pk)


@transaction.atomic
def delete(user: User, league_id: int) -> None:
    """Delete a league and its roster, as its owner. Its events stay, each on its own."""
    league = access.lock_to_organise(user, league_id)
    if user.pk != league.owner_id:
        raise Forbidden(gettext("Only the league’s owner can delete it."), code="not_owner")
    for event in league.events.defer("standings"):
        nights.detach(event)
    audit.record(user, "league.deleted", league)
    league.delete()
