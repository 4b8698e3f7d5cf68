"""Adding and renaming guests, who are entrants with a private link in place of a password."""

from dataclasses import dataclass, field
from secrets import token_hex

from django.contrib.auth.hashers import make_password
from django.core.files import File
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.services.lookup import lock_account
from common import audit
from common.errors import Conflict, Refused
from common.names import name_problem
from games.text import fold, with_commas
from tournaments.leagues.enrolment import Regulars, entry_for
from tournaments.models import Entry, Tournament
from tournaments.models.entry import new_key
from tournaments.models.league import CLUB_LENGTH
from tournaments.services import entries, guest_identity
from tournaments.services.access import entries_of, entry_in, lock_to_organise
from tournaments.services.guest_list import LIMITS, read_guest_list

_ON_THE_ROSTER = gettext_lazy(
    "“%(name)s” is on the league’s roster, so choose them from it. If this is somebody else, add an initial."
)


@dataclass
class AddedGuests:
    added: list[Entry] = field(default_factory=list)
    skipped: list[dict[str, object]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def add_guests(
    user: User,
    event_id: int,
    text: str = "",
    file: "File[bytes] | None" = None,
    encoding: str = "",
    confirm: str = "",
) -> AddedGuests:
    """Add guests from pasted text, or from a CSV or XLSX file. A name that is there already is skipped.

    In a league, the name of a guest on its roster enters that guest.
    """
    if bool(text.strip()) == bool(file):
        raise Refused(gettext("Either paste the names or choose a file."), code="invalid")
    data = file.read(LIMITS.bytes + 1) if file else text.encode(errors="replace")
    listed = read_guest_list(data, encoding if file else "utf-8")
    outcome = AddedGuests(warnings=listed.warnings)
    with transaction.atomic():
        event = lock_to_organise(user, event_id)
        everybody = list(entries_of(event))
        who_left = {fold(entry.name): entry for entry in everybody if entry.is_guest_who_left}
        taken = {fold(entry.name) for entry in everybody} - who_left.keys()
        regulars, returning = Regulars(event), []
        free = {member for member in regulars.not_entered() if member.is_guest}
        for row in listed.rows:
            known = regulars.named(row.name)
            member = next(iter(known)) if len(known) == 1 and known <= free else None
            entry = entry_for(member) if member else Entry(display_name=row.name, key=new_key())
            reason = _problem_with_name(entry.name, taken) or _problem_with_club(row.club)
            if known and not (member or reason):
                reason = _ON_THE_ROSTER % {"name": row.name}
            if reason:
                outcome.skipped.append({"line": row.line, "reason": reason})
                continue
            taken.add(fold(entry.name))
            if earlier := who_left.get(fold(entry.name)):
                entry.user, entry.key, entry.club = earlier.user, earlier.key, earlier.club
                earlier.delete()
            entry.club = row.club or entry.club
            outcome.added.append(entry)
            returning += [entry.name] if member else []
        if returning:
            note = gettext("Known from the league’s roster, with the same link as before: %(names)s.")
            outcome.warnings.append(note % {"names": with_commas(returning)})
        if outcome.added:
            entries.require_room(event, len(outcome.added))
            new = [entry for entry in outcome.added if entry.user is None]
            accounts = User.objects.bulk_create(_account(entry.display_name) for entry in new)
            for entry, account in zip(new, accounts, strict=True):
                entry.user = account
            entries.add(user, event, outcome.added, confirm)
        if event.is_ahead and not event.clubs_apart and any(entry.club for entry in outcome.added):
            advice = gettext("The clubs were saved. For the draw to use them, choose “Keep clubmates apart”.")
            outcome.warnings.append(advice)
    return outcome


@transaction.atomic
def renew_link(user: User, event_id: int, entry_id: int) -> None:
    """Give a guest a new link. The old one stops working, and whoever used it is logged out."""
    event, entry = _lock_with_account(user, event_id, entry_id)
    if not (entry.user and entry.is_guest):
        raise Conflict(
            gettext("%(name)s is not a guest, and has no link.") % {"name": entry.name}, code="not_guest"
        )
    guest_identity.give_new_key(entry.user, entry.key)
    audit.record(user, "event.link_renewed", event, entry=entry.pk)


@transaction.atomic
def rename(user: User, event_id: int, entry_id: int, name: str) -> None:
    """Correct the name of a guest or a bot."""
    event, entry = _lock_with_account(user, event_id, entry_id)
    name = " ".join(name.split())
    if not entry.display_name:
        raise Conflict(
            gettext("%(name)s goes by the name of their account.") % {"name": entry.name}, code="not_guest"
        )
    taken = {fold(other.name) for other in entries_of(event) if other != entry}
    if reason := _problem_with_name(name, taken) or (
        entry.key and guest_identity.clash_on_roster(entry.key, name)
    ):
        raise Refused.about("name", reason)
    if entry.user and entry.key:
        guest_identity.give_name(entry.user, entry.key, name)
    else:
        event.entries.filter(pk=entry.pk).update(display_name=name)
        event.save_change()
    audit.record(user, "event.renamed", event, entry=entry.pk)


def _lock_with_account(user: User, event_id: int, entry_id: int) -> tuple[Tournament, Entry]:
    """Lock the entry's account and then its events, and return the event and the entry."""
    # Deleting an account locks them in this order too, so the two cannot deadlock.
    if account := User.objects.filter(entries__pk=entry_id).first():
        lock_account(account)
        events = Tournament.objects.filter(pk__in=account.entries.values("tournament"))
        list(events.order_by("pk").select_for_update().values_list("pk"))
    event = lock_to_organise(user, event_id)
    return event, entry_in(event, entry_id)


def _problem_with_name(name: str, taken: set[str]) -> str:
    if problem := guest_identity.problem_with_name(name):
        return problem
    if fold(name) in taken:
        detail = gettext(
            "“%(name)s” is in the event already. If this is somebody else, add an initial or a club."
        )
        return detail % {"name": name}
    return ""


def _problem_with_club(club: str) -> str:
    problem = name_problem(club)
    if len(club) > CLUB_LENGTH:
        problem = gettext("A name has at most %(count)d characters.") % {"count": CLUB_LENGTH}
    return problem and gettext("Its club cannot be kept. %(problem)s") % {"problem": problem}


def _account(name: str) -> User:
    username = f"{slugify(name)[:20] or 'guest'}-{token_hex(4)}"
    return User(username=username, guest_name=name, password=make_password(None))
