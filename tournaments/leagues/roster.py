"""Changing a league's roster: merging two members who are one person, renaming, new links and removal."""

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.services.lookup import lock_account
from common import audit
from common.errors import Conflict, Refused
from tournaments.leagues import access, notifications
from tournaments.leagues.season import Season
from tournaments.models import Entry, League, LeagueMember
from tournaments.services import guest_identity


@transaction.atomic
def merge(user: User, league_id: int, member_id: int, into: int) -> None:
    """Count this member's results as another's, since they are one person. No event changes."""
    league = access.lock_to_organise(user, league_id)
    member, kept = access.member_in(league, member_id), access.member_in(league, into)
    if member == kept:
        raise Refused.about("into", gettext("Choose somebody else to merge them with."))
    for each in (member, kept):
        if each.merged_into_id or not each.user.is_active:
            detail = gettext("%(name)s has been merged already, or has deleted their account.")
            raise Conflict(detail % {"name": each.name}, code="merged")
    season = Season(league)
    first, second = ({f.night for f in season.finishes if f.member == each.pk} for each in (member, kept))
    if both := first & second:
        detail = gettext("%(name)s and %(other)s both played in %(event)s, so they are two people.")
        words = {"name": member.name, "other": kept.name, "event": season.nights[min(both) - 1].event.name}
        raise Conflict(detail % words, code="two_people")
    league.members.filter(pk__in=[member.pk, *member.merged.values_list("pk", flat=True)]).update(
        merged_into=kept
    )
    audit.record(user, "league.members_merged", league, member=member.pk, into=kept.pk)
    notifications.table_changed(league)


@transaction.atomic
def separate(user: User, league_id: int, member_id: int) -> None:
    """Undo the merge of this member into another, which gives them back their own results."""
    league = access.lock_to_organise(user, league_id)
    member = access.member_in(league, member_id)
    if member.merged_into_id is None:
        raise Conflict(gettext("%(name)s has not been merged.") % {"name": member.name}, code="not_merged")
    league.members.filter(pk=member.pk).update(merged_into=None)
    audit.record(user, "league.members_separated", league, member=member.pk)
    notifications.table_changed(league)


@transaction.atomic
def rename(user: User, league_id: int, member_id: int, name: str) -> None:
    """Correct a guest's name, on the roster and in every night that they played."""
    league, member = _lock_guest(user, league_id, member_id)
    name = " ".join(name.split())
    if reason := guest_identity.problem_with_name(name) or guest_identity.clash_on_roster(member.key, name):
        raise Refused.about("name", reason)
    guest_identity.give_name(member.user, member.key, name)
    audit.record(user, "league.member_renamed", league, member=member.pk)


@transaction.atomic
def renew_link(user: User, league_id: int, member_id: int) -> None:
    """Give a guest a new link. The old one stops working, and whoever used it is logged out."""
    league, member = _lock_guest(user, league_id, member_id)
    guest_identity.give_new_key(member.user, member.key)
    audit.record(user, "league.link_renewed", league, member=member.pk)


@transaction.atomic
def remove(user: User, league_id: int, member_id: int) -> None:
    """Take somebody off the roster who is in none of the league's events."""
    league = access.lock_to_organise(user, league_id)
    member = access.member_in(league, member_id)
    if member.merged.exists() or league.events.filter(entries__user=member.user).exists():
        detail = gettext("%(name)s is in one of the league’s events, so stays on the roster.")
        raise Conflict(detail % {"name": member.name}, code="has_entries")
    audit.record(user, "league.member_removed", league, member=member.pk)
    member.delete()


def _lock_guest(user: User, league_id: int, member_id: int) -> tuple[League, LeagueMember]:
    """Lock a guest's account, their events and the league, and refuse a member who is no guest."""
    if account := User.objects.filter(league_places=member_id).first():
        lock_account(account)
    their_events = Entry.objects.filter(user__league_places=member_id).values_list("tournament", flat=True)
    league = access.lock_to_organise(user, league_id, their_events)
    member = access.member_in(league, member_id)
    if not member.is_guest:
        detail = gettext("%(name)s is not a guest, and has no link.")
        raise Conflict(detail % {"name": member.name}, code="not_guest")
    return league, member
