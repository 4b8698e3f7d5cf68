"""Deletes an account. Its row stays, emptied and renamed, since other people's results point at it."""

import re

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import DELETED_NAME, Notification, User
from accounts.services.credentials import require_password
from accounts.services.tokens import tokens_of
from accounts.signals import reviewer_stood_down
from binders.services.personal_data import forget_collector
from bouts.models import Bout, BoutReview
from bouts.rankings import belts
from bouts.services.departing import leave_all_bouts
from campaign.services.personal_data import forget_solo_play
from common import audit
from common.errors import Refused
from decks.models import LabRun
from moderation.services.personal_data import forget_account
from operations.personal_data.careers import own_evidence, profiles_claimed
from registry.cards.issuing import refresh
from registry.enums import Cause
from registry.enums import Status as Review
from registry.models import (
    CAREER_PARTS,
    Batch,
    Claim,
    CrewApplication,
    Evidence,
    GuardianConsent,
    ImportJob,
    Profile,
    RecordEntry,
    ShowSheet,
)
from registry.models.shows import SheetStatus
from registry.organisations.managing import leave_organisations
from registry.organisations.places import delete_signed_forms
from registry.services.access import kept_profile
from registry.services.profiles import DETAILS, PRIVATE_DETAILS, withdraw_consent, write_details
from registry.services.queue import release_finished
from registry.shows.promoting import delete_sheets
from tournaments.leagues.personal_data import leave_leagues
from tournaments.models import Phase, Tournament
from tournaments.services import entries, events
from tournaments.services.access import involving


def require_confirmation(request: HttpRequest, user: User, username: str, password: str) -> None:
    """Refuse unless the account's name and its password were both given. A guest has no password."""
    if username.strip().casefold() != user.username.casefold():
        detail = gettext("To confirm, give the account's name, %(name)s.") % {"name": user.username}
        raise Refused.about("username", detail, "unconfirmed")
    if not user.is_guest:
        require_password(request, user, password)


def is_last_administrator(user: User) -> bool:
    return user.is_administrator and _other_administrator(user) is None


@transaction.atomic
def delete_account(user: User) -> None:
    # With every administrator, so that the last two cannot both leave.
    held = User.objects.filter(Q(pk=user.pk) | Q(is_superuser=True, is_active=True)).order_by("pk")
    list(held.select_for_update(no_key=True))
    user.refresh_from_db()
    if not user.is_active:
        return
    if is_last_administrator(user):
        raise Refused(
            gettext("A site needs an administrator. Appoint another one first."), code="last_administrator"
        )
    # Events before bouts, the order in which everything else locks them.
    its_events = list(Tournament.objects.filter(involving(user)).order_by("pk").select_for_update())
    leave_all_bouts(user)
    for event in its_events:
        if event.status not in (Phase.FINISHED, Phase.CANCELLED):
            _leave_event(user, event.pk)
    leave_leagues(user)
    leave_organisations(user)
    _leave_the_registry(user)
    forget_collector(user)
    _take_the_name_from_others(user)
    forget_account(user)
    forget_solo_play(user)
    _delete_belongings(user)
    audit.record(user, "account.deleted", user)
    _anonymise(user)
    belts.vacate_abandoned(timezone.now())
    reviewer_stood_down.send(User, user=user)


def _other_administrator(user: User) -> User | None:
    return User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).order_by("pk").first()


def _leave_event(user: User, event_id: int) -> None:
    """Drop the account's entry. If it organises the event, hand that to somebody else, or cancel it."""
    if entry := user.entries.filter(tournament=event_id).first():
        entries.drop(user, event_id, entry.pk, for_good=True)
    event = user.organised.filter(pk=event_id).exclude(status=Phase.FINISHED).first()
    if event is None:
        return
    heir = event.organisers.exclude(pk=user.pk).order_by("pk").first()
    # Its players have results to lose, so somebody must be able to see it through.
    if heir is None and event.status == Phase.RUNNING and (heir := _other_administrator(user)):
        events.appoint(user, event_id, heir.username)
    if heir is None:
        events.cancel(user, event_id)
        return
    if event.owner_id == user.pk:
        Tournament.objects.filter(pk=event_id).update(owner=heir)
    event.organisers.remove(user)
    audit.record(user, "event.dismissed", event, user=user.pk)


def _leave_the_registry(user: User) -> None:
    claimed = profiles_claimed(user)
    if profile := kept_profile(user):
        withdraw_consent(user, profile)
        profile.refresh_from_db()
        _forget_guardians(profile)
        _detach_profile(profile)
        refresh([profile.pk], Cause.PROFILE_CHANGED)
        delete_signed_forms(profile)
    own_evidence(user).delete()
    # Whoever supplied these, they prove who the account is.
    Evidence.objects.filter(claim_set__user=user).delete()
    audit.reasons_about(Claim, user.claims.values_list("pk", flat=True)).delete()
    user.claims.all().delete()
    for model in CAREER_PARTS:
        sent = model.objects.about(*claimed).filter(submitted_by=user)
        sent.filter(status=Review.PENDING).update(status=Review.WITHDRAWN)
        model.objects.filter(appealed_by=user).update(appeal="Deleted with the account that wrote it.")
    RecordEntry.objects.filter(fighter__in=claimed, submitted_by=user).update(notes="")
    CrewApplication.objects.about(*claimed).filter(submitted_by=user).update(statement="")
    release_finished(claimed)


def _forget_guardians(profile: Profile) -> None:
    consents = profile.guardian_consents.all()
    Evidence.objects.filter(guardianconsent_set__in=consents).delete()
    audit.reasons_about(GuardianConsent, consents.values_list("pk", flat=True)).delete()
    consents.delete()


def _detach_profile(profile: Profile) -> None:
    """Detach a profile from its account and erase its private details.

    If it has a verified career, reviewers keep its name, since those bouts are on opponents' records too.
    """
    in_use = profile.owner_id or any(
        model.objects.verified().about(profile.pk).exists() for model in CAREER_PARTS
    )
    profile.owner = profile.registrant = None
    blanks = {field: None if field in PRIVATE_DETAILS else "" for field in DETAILS}
    if in_use:
        write_details(profile, dict.fromkeys(PRIVATE_DETAILS), ring_names=None)
    else:
        write_details(profile, blanks | {"name": f"Deleted registration {profile.pk}"}, ring_names=[])


def _take_the_name_from_others(user: User) -> None:
    """Erase the account's names from other people's notifications, lab runs and events."""
    its_bouts = Bout.objects.filter(pk__in=user.seats.values("bout"))
    others = User.objects.filter(seats__bout__in=its_bouts)
    # Release 1 stored sentences that begin with the name that a player had then, perhaps as a guest.
    naming = rf"^({re.escape(user.username)}|.+ \(guest\)) "
    paths = {bout.get_absolute_url() for bout in its_bouts.only("pk").iterator()}
    for notification in Notification.objects.filter(user__in=others, stored_text__regex=naming):
        if notification.stored_path in paths:
            notification.delete()
    LabRun.objects.filter(opponent__owner=user).update(opponent_name="A deleted deck")
    user.entries.update(display_name="", key="", club="", lineup_name="")
    # So that no page kept for a version goes on showing it.
    its_bouts.update(version=F("version") + 1)
    Tournament.objects.filter(involving(user)).update(version=F("version") + 1)


def _delete_belongings(user: User) -> None:
    BoutReview.objects.filter(seat__user=user).delete()
    user.lab_runs.all().delete()
    user.decks.all().delete()
    user.follows.all().delete()
    user.notifications.all().delete()
    user.mail_choices.all().delete()
    tokens_of(user).delete()
    user.webhooks.all().delete()
    ImportJob.objects.filter(owner=user).delete()
    delete_sheets(ShowSheet.objects.filter(sent_by=user, status=SheetStatus.DRAFT))
    Batch.objects.filter(created_by=user).update(source_name="")
    EmailAddress.objects.filter(user=user).delete()
    LogEntry.objects.filter(user=user).delete()
    user.groups.clear()
    user.user_permissions.clear()


def _anonymise(user: User) -> None:
    # Nobody can sign up with spaces in their name, so this one is free.
    user.username = DELETED_NAME % {"number": user.pk}
    user.email = user.guest_name = user.first_name = user.last_name = ""
    user.language = user.browser_language = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = None
    # This also ends every session.
    user.set_unusable_password()
    user.save()
