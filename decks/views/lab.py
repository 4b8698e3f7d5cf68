"""The pages that start a lab run, show its progress and results, and cancel it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.services.lookup import actor
from common.errors import Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from decks.lab import runs
from decks.lab.advice import advice_for
from decks.lab.results import results_of
from decks.models import LabStatus
from decks.services import editing, queries
from decks.services.legality import assess_counts
from decks.views.forms import LabForm
from games.trading.decks.deck import Deck

RUNS_SHOWN = 20


@login_required
@never_cache
def lab(request: HttpRequest, deck_id: int) -> HttpResponse:
    user = actor(request)
    deck = editing.visible_deck(user, deck_id)
    assessment = assess_counts(deck.counts)
    asked = request.POST.get("opponent") or request.GET.get("opponent", "")
    chosen = editing.deck_from_parameter(user, asked)
    opponents = [
        (other.pk, f"{other.name} ({other.owner.labelled_username})")
        for other in queries.decks_to_offer(user, chosen)
        if other.legal or other == chosen
    ]
    suited = runs.suited_rule_sets(Deck(assessment.cards)) if assessment.legal else []
    posted = request.POST if request.method == "POST" else None
    form = LabForm(posted, opponents=opponents, initial={"rule_sets": suited, "opponent": asked})
    if form.is_valid():
        rate_limits.spend(request, "lab")
        given = form.cleaned_data
        try:
            return redirect(runs.start_run(user, deck.pk, opponent_id=given.pop("opponent"), **given))
        except Refused as error:
            add_refusal(form, error)
    context = {
        "deck": deck,
        "mine": deck.owner == user,
        "assessment": assessment,
        "form": form,
        "running": user.lab_runs.filter(status=LabStatus.RUNNING).first(),
        "runs": user.lab_runs.filter(deck=deck).defer("cards", "opponent_cards")[:RUNS_SHOWN],
        "left": runs.bouts_left_today(user),
    }
    return render(request, "decks/lab.html", context, status=400 if form.errors else 200)


@login_required
@never_cache
@require_safe
def run_page(request: HttpRequest, run_id: int) -> HttpResponse:
    user = actor(request)
    run = runs.run_of(user, run_id)
    running = run.status == LabStatus.RUNNING
    if request.headers.get("HX-Request"):
        if not running:
            return HttpResponseClientRefresh()
        if request.GET.get("seen") == str(run.played):
            return HttpResponse(status=204)
    deck = run.deck if run.deck and (run.deck.published or run.deck.owner == user) else None
    context = {"run": run, "deck": deck, "mine": deck and deck.owner == user, "running": running}
    results = None if running else results_of(run)
    findings = {"results": results, "advice": advice_for(results) if results else []}
    return render(request, "decks/lab_run.html", context | findings)


@require_POST
def cancel(request: HttpRequest, run_id: int) -> HttpResponse:
    return redirect(runs.cancel_run(actor(request), run_id))
