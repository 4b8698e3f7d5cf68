"""Looks up what audit lines are about, in one query for each kind of subject."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from binders.models import PrintRun
from bouts.models import Bout, Reign, Seat
from common.models import AuditEntry
from decks.models import Deck
from moderation.models import Report
from registry.models import (
    SUBMISSIONS,
    Batch,
    Claim,
    Cornering,
    Membership,
    Organisation,
    Profile,
    RecordEntry,
    Show,
    ShowSheet,
    Submission,
)
from registry.review.links import dossier_url, organisation_url, submission_url
from registry.review.submission_details import for_display
from tournaments.models import League, Tournament


class Subject(NamedTuple):
    text: str
    """Empty if it has been deleted."""
    path: str = ""
    profile_ids: tuple[int, ...] = ()
    user_ids: tuple[int, ...] = ()


Subjects = dict[int, Subject]


def player_url(user: User) -> str:
    return reverse("bouts:player", args=[user.username]) if user.is_active else ""


def _submissions(model: type[Submission], ids: Collection[int]) -> Subjects:
    rows = for_display(model.objects.filter(pk__in=ids)).prefetch_related(None)
    return {row.pk: _submission(row) for row in rows}


def _submission(row: Submission) -> Subject:
    """Describe a submission by name, even for somebody who has withdrawn from the public pages."""
    subject = Subject(str(row), submission_url(row), tuple(row.profile_ids))
    match row:
        case RecordEntry():
            return subject._replace(text=row.reviewers_label)
        case Cornering():
            return subject._replace(profile_ids=(row.profile_id, row.fighter_id))
        case Claim():
            return subject._replace(user_ids=(row.user_id,))
    return subject


def _claims(ids: Collection[int]) -> Subjects:
    """Describe claims. One that was deleted with its account is known by the line that logged its making."""
    made = AuditEntry.objects.filter(
        subject_type=Claim._meta.label_lower, subject_id__in=list(map(str, ids)), action="claim.submitted"
    )
    gone = {int(line.subject_id): Subject("", profile_ids=(line.data["profile"],)) for line in made}
    return gone | _submissions(Claim, ids)


def _profiles(ids: Collection[int]) -> Subjects:
    people = Profile.objects.filter(pk__in=ids)
    return {person.pk: Subject(person.name, dossier_url(person.pk), (person.pk,)) for person in people}


def _imports(ids: Collection[int]) -> Subjects:
    bouts = reverse("admin:registry_recordentry_changelist")
    batches = Batch.objects.filter(pk__in=ids)
    return {batch.pk: Subject(str(batch), f"{bouts}?batch={batch.pk}") for batch in batches}


def _organisations(ids: Collection[int]) -> Subjects:
    return {
        row.pk: Subject(row.name, organisation_url(row.pk)) for row in Organisation.objects.filter(pk__in=ids)
    }


def _places(ids: Collection[int]) -> Subjects:
    places = Membership.objects.filter(pk__in=ids).select_related("gym", "profile")
    return {row.pk: Subject(str(row), organisation_url(row.gym_id), (row.profile_id,)) for row in places}


def _accounts(ids: Collection[int]) -> Subjects:
    users = User.objects.filter(pk__in=ids)
    return {user.pk: Subject(user.shown_name, player_url(user), user_ids=(user.pk,)) for user in users}


def _decks(ids: Collection[int]) -> Subjects:
    """Describe decks. An unpublished one is its owner's secret, even from reviewers."""
    return {
        deck.pk: Subject(deck.name, deck.get_absolute_url(), user_ids=(deck.owner_id,))
        if deck.published
        else Subject(_("An unpublished deck"), user_ids=(deck.owner_id,))
        for deck in Deck.objects.filter(pk__in=ids)
    }


def _bouts(ids: Collection[int]) -> Subjects:
    players = Seat.objects.filter(bout__in=ids, user__isnull=False).values_list("bout", "user")
    return {
        bout.pk: Subject(
            str(bout), bout.get_absolute_url(), user_ids=tuple(user for pk, user in players if pk == bout.pk)
        )
        for bout in Bout.objects.filter(pk__in=ids).only("pk")
    }


def _belts(ids: Collection[int]) -> Subjects:
    return {
        reign.pk: Subject(
            str(reign), Bout(pk=reign.won_in_id).get_absolute_url(), user_ids=(reign.holder_id,)
        )
        for reign in Reign.objects.filter(pk__in=ids).select_related("holder")
    }


def _events(ids: Collection[int]) -> Subjects:
    events = Tournament.objects.filter(pk__in=ids).only("name")
    return {event.pk: Subject(event.name, event.get_absolute_url()) for event in events}


def _leagues(ids: Collection[int]) -> Subjects:
    return {row.pk: Subject(row.name, row.get_absolute_url()) for row in League.objects.filter(pk__in=ids)}


def _shows(ids: Collection[int]) -> Subjects:
    return {show.pk: Subject(show.name, show.get_absolute_url()) for show in Show.objects.filter(pk__in=ids)}


def _show_sheets(ids: Collection[int]) -> Subjects:
    sheets = ShowSheet.objects.filter(pk__in=ids).defer("source")
    return {
        sheet.pk: Subject(str(sheet), reverse("registry:show_sheet", args=[sheet.pk])) for sheet in sheets
    }


def _reports(ids: Collection[int]) -> Subjects:
    return {report.pk: Subject(str(report), report.case_url) for report in Report.objects.filter(pk__in=ids)}


def _print_runs(ids: Collection[int]) -> Subjects:
    return {
        run.pk: Subject(f"{run}: {run.card}", profile_ids=(run.card.profile_id,))
        for run in PrintRun.objects.filter(pk__in=ids).select_related("card")
        if run.card.profile_id
    }


LOOKUPS: dict[str, Callable[[Collection[int]], Subjects]] = {
    **{model._meta.label_lower: partial(_submissions, model) for model in SUBMISSIONS},
    "registry.claim": _claims,
    "registry.profile": _profiles,
    "registry.queue": _profiles,
    "registry.batch": _imports,
    "registry.show": _shows,
    "registry.showsheet": _show_sheets,
    "registry.organisation": _organisations,
    "registry.membership": _places,
    "accounts.user": _accounts,
    "binders.printrun": _print_runs,
    "decks.deck": _decks,
    "bouts.bout": _bouts,
    "bouts.reign": _belts,
    "tournaments.tournament": _events,
    "tournaments.league": _leagues,
    "moderation.report": _reports,
}
"""By `subject_type`. A kind that is not here is shown by its number alone."""
