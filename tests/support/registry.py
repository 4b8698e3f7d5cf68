"""Fictional careers, made through the registry's own services."""

from datetime import date, timedelta

from django.utils import timezone

from registry.models import Cornering, CrewApplication, RecordEntry, Title
from registry.services.claims import claim_profile
from registry.services.profiles import create_profile, give_consent, set_identity_verified
from registry.services.submitting import submit, submit_all
from registry.services.verifying import verify

FIRST_BOUT = date(2005, 1, 15)


def bout(number=0, result="win", discipline="boxing", **fields):
    """Make an unsaved record entry. Each number has its own opponent and day."""
    day = FIRST_BOUT + timedelta(days=30 * number)
    usual = {"opponent_name": f"Opponent {number}", "year": day.year, "month": day.month, "day": day.day}
    return RecordEntry(result=result, discipline=discipline, **usual | fields)


def verified_bouts(reviewer, profile, wins=0, losses=0, draws=0, discipline="boxing", **fields):
    """Add bouts after those that the profile has, and verify them."""
    results = ["win"] * wins + ["loss"] * losses + ["draw"] * draws
    start = RecordEntry.objects.about(profile.pk).count()
    bouts = [bout(number, result, discipline, **fields) for number, result in enumerate(results, start)]
    entries = submit_all(reviewer, profile, bouts)
    verify(reviewer, entries)
    profile.refresh_from_db()
    return list(RecordEntry.objects.filter(pk__in=[entry.pk for entry in entries]).order_by("pk"))


def verified_title(reviewer, profile, level, discipline="boxing"):
    title = submit(reviewer, profile, Title(name="Harbour Belt", discipline=discipline, year=2015))
    verify(reviewer, [title], levels={title.pk: level})
    profile.refresh_from_db()
    title.refresh_from_db()
    return title


def consenting_person(reviewer, name, owner=None, **details):
    """Make a profile with a verified identity and consent to a card, claimed by `owner` if given."""
    profile = create_profile(reviewer, name, **details)
    if owner:
        # A hidden child's profile cannot be found, so a reviewer records the claim.
        sender = reviewer if profile.is_protected else owner
        verify(reviewer, [claim_profile(sender, profile, consents=True, account=owner)])
    else:
        set_identity_verified(reviewer, profile)
        give_consent(reviewer, profile)
    profile.refresh_from_db()
    return profile


def carded_fighter(
    reviewer,
    name="Mara Quill",
    discipline="boxing",
    wins=3,
    losses=0,
    draws=0,
    title=None,
    owner=None,
    **details,
):
    """Make a profile with a published card, whose id is its `fighter_card_id`. `title` is a level."""
    profile = consenting_person(reviewer, name, owner, **details)
    verified_bouts(reviewer, profile, wins, losses, draws, discipline)
    if title:
        verified_title(reviewer, profile, title, discipline)
    return profile


def carded_crew(reviewer, name="Stitch Adeyemi", role="cutman", cornered=(), owner=None, **details):
    """Make a profile with a published Corner card, whose id is its `corner_card_id`."""
    profile = consenting_person(reviewer, name, owner, **details)
    application = submit(reviewer, profile, CrewApplication(role=role))
    cornerings = submit_all(reviewer, profile, [Cornering(fighter=fighter) for fighter in cornered])
    verify(reviewer, [application, *cornerings])
    profile.refresh_from_db()
    return profile


def days_ago(days):
    """Give the fields that date a bout or a title so many days before today."""
    day = timezone.localdate() - timedelta(days)
    return {"year": day.year, "month": day.month, "day": day.day}
