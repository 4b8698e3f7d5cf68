"""The models for events, their entries and their matches, and for leagues."""

from tournaments.models.entry import Entry, EntryStatus
from tournaments.models.league import League, LeagueMember, Scoring
from tournaments.models.match import BoutState, MatchBout, Report, StoredMatch, StoredScores
from tournaments.models.tournament import ListsShown, Mode, Phase, Seeding, Tournament

__all__ = [
    "BoutState",
    "Entry",
    "EntryStatus",
    "League",
    "LeagueMember",
    "ListsShown",
    "MatchBout",
    "Mode",
    "Phase",
    "Report",
    "Scoring",
    "Seeding",
    "StoredMatch",
    "StoredScores",
    "Tournament",
]
