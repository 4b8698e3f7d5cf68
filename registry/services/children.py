"""Guards a child's birth date, and ends their protection. `registry.cards.issuing` keeps it meanwhile."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.migrations import Migration
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Forbidden, Refused
from registry import notifications
from registry.cards.issuing import refresh
from registry.careers.ages import is_adult, is_child
from registry.enums import Cause, Consent, Status
from registry.models import Card, Profile
from registry.services.access import lock_profile, require_reviewer
from registry.signals import cards_changed


def locked_birth_date(profile: Profile) -> str:
    """Return why only a reviewer may change this birth date, or "" if its editors may."""
    if not profile.is_protected:
        return ""
    return _("This profile is protected as a child's, so only a reviewer can change its birth date.")


def check_new_birth_date(user: User, profile: Profile, birth_date: object) -> None:
    """Refuse a change to a protected person's birth date, unless a reviewer makes it.

    A reviewer's correction from a child's date to an adult's ends the protection. The caller saves.
    """
    if not (reason := locked_birth_date(profile)):
        return
    try:
        require_reviewer(user, [profile.pk])
    except Forbidden:
        raise Refused.about("birth_date", reason, "birth_date_locked") from None
    if isinstance(birth_date, date) and is_adult(birth_date) and not profile.has_come_of_age:
        _found_to_be_adult(user, profile)


def take_own_consent(actor: User | None, profile: Profile) -> None:
    """End the protection of somebody who has come of age and consents. The caller locks and refreshes."""
    if profile.has_come_of_age:
        _end_protection(actor, profile, "protection.outgrown")


@transaction.atomic
def confirm_adult(reviewer: User, profile: Profile) -> None:
    """End the protection of somebody who has no birth date, or who has come of age and told a reviewer so."""
    require_reviewer(reviewer, [lock_profile(profile).pk])
    if is_child(profile.birth_date):
        raise Refused.about("birth_date", _("This is the birth date of a child. Correct it if it is wrong."))
    if profile.has_come_of_age:
        take_own_consent(reviewer, profile)
    elif profile.is_protected:
        _found_to_be_adult(reviewer, profile)
    refresh([profile.pk], Cause.PROFILE_CHANGED)


def _found_to_be_adult(reviewer: User, profile: Profile) -> None:
    """End a protection that was a mistake. A guardian's word was then no consent to a card."""
    spoken_for = not profile.keeper_id and profile.guardian_consents.exclude(decided_at=None).exists()
    if spoken_for and profile.consent == Consent.GIVEN:
        profile.consent = Consent.NOT_GIVEN
    _end_protection(reviewer, profile, "protection.corrected")


def _end_protection(actor: User | None, profile: Profile, action: str) -> None:
    profile.protection = ""
    profile.save(update_fields=["protection", "consent"])
    profile.guardian_consents.standing().update(status=Status.SUPERSEDED)
    audit.record(actor, action, profile)


def finish_upgrade(plan: Sequence[tuple[Migration, bool]] = (), **kwargs: Any) -> None:
    """Hide the names of the children whom an upgrade has protected, and tell their keepers, once.

    If this is cut short, the sweep of stale profiles does the same for the rest.
    """
    if not any(migration.name.endswith("_protect_children") and not back for migration, back in plan):
        return
    children = Profile.objects.exclude(protection="")
    if not (ids := list(children.values_list("pk", flat=True))):
        return
    with transaction.atomic():
        refresh(ids)
        # The refresh has told those of whom something is verified.
        for child in children.filter(mentions_hidden=False).exclude(consent=Consent.WITHDRAWN):
            announce(notifications.GUARDIAN_NEEDED, child, [child.keeper_id])
        card_ids = list(Card.objects.filter(profile__in=children).values_list("pk", flat=True))
        cards_changed.send(Card, card_ids=card_ids, replaced_by={})
