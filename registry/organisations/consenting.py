"""Takes the consent of people with no account, and lets them leave, withdraw or take their profile over.

A person reaches their place by one of two keys. The gym hands over the code, as a QR code, so whatever it
allows is either checked by a reviewer or only takes something away. Consenting by phone gives them a key
of their own, which the gym never sees and which outlives their place on the roster.
"""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Forbidden, NotFound, Refused
from registry.cards.issuing import lock_profiles, refresh
from registry.careers.ages import is_child
from registry.enums import Cause, Consent
from registry.models import Claim, GuardianConsent, Membership, Organisation, Profile
from registry.models.rosters import new_key
from registry.organisations import notifications
from registry.organisations.access import is_manager, lock_organisation, require_gym_manager
from registry.organisations.leaving import close_places, leave_locked_place, lock_place, require_open
from registry.services.claims import claim_from_roster
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.guardians import give_guardian_consent
from registry.services.profiles import apply_withdrawal, write_details
from registry.services.validation import validate


def place_with_key(key: str) -> Membership:
    """Return the place that a code or a person's own key opens."""
    places = Membership.objects.select_related("gym", "profile")
    place = places.filter(Q(code=key) | Q(own_key=key)).first() if key else None
    if place is None or not (place.is_open or _still_opens(place, key)):
        raise NotFound(
            _("This link does not work any more. Ask your gym, or a reviewer."), code="link_expired"
        )
    return place


def _still_opens(place: Membership, key: str) -> bool:
    """Return whether a key opens a place that has ended, so that its person can still withdraw."""
    is_theirs = key == (place.own_key or place.code)
    has_moved_on = place.profile.memberships.filter(confirmed_at__gt=place.confirmed_at or timezone.now())
    is_wanted = place.confirmed_at and place.profile.consent != Consent.WITHDRAWN
    return bool(is_theirs and is_wanted and not has_moved_on.exists())


def _locked_place(key: str) -> Membership:
    lock_place(place_with_key(key))
    place = place_with_key(key)
    if place.profile.keeper_id:
        message = _("This profile belongs to an account. Log in, and go to “My card”.")
        raise Forbidden(message, code="has_account")
    return place


@transaction.atomic
def consent_by_key(
    key: str,
    viewer: User | None = None,
    *,
    birth_date: date | None = None,
    guardian: GuardianConsent | None = None,
) -> Membership:
    """Record the consent of whoever holds the key, or of their guardian, for a reviewer to confirm.

    `viewer` is the account that is logged in on their phone, if one is. A child who gives their birth date
    has not consented: their place goes on wanting consent, now a guardian's.
    """
    place = _locked_place(key)
    _require_consent_wanted(place)
    if place.lacks_birth_date:
        _set_birth_date(place, birth_date)
        if place.needs_guardian and not guardian:
            # The date is kept, so that a child cannot simply try again with an earlier one.
            refresh([place.profile_id], Cause.PROFILE_CHANGED)
            return place
    _take_guardians_consent(None, place, guardian)
    if key != place.own_key:
        place.own_key = new_key()
    place.consented_from_manager = bool(viewer and is_manager(viewer, place.gym))
    _note_consent(viewer, place, Membership.ConsentBy.PHONE)
    return place


def _set_birth_date(place: Membership, birth_date: date | None) -> None:
    if birth_date is None:
        raise Refused.about("birth_date", _("Give your date of birth. It is never shown to the public."))
    if place.is_joined:
        write_details(place.profile, {"birth_date": birth_date}, ring_names=None)
        return
    validate(Profile(name=place.profile.name, birth_date=birth_date))
    if is_child(birth_date):
        message = _("Under 18, a guardian consents for you. Ask your gym to add you with your birth date.")
        raise Refused.about("birth_date", message)
    place.offered_details["birth_date"] = birth_date.isoformat()


@transaction.atomic
def record_signed_form(
    user: User,
    gym: Organisation,
    place_ids: Sequence[int],
    form: NewEvidence,
    guardian: GuardianConsent | None = None,
) -> None:
    """Record the consent of these people, from one scan or photo of what they signed.

    A child's form is their guardian's, and is sent by itself.
    """
    require_gym_manager(user, lock_organisation(gym))
    chosen = gym.memberships.open().filter(pk__in=place_ids)
    lock_profiles(chosen.values_list("profile", flat=True))
    places = list(chosen.select_related("profile"))
    if not places or len(places) != len(set(place_ids)):
        raise Refused.about("people", _("Tick the people on this roster who signed."))
    if guardian and len(places) > 1:
        raise Refused.about("people", _("Send each guardian's form by itself."))
    for place in places:
        if place.profile.keeper_id:
            message = _("%(name)s has an account, and agrees from there.") % {"name": place.profile}
            raise Conflict(message, code="has_account")
        _require_consent_wanted(place)
        _take_guardians_consent(user, place, guardian)
    pieces = store_evidence(user, places[0], [form])
    if guardian:
        guardian.evidence.add(*pieces)
    for place in places:
        place.evidence.add(*pieces)
        place.consented_from_manager = False
        _note_consent(user, place, Membership.ConsentBy.FORM)


def _require_consent_wanted(place: Membership) -> None:
    require_open(place)
    if not place.wants_consent:
        message = _("The consent of %(name)s has been given already.") % {"name": place.profile}
        raise Conflict(message, code="already_given")


def _take_guardians_consent(sender: User | None, place: Membership, guardian: GuardianConsent | None) -> None:
    if guardian and place.needs_guardian:
        give_guardian_consent(sender, place.profile, guardian)
    elif place.needs_guardian:
        message = _("%(name)s is under 18, so it is a parent or guardian who consents.")
        raise Refused.about("guardian_name", message % {"name": place.profile}, "needs_guardian")
    elif guardian:
        raise Conflict(_("Adults consent for themselves."), code="not_a_child")


def _note_consent(actor: User | None, place: Membership, consent_by: Membership.ConsentBy) -> None:
    place.consent_by, place.consented_at = consent_by, timezone.now()
    place.confirmed_at, place.reason = None, ""
    place.save()
    audit.record(actor, "roster.consented", place, way=consent_by)


@transaction.atomic
def leave_by_key(key: str, viewer: User | None = None) -> None:
    """Leave the gym, or decline its invitation. A published card stays."""
    leave_locked_place(viewer, _locked_place(key))


@transaction.atomic
def withdraw_by_key(key: str, viewer: User | None = None) -> None:
    """Leave the gym, retire the cards and hide the name."""
    place = _locked_place(key)
    if not place.speaks_for_profile:
        message = _("This link is only an invitation, so it cannot change the profile. You can decline it.")
        raise Forbidden(message, code="only_invited")
    if place.is_open:
        notifications.tell_managers(notifications.LEFT, place.gym)
        close_places(viewer, [place])
    place.profile.refresh_from_db()
    if place.profile.consent != Consent.WITHDRAWN:
        apply_withdrawal(viewer, place.profile)


@transaction.atomic
def take_over(user: User, key: str, statement: str = "", evidence: Sequence[NewEvidence] = ()) -> Claim:
    """Claim the profile for one's own account. A reviewer decides, since the gym has the code too."""
    place = _locked_place(key)
    return claim_from_roster(user, place, statement=statement, evidence=evidence)
