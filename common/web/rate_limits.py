"""Limits how often the API and costly work may be asked for. `settings.RATE_LIMITS` has the numbers."""

import ipaddress
import math
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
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
    "languages",
    "leagues",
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
    "webhooks",
]

_WHAT: dict[Work, StrOrPromise] = {
    "account_exports": _("copies of its data"),
    "api": _("API requests"),
    "binders": _("changes to its binder"),
    "blocks": _("blocks"),
    "bouts": _("new bouts"),
    "codes": _("printed codes"),
    "deck_work": _("deck checks and completions"),
    "exports": _("exports"),
    "follows": _("follows"),
    "guardian_consents": _("guardians' consents"),
    "images": _("card images"),
    "imports": _("imports"),
    "lab": _("lab runs"),
    "languages": _("changes of language"),
    "leagues": _("changes to leagues, and copies of events"),
    "mail_choices": _("changes to its mail"),
    "offers": _("offers"),
    "packs": _("packs"),
    "print_runs": _("printed runs"),
    "prints": _("PDFs"),
    "shows": _("previews and changes of shows"),
    "reports": _("reports"),
    "reviews": _("new reviews of bouts"),
    "roster_links": _("consent pages"),
    "rosters": _("changes to gyms and promoters"),
    "suggestions": _("lists of suggested trades"),
    "uploads": _("uploads"),
    "webhooks": _("changes and tests of webhooks"),
}
_TO_AN_ACCOUNT = _("An account may ask for %(most)s %(things)s a minute. Try again in %(seconds)d s.")
_TO_VISITORS = _(
    "Visitors at one address may ask for %(most)s %(things)s a minute. Try again in %(seconds)d s."
)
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
            who, most, refusal = request.user.pk, by_account, _TO_AN_ACCOUNT
        else:
            who, most, refusal = network_of(self.get_ident(request)), by_address, _TO_VISITORS
        minute, seconds = divmod(self.timer(), _MINUTE)
        if self._count(f"limit:{self.work}:{who}:{minute:.0f}") > most:
            wait = math.ceil(_MINUTE - seconds)
            detail = refusal % {"most": f"{most:,}", "things": _WHAT[self.work], "seconds": wait}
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
