"""The pages on which a player joins the queue, waits for an opponent and leaves."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from accounts.streams.pages import stream_for_page
from bouts.games.hosted import ADAPTERS, MAIN_GAME, adapter_for
from bouts.matchmaking import pairing, queue
from bouts.models import QueuePlace, QueueStatus
from bouts.models.queue import QUEUE
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from common.push.feeds import Nudge, Position
from common.push.responses import whole_number
from common.web import rate_limits

CHECK_IN_SECONDS = 2
EXPERT_FROM_RATING = 1600


@dataclass(frozen=True)
class QueueFeed(Nudge):
    """Tells each waiting page that somebody has joined or been matched, so that it checks in at once."""

    kind = "queue"

    @property
    def pause_seconds(self) -> float:
        return 0.2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        waiting = QueuePlace.objects.filter(status=QueueStatus.WAITING).order_by("pk")
        return {QUEUE: zlib.crc32(repr(list(waiting.values_list("pk", flat=True))).encode())}


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    """Join the queue with one press. A visitor with no account is given a guest's."""
    adapter = adapter_for(request.POST.get("game", MAIN_GAME))
    rate_limits.spend(request, "bouts")
    entry = {name: value for name, value in request.POST.dict().items() if value}
    if viewer(request) is None and entry.get("deck", "").isdecimal():
        # A stored deck is never a new guest's, so this page's session has ended.
        return redirect_to_login(reverse("bouts:lobby"))
    place = queue.join(viewer(request) or log_in_as_guest(request), adapter, entry, by_page=True)
    return redirect(place.bout or "bouts:waiting")


@require_safe
@login_required
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """Show the wait. Each time that the page asks again, it says that the player is still there."""
    user, version = actor(request), QueueFeed(QUEUE).version()
    place = queue.check_in(user)
    if place is None and "HX-Request" in request.headers:
        # A redirect would overtake the page's own way to the bot that its player has just asked for.
        return render(request, "bouts/matchmaking/left.html")
    if place is None or place.status != QueueStatus.WAITING:
        address = _way_out(request, place)
        return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)
    waited, adapter = timezone.now() - place.joined_at, ADAPTERS[place.game]
    reach = pairing.reach_after(waited)
    context = {
        "adapter": adapter,
        "stream": reverse("bouts:queue_stream", query={"version": version}),
        "every": CHECK_IN_SECONDS,
        "waited": int(waited.total_seconds()),
        "anybody_after": int(pairing.ANYBODY_AFTER.total_seconds()),
        "is_alone": queue.waiting_by_game().get(place.game, 0) <= 1,
        "ratings": reach and (max(0, round(place.rating) - reach), round(place.rating) + reach),
    }
    if "HX-Request" in request.headers:
        return render(request, "bouts/matchmaking/search.html", context)
    context |= adapter.form_context(user, None) | {
        "has_choices": bool(adapter.entry_form().fields),
        "values": {name: str(value) for name, value in place.entry.items()},
        "bringing": adapter.name_lineup(user, queue.entry_of(place)) if place.entry else "",
    }
    return render(request, "bouts/matchmaking/waiting.html", context)


@require_safe
@login_required
def stream(request: HttpRequest) -> HttpResponseBase:
    position = Position(whole_number(request.GET.get("version")))
    return stream_for_page(request, {QueueFeed(QUEUE): position}, poll_seconds=30)


@require_POST
@login_required
def leave(request: HttpRequest) -> HttpResponse:
    """Stop waiting, for the lobby or for a bot. Somebody who has just been matched goes to that bout."""
    user = actor(request)
    place = QueuePlace.objects.filter(user=user).first()
    if (matched := queue.leave(user)) and matched.bout:
        return redirect(matched.bout)
    if place is None or "bot" not in request.POST:
        return redirect("bouts:lobby")
    rate_limits.spend(request, "bouts")
    bot = "expert" if place.rating >= EXPERT_FROM_RATING else "novice"
    return redirect(
        lobby.open_table(user, read_table_request({"game": place.game, "bots": [bot], **place.entry}))
    )


def _way_out(request: HttpRequest, place: QueuePlace | None) -> str:
    """Return where to send somebody who is no longer waiting, and leave them a word if they need one."""
    if place and place.bout:
        return place.bout.get_absolute_url()
    if place:
        messages.warning(request, _("Your deck can no longer be played, so you have left the queue."))
    else:
        messages.info(request, _("You are not in the queue. Press Play now to join it."))
    return reverse("bouts:lobby")


urlpatterns = [
    path("play/now/", join, name="play_now"),
    path("play/queue/", waiting, name="waiting"),
    path("play/queue/stream/", stream, name="queue_stream"),
    path("play/queue/leave/", leave, name="leave_queue"),
]
