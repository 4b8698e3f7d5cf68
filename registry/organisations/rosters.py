"""Adds people to a gym's roster: new ones at once, and those with a profile only when they agree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Forbidden, Refused
from games.trading.enums import CrewRole
from registry.cards.issuing import refresh
from registry.careers.ages import is_child
from registry.enums import Cause, Consent, Status
from registry.matching.people import summary_of
from registry.models import AttestedBlock, CrewApplication, Membership, Organisation, Profile
from registry.organisations import notifications
from registry.organisations.access import lock_organisation, require_gym_manager
from registry.organisations.leaving import lock_place, require_own_place
from registry.organisations.matching import profiles_like
from registry.organisations.places import end_places, forget_offer
from registry.services import files
from registry.services.access import kept_profile, lock_profile
from registry.services.profiles import write_details
from registry.services.submitting import submit
from registry.services.validation import validate

PERSON_DETAILS = ("name", "native_name", "nickname", "country", "weight_class", "birth_date")
MOST_PLACES = 500
MOST_PLACES_UNVERIFIED = 100
MOST_REQUESTS = 3


@dataclass
class Newcomer:
    """What a gym says about somebody whom it adds."""

    details: dict[str, Any]
    """Some of `PERSON_DETAILS`."""
    block: AttestedBlock | None = None
    """Their record so far, unsaved, which the gym attests."""
    role: str = ""
    photo: bytes = field(default=b"", repr=False)
    """A photo that `prepare_photo` has made."""
    same_as: Profile | None = None
    """The profile that is theirs already, if the manager says so."""

    @property
    def name(self) -> str:
        return str(self.details.get("name", ""))

    @property
    def role_label(self) -> str:
        return CrewRole(self.role).label if self.role else ""

    @property
    def is_child(self) -> bool:
        return is_child(self.details.get("birth_date"))


class PossibleMatch(Conflict):
    """The person may have a profile already, and the manager has not said."""

    code = "possible_match"

    def __init__(self, matches: list[Profile]) -> None:
        message = _("This person may be here already. Say whether they are one of these, or somebody new.")
        super().__init__(message, fields={"profile": [f"{p.pk}: {summary_of(p)}" for p in matches]})
        self.matches = matches


@transaction.atomic
def add_person(user: User, gym: Organisation, person: Newcomer, *, is_new: bool = False) -> Membership:
    """Add one person. Unless `is_new`, a name that is on the roster or matches a profile is refused."""
    require_gym_manager(user, lock_organisation(gym))
    if not (is_new or person.same_as):
        if gym.memberships.open().filter(profile__in=Profile.objects.named(person.name)).exists():
            message = _("Somebody of this name is on the roster already. Say so if this is somebody new.")
            raise Conflict(message, code="on_roster")
        if not person.is_child and (matches := profiles_like(gym, [person.name])[person.name]):
            raise PossibleMatch(matches)
    return add_people(user, gym, [person])[0]


@transaction.atomic
def add_people(user: User, gym: Organisation, people: Sequence[Newcomer]) -> list[Membership]:
    """Add all of these people or none. One who has a profile already is only invited."""
    require_gym_manager(user, lock_organisation(gym))
    if problem := lack_of_room(gym, len(people)):
        raise Conflict(problem, code="roster_full")
    return [
        _invite(user, gym, person.same_as, person) if person.same_as else _add_new(user, gym, person)
        for person in people
    ]


def lack_of_room(gym: Organisation, count: int) -> str:
    """Return why the roster cannot take so many more people, or "" if it can."""
    most = MOST_PLACES if gym.is_verified else MOST_PLACES_UNVERIFIED
    if gym.memberships.open().count() + count <= most:
        return ""
    message = _("A roster holds %(most)d people, and %(fewer)d until the gym is verified.")
    return message % {"most": MOST_PLACES, "fewer": MOST_PLACES_UNVERIFIED}


def _add_new(user: User, gym: Organisation, person: Newcomer) -> Membership:
    profile = Profile(photo=files.store("photos", person.photo, ".jpg") if person.photo else "")
    write_details(profile, person.details | {"gym": gym.name}, ring_names=None)
    place = gym.memberships.create(profile=profile, status=Membership.Status.JOINED, made_profile=True)
    audit.record(user, "roster.added", place)
    if person.block:
        person.block.attested_by = gym.name
        submit(user, profile, person.block)
    if person.role:
        submit(user, profile, CrewApplication(role=person.role))
    return place


def _invite(user: User, gym: Organisation, profile: Profile, person: Newcomer) -> Membership:
    """Invite somebody who has a profile. What the gym says of them waits beside it, and changes nothing."""
    if not Profile.objects.public_adults().filter(pk=lock_profile(profile).pk).exists():
        raise Refused.about("profile", _("There is no such public profile."), "unknown_profile")
    if person.is_child:
        raise Refused.about("profile", _("Add anybody under 18 as somebody new. A reviewer joins the two."))
    _require_no_place(gym, profile)
    offered = Profile(**person.details | {"name": profile.name})
    validate(offered)
    place = gym.memberships.create(
        profile=profile,
        status=Membership.Status.INVITED,
        offered_details={key: str(value) for key, value in person.details.items() if value and key != "name"},
        offered_photo=files.store("photos", person.photo, ".jpg") if person.photo else "",
    )
    audit.record(user, "roster.invited", place)
    if gym.is_verified:
        announce(notifications.INVITED, gym, [profile.keeper_id])
    return place


def _require_no_place(gym: Organisation, profile: Profile) -> None:
    if gym.memberships.open().filter(profile=profile).exists():
        raise Conflict(_("That person is on the roster, or waiting to be."), code="on_roster")


def places_shown_to(profile: Profile) -> QuerySet[Membership]:
    """Return a person's gym, requests and invitations. Only a verified gym's invitation reaches them."""
    places = profile.memberships.open().filter(
        Q(gym__status=Status.VERIFIED) | Q(status=Membership.Status.JOINED)
    )
    return places.select_related("gym").order_by("pk")


@transaction.atomic
def ask_to_join(user: User, gym: Organisation) -> Membership:
    """Ask a verified gym to put one's own profile on its roster."""
    profile = kept_profile(user)
    if profile is None:
        raise Forbidden(_("Register or claim your profile first."), code="no_profile")
    if not (lock_organisation(gym).is_verified and gym.is_gym):
        raise Refused.about("gym", _("There is no such verified gym."), "unknown_gym")
    _require_not_withdrawn(lock_profile(profile))
    _require_no_place(gym, profile)
    if profile.memberships.filter(status=Membership.Status.ASKED).count() >= MOST_REQUESTS:
        message = _("You have asked %(most)d gyms already. Take one request back first.")
        raise Conflict(message % {"most": MOST_REQUESTS}, code="too_many_join_requests")
    place = gym.memberships.create(profile=profile, status=Membership.Status.ASKED)
    audit.record(user, "roster.asked", place)
    notifications.tell_managers(notifications.ASKED, gym)
    return place


@transaction.atomic
def admit(user: User, place: Membership) -> None:
    """Let a manager accept somebody who has asked to join."""
    require_gym_manager(user, lock_place(place).gym)
    if place.status != Membership.Status.ASKED:
        raise Conflict(_("This person has not asked to join, so it is for them to agree."), code="not_asked")
    if problem := lack_of_room(place.gym, 0):
        raise Conflict(problem, code="roster_full")
    _join_by_account(user, place)
    announce(notifications.ADMITTED, place.gym, [place.profile.keeper_id])


@transaction.atomic
def accept(user: User, place: Membership) -> None:
    """Let somebody with an account accept a verified gym's invitation."""
    require_own_place(user, lock_place(place))
    if not place.awaits_its_person or not place.gym.is_verified:
        raise Conflict(_("There is no invitation from a verified gym to accept."), code="not_invited")
    _join_by_account(user, place)
    notifications.tell_managers(notifications.ACCEPTED, place.gym)


def _join_by_account(actor: User, place: Membership) -> None:
    _require_not_withdrawn(place.profile)
    place.consent_by, place.consented_at = Membership.ConsentBy.ACCOUNT, timezone.now()
    join(actor, place)
    refresh([place.profile_id], Cause.PROFILE_CHANGED)


def _require_not_withdrawn(profile: Profile) -> None:
    if profile.consent == Consent.WITHDRAWN:
        raise Conflict(_("Consent was withdrawn. It must be given again first."), code="no_consent")


def join(actor: User, place: Membership) -> None:
    """Confirm a locked place that both sides want, and end its person's place at any other gym.

    What the gym offered fills the gaps of a profile that has no account. The caller recomputes the cards.
    """
    profile = place.profile
    for former in profile.memberships.joined().exclude(pk=place.pk):
        end_places(actor, [former])
        notifications.tell_managers(notifications.LEFT, former.gym)
    gaps = {}
    if not profile.keeper_id:
        gaps = {key: value for key, value in place.offered_details.items() if not getattr(profile, key)}
        if not profile.photo:
            profile.photo, place.offered_photo = place.offered_photo.name, ""
    write_details(profile, gaps | {"gym": place.gym.name}, ring_names=None)
    forget_offer(place)
    place.status, place.confirmed_at, place.reason = Membership.Status.JOINED, timezone.now(), ""
    place.save()
    audit.record(actor, "roster.confirmed", place)
