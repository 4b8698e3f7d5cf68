"""The registry's models: people, the submissions that make up their careers, cards and imports."""

from registry.models.batches import Batch
from registry.models.cards import Card, CardRevision
from registry.models.careers import AttestedBlock, RecordEntry, Title
from registry.models.crew import Cornering, CrewApplication
from registry.models.guardians import GuardianConsent
from registry.models.imports import ImportJob, ImportRows
from registry.models.mentions import Mention
from registry.models.organisations import Organisation
from registry.models.profile_changes import ProfileChange
from registry.models.profiles import ExternalRef, Profile, Queue, RingName
from registry.models.rises import CardRise
from registry.models.rosters import Membership, RosterSheet, SheetPhoto
from registry.models.separate_bouts import SeparateBouts
from registry.models.shows import JoinedEntry, Show, ShowBout, ShowCorner, ShowSheet
from registry.models.submissions import Claim, Evidence, Submission

CAREER_PARTS: tuple[type[Submission], ...] = (RecordEntry, AttestedBlock, Title, CrewApplication, Cornering)
SUBMISSIONS: tuple[type[Submission], ...] = (Claim, GuardianConsent, ProfileChange, *CAREER_PARTS)

__all__ = [
    "CAREER_PARTS",
    "SUBMISSIONS",
    "AttestedBlock",
    "Batch",
    "Card",
    "CardRevision",
    "CardRise",
    "Claim",
    "Cornering",
    "CrewApplication",
    "Evidence",
    "ExternalRef",
    "GuardianConsent",
    "ImportJob",
    "ImportRows",
    "JoinedEntry",
    "Membership",
    "Mention",
    "Organisation",
    "Profile",
    "ProfileChange",
    "Queue",
    "RecordEntry",
    "RingName",
    "RosterSheet",
    "SeparateBouts",
    "SheetPhoto",
    "Show",
    "ShowBout",
    "ShowCorner",
    "ShowSheet",
    "Submission",
    "Title",
]
