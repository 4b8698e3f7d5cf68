"""Writes an account's data as a ZIP. Fields are named one by one, so a new secret is left out."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from django.core.files.storage import default_storage
from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model, Q
from django.http import FileResponse
from django.utils import timezone

from accounts.models import User
from accounts.news.inbox import notifications_of, worded
from accounts.services.administration import role_of
from accounts.services.mail_choices import choices_of
from accounts.services.tokens import tokens_of
from binders.following import follows
from binders.services.personal_data import collection_of
from bouts.models import Bout, BoutReview, QueuePlace
from bouts.services.access import Viewpoint, with_seats
from campaign.services.personal_data import solo_play_of
from common.db.snapshot import snapshot
from common.models import AuditEntry
from moderation.services.personal_data import moderation_of
from operations.personal_data.careers import own_evidence, profiles_claimed
from registry.careers.own_notes import OwnNotes
from registry.enums import Status
from registry.models import (
    CAREER_PARTS,
    ImportJob,
    Membership,
    ProfileChange,
    RosterSheet,
    ShowCorner,
    ShowSheet,
    Submission,
)
from registry.models.shows import SheetStatus
from registry.review.submission_details import facts, for_display
from registry.services.access import kept_profile
from registry.services.profiles import DETAILS
from tournaments.leagues.personal_data import leagues_of
from webhooks.services.personal_data import webhooks_of

Record = dict[str, Any]


def download(user: User) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(user, file)
    file.seek(0)
    name = f"ringside-{user.username}-{timezone.localdate()}.zip"
    return FileResponse(
        file, as_attachment=True, filename=name, headers={"Cache-Control": "private, no-store"}
    )


def write(user: User, file: IO[bytes]) -> None:
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in _documents(user):
            text = json.dumps(content, indent=1, ensure_ascii=False, cls=DjangoJSONEncoder)
            archive.writestr(f"{name}.json", text.encode(errors="backslashreplace"))
        for name in _uploads(user):
            with (
                suppress(FileNotFoundError),
                default_storage.open(name) as upload,
                archive.open(f"uploads/{name}", "w") as member,
            ):
                shutil.copyfileobj(upload, member)


def _documents(user: User) -> Iterator[tuple[str, object]]:
    yield "account", _account(user)
    yield "notifications", _notifications(user)
    yield "career", _career(user)
    yield "gyms", _gyms(user)
    yield "shows", _shows(user)
    yield "decks", _decks(user)
    yield "binder", collection_of(user)
    yield "standing", _standing(user)
    yield "following", follows.exported(user)
    yield "solo_play", solo_play_of(user)
    yield "events", _events(user)
    yield "webhooks", webhooks_of(user)
    yield "reports", moderation_of(user)
    done = AuditEntry.objects.filter(actor=user).order_by("pk")
    yield "activity", list(done.values("at", "action", "subject_type", "subject_id"))
    bouts = with_seats(Bout.objects.filter(seats__user=user).defer("setup", "view").order_by("pk"))
    for bout in bouts.iterator(50):
        yield f"bouts/{bout.pk}", _bout(Viewpoint.of(bout, user))


def _notifications(user: User) -> list[Record]:
    pages = Paginator(notifications_of(user.pk), 500)
    return [_fields(row, "created_at", "text", "path", "read") for page in pages for row in worded(page)]


def _uploads(user: User) -> list[str]:
    profile = kept_profile(user)
    names = [
        profile and profile.photo.name,
        *own_evidence(user).values_list("file", flat=True),
        *ImportJob.objects.filter(owner=user).values_list("source", flat=True),
    ]
    return [name for name in names if name]


def _fields(row: Model, *names: str) -> Record:
    return {name: getattr(row, name) for name in names}


def _account(user: User) -> Record:
    return {
        **_fields(user, "username", "guest_name", "email", "date_joined", "last_login"),
        **_fields(user, "language", "browser_language", "is_bot"),
        "role": role_of(user),
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified", "primary")),
        "mailed_news": choices_of(user),
        "tokens": list(tokens_of(user).values("name", "created", "scopes", "expiry")),
    }


def _career(user: User) -> Record:
    profile, claimed = kept_profile(user), profiles_claimed(user)
    submissions: list[Submission] = [*user.claims.order_by("pk")]
    submissions += profile.guardian_consents.order_by("pk") if profile else []
    models: list[type[Submission]] = [*CAREER_PARTS, ProfileChange]
    for model in models:
        sent = Q(pk__in=model.objects.about(*claimed).filter(Q(submitted_by=user) | Q(appealed_by=user)))
        on_record = Q(pk__in=model.objects.about(*[profile.pk] if profile else []), status=Status.VERIFIED)
        submissions += for_display(model.objects.live().filter(sent | on_record).order_by("pk"))
    evidence, notes = own_evidence(user), OwnNotes(user)
    imports = ImportJob.objects.filter(owner=user)
    return {
        "profile": profile
        and {
            **_fields(
                profile, "id", *DETAILS, "consent", "protection", "identity_verified", "record", "tier"
            ),
            "country": str(profile.country),
            "photo": profile.photo.name,
            "ring_names": [str(name) for name in profile.ring_names.all()],
        },
        "submissions": [
            _submission(user, each, profile.pk if profile else None, notes) for each in submissions
        ],
        "evidence": list(evidence.values("id", "created_at", "url", "file")),
        "imports": list(imports.values("created_at", "source_name", "source", "status")),
    }


def _submission(user: User, submission: Submission, viewpoint: int | None, notes: OwnNotes) -> Record:
    record = {
        "kind": submission.noun,
        "summary": submission.heading,
        **_fields(submission, "id", "status", "submitted_at", "decided_at"),
        "facts": submission.details
        if isinstance(submission, ProfileChange)
        else dict(facts(submission, viewpoint, notes)),
        "evidence": [piece.pk for piece in submission.evidence.all() if piece.owner_id == user.pk],
    }
    if user.pk not in (submission.submitted_by_id, submission.appealed_by_id):
        return record
    appeal = submission.appeal if submission.appealed_by_id == user.pk else ""
    return record | {"reason": submission.reason, "appeal": appeal}


def _gyms(user: User) -> Record:
    """Return what the account manages and its own places on rosters, but nothing about other people."""
    managed = user.organisations.values(
        "id", "kind", "name", "town", "country", "website", "status", "statement"
    )
    places = Membership.objects.filter(Q(profile__owner=user) | Q(profile__registrant=user))
    return {
        "managed": list(managed),
        "places": list(
            places.values(
                "gym__name", "status", "created_at", "offered_details", "consent_by", "consented_at"
            )
        ),
        "spreadsheets": list(RosterSheet.objects.filter(owner=user).values("created_at", "source_name")),
    }


def _shows(user: User) -> Record:
    """Return the sheets that the account sent and its own places on shows, but not other people's names."""
    sent = ShowSheet.objects.filter(sent_by=user).order_by("pk")
    current = ShowCorner.objects.filter(bout__sheet__status=SheetStatus.PUBLISHED)
    places = current.filter(Q(profile__owner=user) | Q(profile__registrant=user)).values(
        "name",
        "is_child",
        show=F("bout__sheet__name"),
        date=F("bout__sheet__date"),
        on=F("bout__sheet__kind"),
    )
    return {"sent": list(sent.values("name", "date", "kind", "status", "sent_at")), "named": list(places)}


def _decks(user: User) -> Record:
    decks = [
        {
            **_fields(deck, "id", "name", "published", "created_at", "updated_at", "counts"),
            "versions": [
                _fields(each, "number", "cause", "used_for", "counts", "created_at")
                for each in deck.versions.all()
            ],
        }
        for deck in user.decks.prefetch_related("cards", "versions")
    ]
    runs = [
        {
            **_fields(
                run, "id", "deck_id", "created_at", "status", "cards", "opponent_name", "bouts", "played"
            ),
            "results": [_fields(chunk, "starter", "rules", "bouts", "result") for chunk in run.chunks.all()],
        }
        for run in user.lab_runs.prefetch_related("chunks")
    ]
    return {"decks": decks, "lab_runs": runs}


def _standing(user: User) -> Record:
    return {
        "ratings": list(
            user.ratings.values("game", "rating", "deviation", "volatility", "bouts", "opponents")
        ),
        "belts": list(user.reigns.values("game", "division", "won_in", "began_at", "ended_at", "defences")),
        "queue": list(QueuePlace.objects.filter(user=user).values("game", "entry", "status", "joined_at")),
    }


def _events(user: User) -> Record:
    entered = [
        {
            "event": _fields(entry.tournament, "id", "name"),
            **_fields(entry, "name", "club", "status", "seed", "lineup", "lineup_name", "joined_at"),
            "place": next((row.place for row in entry.tournament.ranking if row.entrant == entry.pk), None),
        }
        for entry in user.entries.select_related("tournament", "user")
    ]
    organised = user.organised.values("id", "name", "description", "game", "format", "status", "starts_at")
    return {"entered": entered, "organised": list(organised), **leagues_of(user)}


def _bout(viewpoint: Viewpoint) -> Record:
    """Return what the account's own seat may see of a bout, at any stage of it."""
    bout, seat = viewpoint.bout, viewpoint.seat
    assert seat is not None
    return {
        **_fields(
            bout, "id", "game", "status", "terms", "rated", "created_at", "ended_at", "ending", "ranking"
        ),
        "unrated_because": viewpoint.stakes.unrated_because,
        "seed_hash": bout.seed_hash,
        "seed": bout.public_seed,
        "players": viewpoint.names,
        "seat": _fields(seat, "number", "lineup", "place", "rating", "rating_change"),
        "actions": list(bout.actions.filter(seat=seat.number).values("at", "kind", "prompt", "action")),
        "events": [_fields(event, "number", "kind", "data") for event in viewpoint.events()],
        "scorecards": [asdict(row.as_score()) for row in viewpoint.scorecards],
        "review": BoutReview.objects.filter(seat=seat).values_list("findings", flat=True).first(),
    }
