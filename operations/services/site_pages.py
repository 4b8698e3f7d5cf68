"""Reads and writes the privacy, terms and contact pages, whose text is the operator's."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.db.plain_sql import select
from common.errors import Forbidden
from operations.models import Installation, SitePage

LONGEST_PAGE = 30_000


def texts() -> dict[str, str]:
    """Return each page's text by its name. A page that is not set has none."""
    return Installation.objects.values(*SitePage.values).first() or dict.fromkeys(SitePage.values, "")


def footer() -> dict[str, object]:
    """Return whether this is a demo and which pages are set, in the one query that every page makes."""
    lengths = ", ".join(f'length("{column}")' for column in ("demo_password", *SitePage.values))
    demo, *sizes = next(iter(select(f"SELECT {lengths} FROM operations_installation")), (0,))
    return {
        "is_demo": bool(demo),
        "pages": [page for page, size in zip(SitePage, sizes, strict=False) if size],
    }


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise Forbidden(_("Only an administrator can write the site's pages."))


@transaction.atomic
def set_texts(user: User, given: Mapping[str, str]) -> None:
    """Store the text of some pages. An empty one takes its page away."""
    require_administrator(user)
    installation = Installation.locked()
    tidy = {page: normalize_newlines(text).strip() for page, text in given.items()}
    if changed := sorted(page for page, text in tidy.items() if text != getattr(installation, page)):
        Installation.objects.update(**tidy)
        audit.record(user, "site.pages_changed", installation, pages=changed)
