"""An event's part of the audit log, in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services.lookup import find_user
from common.models import AuditEntry
from games.text import with_commas
from tournaments.api.request_serializers import Settings
from tournaments.formats.match import Bracket, Match
from tournaments.models import Entry, Tournament
from tournaments.models.match import result_from_json
from tournaments.reports.wording import result_line, versus_line

_NAMES_SHOWN = 8
_TEXTS = {
    "created": _("Created the event"),
    "changed": _("Changed the settings: {settings}"),
    "appointed": _("Made {user} an organiser"),
    "dismissed": _("Removed {user} as an organiser"),
    "joined": _("{who} signed up"),
    "lineup_entered": _("{who} entered a line-up"),
    "invited": _("Invited {who}"),
    "added": _("Added {who}"),
    "removed": _("Removed an entrant"),
    "renamed": _("Renamed {who}"),
    "link_renewed": _("Gave {who} a new link"),
    "check_in_opened": _("Opened check-in"),
    "checked_in": _("Checked in {who}"),
    "checked_out": _("Undid the check-in of {who}"),
    "seeded": _("Set the seeds by hand"),
    "started": _("Started with {entrants} entrants"),
    "start_taken_back": _("Took back the start"),
    "reseated": _("Changed the seats of {who} in round {round}"),
    "club_changed": _("Changed the club of {who}"),
    "paired": _("Paired round {round}"),
    "pairings_edited": _("Edited the pairings of round {round}"),
    "published": _("Published round {round}"),
    "round_taken_back": _("Took back round {round}"),
    "cut": _("Made the cut"),
    "cut_taken_back": _("Took back the cut"),
    "timer": _("Set the timer to {minutes} minutes"),
    "reported": _("Reported {meeting}: {result}"),
    "result": _("{meeting}: {result}"),
    "corrected": _("Corrected {meeting} from “{was}” to “{result}”"),
    "reopened": _("Reopened {meeting}, which was “{was}”"),
    "dropped": _("Dropped {who}"),
    "disqualified": _("Disqualified {who}"),
    "reinstated": _("Reinstated {who}"),
    "entered_late": _("Gave {who} a late entry"),
    "lists_shown": _("Made the line-ups public"),
    "finished": _("The event finished"),
    "cancelled": _("Cancelled the event"),
}


@dataclass(frozen=True)
class LogLine:
    at: datetime
    actor: User | None
    action: str
    text: str
    facts: dict[str, Any]


def log_of(event: Tournament) -> QuerySet[AuditEntry]:
    """Return the audit log's lines about this event, newest first."""
    about = AuditEntry.objects.filter(subject_type=event._meta.label_lower, subject_id=str(event.pk))
    return about.select_related("actor").order_by("-id")


def done_by(logged: QuerySet[AuditEntry], username: str) -> QuerySet[AuditEntry]:
    """Return the lines whose actor has this name, in any case. A deleted account's name must be exact."""
    # `iexact` would not do: SQLite and PostgreSQL disagree about case outside ASCII.
    user = find_user(username)
    return logged.filter(actor__username=user.username if user else username)


def log_lines(logged: Iterable[AuditEntry]) -> list[LogLine]:
    logged = list(logged)
    lines = zip(logged, texts_of(logged), strict=True)
    return [LogLine(row.at, row.actor, row.action, text, row.data) for row, text in lines]


def texts_of(logged: Sequence[AuditEntry]) -> list[str]:
    """Return what each line says, for lines of any events, in two queries."""
    ids = {id for row in logged for id in [*_subjects(row.data)[:_NAMES_SHOWN], *row.data.get("sides", [])]}
    entries = dict.fromkeys(ids, Entry(display_name=gettext("a former entrant")))
    entries |= Entry.objects.select_related("user").defer("lineup").in_bulk(ids)
    users = User.objects.in_bulk([row.data["user"] for row in logged if "user" in row.data])
    return [_text(row, entries, users) for row in logged]


def _subjects(data: Mapping[str, Any]) -> list[int]:
    """Return the ids of the entries that a line is about."""
    return [data["entry"]] if "entry" in data else list(data.get("entries", []))


def _setting_labels(names: Sequence[str]) -> str:
    """Return the settings as their form labels them. The game and its own settings count as one."""
    form, of_the_game = Settings(), ("game", "choices", "terms")
    labels = (gettext("The terms") if name in of_the_game else str(form.fields[name].label) for name in names)
    return with_commas(dict.fromkeys(labels)) or pgettext("no settings", "none")


def _text(row: AuditEntry, entries: Mapping[int, Entry], users: Mapping[int, User]) -> str:
    data, subjects = row.data, _subjects(row.data)
    names = [entries[id].name for id in subjects[:_NAMES_SHOWN]]
    who = ", ".join(names) or gettext("nobody new")
    if more := len(subjects) - len(names):
        who = gettext("%(names)s and %(count)s more") % {"names": who, "count": f"{more:,}"}
    words = {
        **data,
        "who": who,
        "user": users.get(data.get("user")),
        "settings": _setting_labels(data.get("settings", [])),
    }
    if "sides" in data:
        match = Match(data["match"], Bracket.MAIN, 0, 0, "", tuple(data["sides"]))
        words["meeting"] = versus_line(match, entries)
        words["result"] = "places" in data and result_line(match, result_from_json(data), entries)
        words["was"] = data.get("was") and result_line(match, result_from_json(data["was"]), entries)
    text = str(_TEXTS[row.action.removeprefix("event.")]).format_map(words)
    voided = len(data.get("voided", []))
    longer = ngettext(
        "%(text)s. This voided %(count)d match", "%(text)s. This voided %(count)d matches", voided
    )
    return longer % {"text": text, "count": voided} if voided else text
