"""Makes the PDF of a printed run."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import actor
from binders.models import PrintedCode, PrintRun
from binders.print_runs.codes import grouped
from binders.print_runs.runs import codes_to_print, run_for
from binders.print_runs.sheets import PaperCopy, RunDesign, home_sheets, shop_pages
from common.background import run_aside_promptly
from common.dates import date_format
from common.web import rate_limits
from common.web.downloads import download
from common.web.links import public_url
from games.text import fold
from registry.card_art.image_cache import image_files_for
from registry.organisations.printing import Layout


def run_pdf(user: User, run: PrintRun, layout: str = Layout.HOME) -> bytes:
    """Return a PDF of the run's unclaimed cards, each with its number and its code."""
    codes = codes_to_print(user, run)
    first = codes[0].copy
    made = {
        "tier": first.get_stamp_tier_display(),
        "date": date_format(timezone.localdate(first.made_at), "j F Y"),
    }
    stamp = _("Printed as %(tier)s · %(date)s") % made
    typed_address = public_url(reverse("binders:enter_code")).partition("://")[2].rstrip("/")
    with image_files_for([run.card]) as images:
        design = RunDesign(images[run.card_id], stamp, typed_address)
        draw = shop_pages if layout == Layout.SHOP else home_sheets
        return run_aside_promptly(draw, design, [_on_paper(each) for each in codes])


def pdf_reply(request: HttpRequest, pk: int, layout: str) -> HttpResponse:
    """Return a run's PDF as the pages and the API serve it. It holds the codes, so no cache may keep it."""
    run = run_for(actor(request), pk)
    rate_limits.spend(request, "prints")
    name = slugify(fold(run.card.name))[:60] or run.card_id
    reply = download(f"{name}-run-{run.pk}.pdf", run_pdf(actor(request), run, layout))
    add_never_cache_headers(reply)
    return reply


def _on_paper(printed: PrintedCode) -> PaperCopy:
    # It is a mark, like the code, and is set in a face that has only Latin letters.
    number = f"No. {printed.copy.serial}"
    return PaperCopy(number, grouped(printed.code), public_url(reverse("binders:claim", args=[printed.code])))
