"""Limits how often the API and costly work may be asked for. `settings.RATE_LIMITS` has the numbers."""

import ipaddress
import math
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest
from rest_framework.throttling import SimpleRateThrottle

from common.errors import TooMany

Work = Literal[
    "account_exports",
    "api",
    "binders",
    "blocks",
    "bouts",
    "codes",
    "deck_work",
    "exports",
    "follows",
    "guardian_consents",
    "images",
    "imports",
    "lab",
    "mail_choices",
    "offers",
    "packs",
    "print_runs",
    "prints",
    "shows",
    "reports",
    "reviews",
    "roster_links",
    "rosters",
    "suggestions",
    "uploads",
]

_WHAT: dict[Work, str] = {
    "account_exports": "copies of its data",
    "api": "API requests",
    "binders": "changes to its binder",
    "blocks": "blocks",
    "bouts": "new bouts",
    "codes": "printed codes",
    "deck_work": "deck checks and completions",
    "exports": "exports",
    "follows": "follows",
    "guardian_consents": "guardians' consents",
    "images": "card images",
    "imports": "imports",
    "lab": "lab runs",
    "mail_choices": "changes to its mail",
    "offers": "offers",
    "packs": "packs",
    "print_runs": "printed runs",
    "prints": "PDFs",
    "shows": "previews and changes of shows",
    "reports": "reports",
    "reviews": "new reviews of bouts",
    "roster_links": "consent pages",
    "rosters": "changes to gyms and promoters",
    "suggestions": "lists of suggested trades",
    "uploads": "uploads",
}
_MINUTE = 60


def spend(request: HttpRequest, work: Work) -> None:
    """Count this request against the caller's allowance, which pages and the API share."""
    RateLimit(work).allow_request(request, None)


class RateLimit(SimpleRateThrottle):
    """Counts a caller's requests in each minute of the clock, and refuses those over the limit.

    DRF's own list of times would be read and rewritten whole by every poll, and two processes would lose each
    other's entries.
    """

    def __init__(self, work: Work = "api") -> None:
        self.work = work

    def allow_request(self, request: Any, view: Any) -> bool:
        by_account, by_address = settings.RATE_LIMITS[self.work]
        if request.user.is_authenticated:
            who, most, whose = request.user.pk, by_account, "An account"
        else:
            who, most, whose = network_of(self.get_ident(request)), by_address, "Visitors at one address"
        minute, seconds = divmod(self.timer(), _MINUTE)
        if self._count(f"limit:{self.work}:{who}:{minute:.0f}") > most:
            wait = math.ceil(_MINUTE - seconds)
            detail = f"{whose} may ask for {most:,} {_WHAT[self.work]} a minute. Try again in {wait} s."
            raise TooMany(detail, retry_after=wait)
        return True

    def _count(self, key: str) -> int:
        try:
            return self.cache.incr(key)
        except ValueError:
            return 1 if self.cache.add(key, 1, 2 * _MINUTE) else self._count(key)


def network_of(address: str | None) -> str:
    """Return the name to count an address under. An IPv6 subscriber's whole /64 counts as one."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return f"at-{address}"
    return f"at-{parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False)}"
