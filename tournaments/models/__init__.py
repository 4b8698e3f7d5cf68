"""The models for events, their entries and their matches."""

from tournaments.models.entry import Entry, EntryStatus
from tournaments.models.match import BoutState, MatchBout, Report, StoredMatch, StoredScores
from tournaments.models.tournament import ListsShown, Mode, Phase, Seeding, Tournament

__all__ = [
    "BoutState",
    "Entry",
    "EntryStatus",
    "ListsShown",
    "MatchBout",
    "Mode",
    "Phase",
    "Report",
    "Seeding",
    "StoredMatch",
    "StoredScores",
    "Tournament",
]
