"""Finds the bout in which a title was won, and says whether that win still stands."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from registry.enums import STANDING, BoutKind, FightResult
from registry.models import RecordEntry, Title
from registry.models.submissions import profile_ids_of


def is_win_for(entry: RecordEntry, profile_id: int) -> bool:
    """Say whether the entry tells of a contest that this person won, whatever its status."""
    if entry.kind != BoutKind.CONTEST:
        return False
    if profile_id == entry.fighter_id:
        return entry.result == FightResult.WIN
    return profile_id == entry.opponent_id and entry.result == FightResult.LOSS


def has_lost_its_win(title: Title) -> bool:
    """Say whether the title is linked to a bout that is no longer a standing win of its holder's."""
    entry = title.entry
    return entry is not None and not (entry.status in STANDING and is_win_for(entry, title.profile_id))


def wins_of_titles(entries: Collection[RecordEntry]) -> dict[Title, list[RecordEntry]]:
    """Return the standing titles won in these bouts, each with those of them that it may have been won in.

    A title added by hand is among them if its date fits one of these wins, and no other of its holder's.
    """
    if not entries:
        return {}
    given = {entry.pk: entry for entry in entries}
    by_hand = Q(entry=None, profile__in=profile_ids_of(entries), year__in={entry.year for entry in entries})
    standing = Title.objects.standing().select_related("profile").order_by("pk")
    titles = list(standing.filter(Q(entry__in=given) | by_hand))
    unlinked = [title for title in titles if title.entry_id is None]
    bouts = defaultdict(list)
    if unlinked:
        record = RecordEntry.objects.standing().about(*profile_ids_of(unlinked)).order_by("pk")
        for entry in record.filter(year__in={title.year for title in unlinked}):
            for pk in entry.profile_ids:
                bouts[pk].append(entry)
    found = {}
    for title in titles:
        if title.entry_id:
            found[title] = [given[title.entry_id]]
            continue
        wins = [
            entry
            for entry in bouts[title.profile_id]
            if is_win_for(entry, title.profile_id) and entry.date.overlaps(title.date) and not entry.is_edit
            # A waiting win is ignored here, or a fighter could keep a verified title by sending one in.
            if title.is_waiting or not entry.is_waiting or entry.pk in given
        ]
        if wins and all(entry.pk in given for entry in wins):
            found[title] = wins
    return found
