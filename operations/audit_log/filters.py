"""Finds a person's lines in the audit log, through what each line is about."""

from typing import Any

from django.db.models import CharField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from accounts.models import User
from accounts.services.lookup import find_user
from common.models import AuditEntry
from decks.models import Deck
from operations.audit_log.lines import PROFILE_KEYS
from registry.models import SUBMISSIONS, Cornering, Profile, RecordEntry
from tournaments.models import League, Tournament


def about_profiles(profiles: QuerySet[Profile]) -> Q:
    """Pick the lines about these people, their careers, and the duplicates that were merged into them."""
    chosen = profiles.values("pk")
    people = Profile.objects.filter(Q(pk__in=chosen) | Q(merged_into__in=chosen))
    found = _about("registry.profile", people) | _about("registry.queue", people)
    for model in SUBMISSIONS:
        sides = (*model.sides, "fighter") if model is Cornering else model.sides
        rows = model.objects.filter(Q(*((f"{side}__in", chosen) for side in sides), _connector=Q.OR))
        found |= _about(model._meta.label_lower, rows)
    imported = RecordEntry.objects.filter(Q(fighter__in=chosen) | Q(opponent__in=chosen))
    found |= _about("registry.batch", imported, "batch")
    # A claim is deleted with its account, and a bout can be taken off a record, but their lines remember.
    made = _naming(people, "profile").filter(subject_type="registry.claim", action="claim.submitted")
    found |= Q(subject_type="registry.claim", subject_id__in=made.values("subject_id"))
    for key in PROFILE_KEYS["registry.recordentry"]:
        lines = _naming(people, key).filter(Q(action="entry.linked") | Q(action__startswith="mention."))
        found |= Q(pk__in=lines.values("pk"))
    return found


def accounts_named(username: str) -> QuerySet[User]:
    """Return the account of this name in any case, alike on both databases. A deleted one's must be exact."""
    user = find_user(username)
    return User.objects.filter(username=user.username if user else username)


def matching(text: str) -> Q:
    """Pick the lines about a fighter, account, event, league or published deck of this name, or by it."""
    accounts = accounts_named(text)
    return (
        about_profiles(Profile.objects.current().search(text))
        | Q(actor__in=accounts)
        | _about("accounts.user", accounts)
        | _about("tournaments.tournament", Tournament.objects.filter(name__icontains=text))
        | _about("tournaments.league", League.objects.filter(name__icontains=text))
        | _about("decks.deck", Deck.objects.filter(published=True, name__icontains=text))
        | Q(subject_id=text)
    )


def _as_text(rows: QuerySet[Any], column: str = "pk") -> QuerySet[Any, Any]:
    return rows.order_by().values(as_text=Cast(column, CharField()))


def _about(subject_type: str, rows: QuerySet[Any], column: str = "pk") -> Q:
    return Q(subject_type=subject_type, subject_id__in=_as_text(rows, column))


def _naming(people: QuerySet[Profile], key: str) -> QuerySet[AuditEntry]:
    """Return the lines whose `data` has one of these people's ids under this key."""
    return AuditEntry.objects.alias(named=Cast(KT(f"data__{key}"), CharField())).filter(
        named__in=_as_text(people)
    )
