from registry.models.batches import Batch
from registry.models.cards import Card, CardRevision
from registry.models.careers import AttestedBlock, RecordEntry, Title
from registry.models.crew import Cornering, CrewApplication
from registry.models.profiles import ExternalRef, Profile, RingName
from registry.models.submissions import Claim, Evidence, Submission

__all__ = [
    "AttestedBlock",
    "Batch",
    "Card",
    "CardRevision",
    "Claim",
    "Cornering",
    "CrewApplication",
    "Evidence",
    "ExternalRef",
    "Profile",
    "RecordEntry",
    "RingName",
    "Submission",
    "Title",
]
