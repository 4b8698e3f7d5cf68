"""Invents the demo's two children. One's guardian's consent is verified, and the other's waits."""

from datetime import date

from django.utils import timezone

from accounts.models import User
from games.trading.enums import Discipline
from operations.demo.careers import PEOPLE
from registry.models import GuardianConsent, RecordEntry
from registry.services.guardians import give_guardian_consent
from registry.services.profiles import create_profile, set_identity_verified
from registry.services.submitting import submit_all
from registry.services.verifying import verify

_CHILDREN = (
    ("Pim Sitsaifon", "TH", Discipline.MUAY_THAI, "Wanida Sitsaifon"),
    ("Alfie Marrowgate", "GB", Discipline.BOXING, "Joanne Marrowgate"),
)
_BOUTS = (("Remy Oakhollow", "win"), ("Tam Silverbeck", "loss"), ("Juno Applegarth", "win"))


def add_children(reviewer: User) -> None:
    year, consents = timezone.localdate().year, []
    for name, country, discipline, guardian in _CHILDREN:
        details = {"country": country, "gym": PEOPLE[discipline]["gym"], "birth_date": date(year - 14, 5, 9)}
        child = create_profile(reviewer, name, **details)
        set_identity_verified(reviewer, child)
        usual = {"discipline": discipline, "bout_class": "amateur", "method": "decision", "year": year - 1}
        bouts = [
            RecordEntry(opponent_name=opponent, result=result, month=3 * n, event="Junior Open", **usual)
            for n, (opponent, result) in enumerate(_BOUTS, 1)
        ]
        verify(reviewer, submit_all(reviewer, child, bouts))
        consent = GuardianConsent(guardian_name=guardian, relationship="Mother", phone="0113 496 0000")
        consents.append(give_guardian_consent(None, child, consent))
    verify(reviewer, consents[:1])
