"""What a change would undo, and the organiser's consent to it."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from bouts import arranged
from common.errors import Conflict
from common.models import AuditEntry
from tournaments import log
from tournaments.access import entries_by_id
from tournaments.formats.match import Match
from tournaments.models import BoutState, Tournament
from tournaments.wording import meeting, result_line

PREVIEW = "preview"
"""As `confirm`, this stops any change short, even one that would undo nothing."""


@dataclass(frozen=True)
class Voided:
    match_id: int
    description: str


class Unconfirmed(Conflict):
    """Raised from inside the real change, whose transaction it undoes, so a preview cannot be wrong."""

    code = "unconfirmed"

    def __init__(self, voids: Sequence[Voided], token: str, change: str) -> None:
        lines = [each.description for each in voids]
        count = f"{len(voids):,} match{pluralize(len(voids), 'es')}"
        detail = f"This would void {count}. To go ahead, send it again with `confirm`."
        super().__init__(detail, fields={"voids": lines, "confirm": [token]})
        self.voids, self.token, self.change = voids, token, change


def require_consent(event: Tournament, undone: dict[int, Match], confirm: str, logged: AuditEntry) -> None:
    """The token names what would be lost, so consent lapses if more has been played since the preview."""
    token = hashlib.sha256(repr(sorted(undone.items())).encode()).hexdigest()[:16]
    if confirm == PREVIEW or (undone and confirm != token):
        entries = entries_by_id(event, (id for match in undone.values() for id in match.sides))
        voids = []
        for pk, match in undone.items():
            state = result_line(match, match.result, entries) if match.result else "in play"
            voids.append(Voided(pk, f"{match.title}: {meeting(match, entries)} ({state})"))
        raise Unconfirmed(voids, token, log.in_words(event, [logged])[0].text)


def stop_bouts(event: Tournament, match_ids: Collection[int] | None = None) -> None:
    """Void the open bouts of these matches, or of all."""
    for link in event.bouts.filter(state=BoutState.OPEN).order_by("bout"):
        if match_ids is None or link.match_id in match_ids:
            arranged.void(link.bout_id)
            link.state = BoutState.VOID
            link.save(update_fields=["state"])
