"""The pages on which a run is printed or cancelled, and those on which a fan claims one of its cards."""

from contextlib import suppress
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from binders.models import Step
from binders.print_runs import claiming, runs
from binders.print_runs.codes import MOST_TYPED
from binders.print_runs.printing import pdf_reply
from binders.services.packs import waiting_packs
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from common.web.paging import page_of
from registry.organisations.printing import Layout


class RunForm(forms.Form):
    card = forms.CharField(label=_("Whose card?"), max_length=60)
    size = forms.IntegerField(
        label=_("How many?"),
        help_text=_("Nine fill a sheet of A4."),
        min_value=1,
        max_value=runs.MOST_IN_A_RUN,
        initial=18,
    )

    def offer_cards_of(self, user: User) -> bool:
        """Make `card` a menu, and return whether there is anything in it. The service checks the answer."""
        cards = list(runs.printable_cards(user))
        names = [(card.pk, f"{card} ({card.get_type_display()})") for card in cards]
        self.fields["card"].widget = forms.Select(choices=names)
        return bool(cards)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the back"),
        help_text=_("Capitals, spaces and dashes do not matter."),
        max_length=MOST_TYPED,
        widget=forms.TextInput(
            {
                "autocapitalize": "characters",
                "autocomplete": "off",
                "spellcheck": "false",
                "placeholder": "XXXX-XXXX-XXXX-XXXX",
                "class": "printed-code",
            }
        ),
    )


@require_http_methods(["GET", "POST"])
@login_required
def print_runs(request: HttpRequest) -> HttpResponse:
    """List the user's runs, and make a new one."""
    user = actor(request)
    form = RunForm(
        request.POST if request.method == "POST" else None, initial={"card": request.GET.get("card")}
    )
    if form.is_valid():
        rate_limits.spend(request, "print_runs")
        try:
            return redirect(runs.print_run(user, form.cleaned_data["card"], form.cleaned_data["size"]))
        except Forbidden:
            raise
        except Refused as error:
            add_refusal(form, error)
    context = {
        "form": form,
        "may_print": form.offer_cards_of(user),
        "page": page_of(request, runs.runs_of(user)),
    }
    return render(request, "binders/print_runs/list.html", context, status=400 if form.errors else 200)


@require_safe
@login_required
def print_run(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    run = runs.run_for(user, pk)
    context = {
        "run": run,
        "is_printable": runs.printable_cards(user).filter(pk=run.card_id).exists(),
        "site_is_local": urlsplit(settings.SITE_URL).hostname in ("127.0.0.1", "localhost", "::1"),
        "numbers": run.codes.order_by("copy__serial").values_list("copy__serial", "copy__acquired_by"),
    }
    return render(request, "binders/print_runs/run.html", context)


@require_safe
@login_required
def pdf(request: HttpRequest, pk: int) -> HttpResponse:
    layout = request.GET.get("layout", Layout.HOME)
    if layout not in Layout.values:
        raise Refused.about("layout", gettext("“layout” must be home or shop."))
    return pdf_reply(request, pk, layout)


@require_POST
@login_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    runs.cancel_run(actor(request), pk)
    messages.success(request, gettext("The run is cancelled. Its unclaimed codes no longer work."))
    return redirect("binders:print_run", pk)


@require_safe
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """Take a typed code, and lead to the page that its QR code opens."""
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        rate_limits.spend(request, "codes")
        try:
            return redirect("binders:claim", claiming.find_code(form.cleaned_data["code"]).code)
        except (NotFound, Conflict) as error:
            add_refusal(form, error)
    return render(request, "binders/print_runs/enter_code.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def claim(request: HttpRequest, code: str) -> HttpResponse:
    """Show the card behind a code. Only a POST claims it, since chat apps fetch links unasked."""
    rate_limits.spend(request, "codes")
    user = viewer(request)
    try:
        printed = claiming.find_code(code)
    except (NotFound, Conflict) as error:
        context = {"form": CodeForm(initial={"code": code[:MOST_TYPED]}), "refusal": error.detail}
        return render(request, "binders/print_runs/enter_code.html", context, status=error.status)
    if request.method == "POST":
        # If somebody else was quicker, the card's own page says so.
        with suppress(Conflict):
            claiming.require_unclaimed(printed)
            claiming.claim(user or log_in_as_guest(request), code)
        return redirect("binders:claim", printed.code)
    is_theirs = user is not None and printed.copy.owner_id == user.pk
    state = {
        "copy": printed.copy,
        "is_unclaimed": printed.copy.acquired_by == Step.PRINTED,
        "is_theirs": is_theirs,
        "has_pack": user and is_theirs and waiting_packs(user),
    }
    return render(request, "binders/print_runs/claim.html", state)
