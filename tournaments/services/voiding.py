"""Previewing what a change would undo, asking for consent to it, and stopping the bouts that it voids."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from django.template.defaultfilters import pluralize
from django.utils.translation import gettext

from bouts.services import event_bouts
from common.errors import Conflict
from common.models import AuditEntry
from tournaments.formats.match import Match, Result
from tournaments.models import BoutState, Entry, Report, Tournament
from tournaments.models.match import result_from_json
from tournaments.reports import event_log
from tournaments.reports.wording import result_line, versus_line
from tournaments.services.access import entries_by_id

PREVIEW = "preview"
"""Sent as `confirm`, this gets a preview of any change, even one that would undo nothing."""
ASK = "ask"
"""Sent as `confirm`, this gets a preview only if there is something to tell. Pages always send it."""


@dataclass(frozen=True)
class Voided:
    match_id: int
    description: str


class Unconfirmed(Conflict):
    """A preview of a change, with the token that confirms it.

    It is raised from inside the real change, whose transaction it undoes, so the preview cannot be wrong.
    """

    code = "unconfirmed"

    def __init__(self, voids: Sequence[Voided], effects: Sequence[str], token: str, change: str) -> None:
        lines = [each.description for each in voids]
        # Only programs read this, since a page shows the preview itself.
        count = f"{len(voids):,} match{pluralize(len(voids), 'es')}"
        detail = f"This would void {count}. To go ahead, send it again with `confirm`."
        super().__init__(detail, fields={"voids": lines, "effects": effects, "confirm": [token]})
        self.voids, self.effects, self.token, self.change = voids, effects, token, change


def require_consent(
    event: Tournament,
    confirm: str,
    logged: AuditEntry,
    *,
    voided: Mapping[int, Match],
    walked_over: Mapping[int, Match] = MappingProxyType({}),
    effects: Sequence[str] = (),
) -> None:
    """Raise a preview unless `confirm` is its token, which lapses if more has been played since.

    A caller that sends no `confirm` is stopped only by `voided`. Programs were written before walkovers and
    other effects were previewed, and would not know to answer.
    """
    if not (confirm or voided):
        return
    lost = {**voided, **walked_over}
    reports: dict[int, list[Result]] = {}
    for pk, result in Report.objects.filter(match__in=lost).values_list("match", "result"):
        reports.setdefault(pk, []).append(result_from_json(result))
    at_stake = sorted(lost.items()), sorted(reports.items()), list(effects)
    token = hashlib.sha256(repr(at_stake).encode()).hexdigest()[:16]
    if confirm == PREVIEW or ((lost or effects) and confirm != token):
        entries = entries_by_id(event, (id for match in lost.values() for id in match.sides))
        voids = []
        for pk, match in lost.items():
            progress = _progress_line(match, reports.get(pk), entries)
            voids.append(Voided(pk, f"{match.heading}: {versus_line(match, entries)} ({progress})"))
        raise Unconfirmed(voids, effects, token, event_log.texts_of([logged])[0])


def _progress_line(match: Match, reports: Sequence[Result] | None, entries: Mapping[int, Entry]) -> str:
    """Return how far a match had got: its result, what was reported, or that it is in play."""
    if match.result:
        return result_line(match, match.result, entries)
    if not reports:
        return gettext("in play")
    if len(set(reports)) > 1:
        return gettext("the reports disagree")
    return gettext("reported: %(result)s") % {"result": result_line(match, reports[0], entries)}


def stop_bouts(event: Tournament, match_ids: Collection[int] | None = None) -> None:
    """Void the open bouts of these matches, or of all."""
    for link in event.bouts.filter(state=BoutState.OPEN).order_by("bout"):
        if match_ids is None or link.match_id in match_ids:
            event_bouts.void(link.bout_id)
            link.state = BoutState.VOID
            link.save(update_fields=["state"])
