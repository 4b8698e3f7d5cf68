"""The lobby, and the pages on which a player opens a table or takes a seat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from bouts.games.hosted import ADAPTERS, MAIN_GAME, adapter_for
from bouts.matchmaking.queue import games_on_offer
from bouts.models import Bout, Seat, Status
from bouts.models.table import CORRESPONDENCE_SECONDS, LIVE_SECONDS
from bouts.rankings.stakes import stakes_of
from bouts.services import listings, lobby
from bouts.services.access import Viewpoint, bout_to_show, is_invited, seat_on_offer
from bouts.services.table_requests import BOTS, read_table_request
from bouts.views.context import bout_context
from bouts.views.lobby_stream import lobby_stream_url
from common.errors import Refused
from common.web import rate_limits
from games.translation import Translated

BOUTS_SHOWN = 8
MOST_TABLES = 50
FIRST_OPPONENT = "novice"
BOT_DESCRIPTIONS = Translated(
    {
        "random": gettext_noop("Plays anything legal."),
        "novice": gettext_noop("Looks one move ahead."),
        "expert": gettext_noop("Plans ahead, and plays to win."),
        "master": gettext_noop("Reads you, and plays each round out in its head."),
    }
)
HUMAN_OPPONENTS = [
    ("named", gettext_lazy("A player"), gettext_lazy("Challenge them by name.")),
    ("link", gettext_lazy("A friend"), gettext_lazy("Send them a private link.")),
    ("open", gettext_lazy("Anyone"), gettext_lazy("Open a table in the lobby.")),
]
CLOCK_CHOICES = [
    (str(LIVE_SECONDS), gettext_lazy("Live: 60 seconds")),
    ("30", gettext_lazy("Live: 30 seconds")),
    ("120", gettext_lazy("Live: 2 minutes")),
    (str(CORRESPONDENCE_SECONDS), gettext_lazy("Correspondence: a day")),
]


@require_safe
def lobby_page(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    context = {
        "stream": lobby_stream_url(user),
        "games": games_on_offer(),
        "your_move": listings.your_move(user)[:MOST_TABLES] if user else [],
        "their_move": listings.their_move(user)[:MOST_TABLES] if user else [],
        "open_tables": listings.open_tables(user)[:MOST_TABLES],
        "under_way": listings.under_way()[:BOUTS_SHOWN],
        "results": listings.recent_results()[:BOUTS_SHOWN],
    }
    return render(request, "bouts/lobby.html", context)


@require_POST
def quick_bout(request: HttpRequest) -> HttpResponse:
    """Start a bout against a bot with one click, even for a visitor with no account."""
    asked = {name: request.POST[name] for name in ("game", "bot_deck", "bot_fighter") if name in request.POST}
    table = read_table_request({**asked, "bots": [FIRST_OPPONENT]})
    rate_limits.spend(request, "bouts")
    return redirect(lobby.open_table(viewer(request) or log_in_as_guest(request), table))


@require_http_methods(["GET", "POST"])
@login_required
def new_bout(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    form = request.POST or request.GET
    adapter = adapter_for(form.get("game", MAIN_GAME))
    values = {"seat": "named" if "names" in form else FIRST_OPPONENT, **form.dict()}
    if form.get("belt") in adapter.divisions:
        values |= adapter.title_terms(form["belt"])
    habits = adapter.game.bot_habits
    context = adapter.form_context(user, None) | {
        "adapter": adapter,
        "adapters": ADAPTERS.values(),
        "values": values,
        "opponents": [
            *(_bot_tile(bot, BOT_DESCRIPTIONS) for bot in adapter.game.bots if bot not in habits),
            *HUMAN_OPPONENTS,
        ],
        "habit_bots": [_bot_tile(bot, habits) for bot in habits],
        "paces": CLOCK_CHOICES,
        "more_seats": [(n, form.get(f"seat{n}")) for n in range(3, adapter.game.seats[-1] + 1)],
    }

    if request.method == "POST":
        rate_limits.spend(request, "bouts")

    def open_table() -> Bout:
        table = read_table_request(_filled_fields(form) | _opponents(form) | _clock(form))
        return lobby.open_table(user, table, warn="heeded" not in form)

    return _show_or_submit(request, open_table, "bouts/new.html", context)


def waiting_room(request: HttpRequest, bout: Bout) -> HttpResponse:
    """Show the page of a bout that has not begun, or on a POST take the seat that is on offer."""
    user, invite = viewer(request), request.GET.get("invite", "")
    viewpoint, offer = Viewpoint.of(bout, user), seat_on_offer(bout, user, invite)
    if user and offer and offer.is_open:
        # The label is for the bout that this visitor would be in.
        seats = [Seat(user=user) if seat == offer else seat for seat in viewpoint.seats]
        viewpoint = replace(viewpoint, known_stakes=stakes_of(bout, seats))
    context = bout_context(viewpoint) | ADAPTERS[bout.game].form_context(user, bout.terms)
    context |= {"offer": offer, "invite": invite, "invited": is_invited(bout, invite)}
    context["values"] = request.POST.dict()

    def sit() -> Bout:
        player, warn = user or log_in_as_guest(request), "heeded" not in request.POST
        return lobby.take_seat(player, bout.pk, _filled_fields(request.POST), invite=invite, warn=warn)

    return _show_or_submit(request, sit, "bouts/waiting.html", context)


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, pk: int) -> HttpResponse:
    """Take a seat. A visitor with the table's link needs no account, and is given a guest's."""
    bout, invite = bout_to_show(pk), request.GET.get("invite", "")
    user = viewer(request)
    if user is None and not is_invited(bout, invite):
        return redirect_to_login(request.get_full_path())
    if bout.status == Status.WAITING and (user or seat_on_offer(bout, None, invite)):
        return waiting_room(request, bout)
    if Viewpoint.of(bout, user).seat is None:
        messages.info(request, _("That seat is no longer on offer."))
    return redirect(bout)


@require_POST
@login_required
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    lobby.leave_table(actor(request), pk)
    return redirect("bouts:lobby")


@require_POST
@login_required
def rematch(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "bouts")
    return redirect(lobby.rematch(actor(request), pk))


def _show_or_submit(
    request: HttpRequest, act: Callable[[], Bout], template: str, context: dict[str, Any]
) -> HttpResponse:
    """Show the form, or act on it. A refusal or a warning shows it again as it was filled in."""
    if request.method != "POST":
        return render(request, template, context)
    try:
        return redirect(act())
    except lobby.UnconfirmedWarning as warning:
        return render(request, template, context | {"caution": warning.caution})
    except Refused as error:
        return render(request, template, context | {"refusal": error.detail}, status=error.status)


def _bot_tile(bot: str, about: Mapping[str, str]) -> tuple[str, str, str]:
    return bot, Seat(bot=bot).name, about[bot]


def _filled_fields(form: QueryDict) -> dict[str, Any]:
    return {name: value for name, value in form.dict().items() if value}


def _seats(form: QueryDict) -> list[str]:
    return [str(value) for name, value in form.items() if name.startswith("seat") and value]


def _clock(form: QueryDict) -> dict[str, Any]:
    pace = form.get("pace")
    # Against bots alone the field is hidden, whatever it was last set to.
    return {"clock_seconds": pace} if pace and not set(_seats(form)) <= set(BOTS) else {}


def _opponents(form: QueryDict) -> dict[str, Any]:
    """Turn the form's answer for each seat into the bots, names and open seats of a table request."""
    seats = _seats(form)
    named = seats.count("named")
    names = form.get("names", "").replace(",", " ").split() if named else []
    if len(names) < named:
        text = ngettext(
            "Give the name of the account that you want to challenge.",
            "%(count)d seats are for named players. Give a name for each, or choose who else takes it.",
            named,
        )
        raise Refused(text % {"count": named})
    return {
        "bots": [seat for seat in seats if seat not in ("named", "open", "link")],
        "opponents": names,
        "open_seats": seats.count("open"),
        "link_seats": seats.count("link"),
    }
