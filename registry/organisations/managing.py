"""Creates and edits gyms and promoters, sends them for review, and changes who manages them."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.lookup import lock_account
from accounts.services.standing import require_may_meet
from common import audit
from common.errors import Conflict, Forbidden, Refused
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import WAITING, Cause, Status
from registry.models import AttestedBlock, Organisation, Profile
from registry.organisations import notifications
from registry.organisations.access import (
    is_manager,
    lock_organisation,
    require_manager,
    require_outside_reviewer,
)
from registry.organisations.leaving import close_places
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.validation import validate

DETAILS = ("name", "town", "country", "website")
CHECKED_DETAILS = ("name", "website")
"""Once an organisation is verified, only a reviewer changes these."""
MOST_UNVERIFIED = 3
MOST_MANAGERS = 10


@transaction.atomic
def create_organisation(
    user: User, kind: str, *, statement: str = "", evidence: Sequence[NewEvidence] = (), **details: str
) -> Organisation:
    """Make a gym or promoter with the user as its manager, and send it for review."""
    if user.is_guest:
        raise Forbidden(_("A guest account needs a name and a password first."), code="guest")
    lock_account(user)
    if user.organisations.exclude(status=Status.VERIFIED).count() >= MOST_UNVERIFIED:
        message = _("You manage %(most)d gyms or promoters that are not verified. Close one, or wait.")
        raise Conflict(message % {"most": MOST_UNVERIFIED}, code="too_many_organisations")
    organisation = Organisation(kind=kind, statement=statement)
    _write_details(organisation, details)
    organisation.managers.add(user)
    store_evidence(user, organisation, evidence)
    audit.record(user, "organisation.submitted", organisation)
    return organisation


@transaction.atomic
def update_organisation(user: User, organisation: Organisation, **details: str) -> None:
    """Change the given details, as a manager or as a reviewer."""
    _require_manager_or_reviewer(user, lock_organisation(organisation))
    changed = {field: value for field, value in details.items() if getattr(organisation, field) != value}
    if organisation.is_verified and is_manager(user, organisation):
        for field in changed.keys() & CHECKED_DETAILS:
            raise Refused.about(field, _("This has been verified, so only a reviewer can change it."))
    old_name = organisation.name
    _write_details(organisation, changed)
    if "name" in changed:
        _rename_on_roster(organisation, old_name)
    audit.record(user, "organisation.edited", organisation, fields=sorted(changed))


def _rename_on_roster(gym: Organisation, old_name: str) -> None:
    """Put a gym's new name on its people's profiles, and on the waiting records that it attests."""
    people = list(gym.memberships.joined().values_list("profile", flat=True))
    lock_profiles(people)
    Profile.objects.filter(pk__in=people).rename_gym(old_name, gym.name)
    AttestedBlock.objects.waiting().filter(profile__in=people, attested_by=old_name).update(
        attested_by=gym.name
    )
    refresh(people, Cause.PROFILE_CHANGED)


def _write_details(organisation: Organisation, details: Mapping[str, str]) -> None:
    for field, value in details.items():
        if field not in DETAILS:
            raise TypeError(f"An organisation has no detail named {field}.")
        setattr(organisation, field, " ".join(value.split()))
    validate(organisation)
    organisation.save()


@transaction.atomic
def add_proof(
    user: User, organisation: Organisation, statement: str = "", evidence: Sequence[NewEvidence] = ()
) -> None:
    """Give reviewers a new statement or more evidence. One that was turned down goes back to them."""
    require_manager(user, lock_organisation(organisation))
    if not (statement.strip() or evidence):
        raise Refused.about("statement", _("Write something for the reviewer, or give a link or a file."))
    organisation.statement = statement.strip() or organisation.statement
    if organisation.status in (Status.REJECTED, Status.REVOKED):
        # Not "pending", which would open the roster to its managers again before anybody had looked.
        organisation.status, organisation.submitted_at = Status.APPEALED, timezone.now()
    validate(organisation)
    organisation.save()
    store_evidence(user, organisation, evidence)
    audit.record(user, "organisation.proof_added", organisation)


@transaction.atomic
def add_manager(user: User, organisation: Organisation, account: User) -> None:
    """Appoint a manager. A reviewer may too, as when the last one has gone, but never themselves."""
    _require_manager_or_reviewer(user, lock_organisation(organisation))
    if is_manager(account, organisation):
        raise Conflict(_("That account is a manager already."), code="already_manager")
    if account == user:
        raise Forbidden(_("Leave it to another reviewer to appoint you."), code="own_organisation")
    if account.is_guest:
        raise Refused.about("username", _("A guest account cannot be a manager."), "guest")
    require_may_meet(user, [account])
    if organisation.managers.count() >= MOST_MANAGERS:
        message = _("A gym or promoter has %(most)d managers at most.") % {"most": MOST_MANAGERS}
        raise Conflict(message, code="too_many_managers")
    organisation.managers.add(account)
    audit.record(user, "organisation.manager_added", organisation, user=account.pk)
    announce(notifications.APPOINTED, organisation, [account.pk])


@transaction.atomic
def remove_manager(user: User, organisation: Organisation, account: User) -> None:
    """Take away a manager. An organisation that is not verified closes when its last one goes."""
    _require_manager_or_reviewer(user, lock_organisation(organisation))
    if not is_manager(account, organisation):
        raise Conflict(_("That account is not a manager."), code="not_manager")
    if account == user and organisation.is_verified and organisation.managers.count() == 1:
        raise Conflict(_("You are its only manager. Add another one first."), code="last_manager")
    _remove_manager(user, organisation, account)


def leave_organisations(user: User) -> None:
    """Take an account that is being deleted off every organisation that it manages."""
    for organisation in user.organisations.order_by("pk"):
        _remove_manager(user, lock_organisation(organisation), user)


def _remove_manager(user: User, organisation: Organisation, account: User) -> None:
    organisation.managers.remove(account)
    organisation.sheets.filter(owner=account).delete()
    audit.record(user, "organisation.manager_removed", organisation, user=account.pk)
    if organisation.is_verified or organisation.managers.exists():
        return
    close_places(user, organisation.memberships.open())
    organisation.evidence.all().delete()
    organisation.statement = ""
    if organisation.status in WAITING:
        organisation.status = Status.WITHDRAWN
    organisation.save()


def _require_manager_or_reviewer(user: User, organisation: Organisation) -> None:
    if is_manager(user, organisation):
        return
    if not user.is_reviewer:
        require_manager(user, organisation)
    require_outside_reviewer(user, organisation)
