"""The rankings page, with its belts, and each player's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.services.lookup import user_or_404, viewer
from bouts.games.hosted import ADAPTERS, MAIN_GAME, adapter_for
from bouts.models import Status
from bouts.models.rankings import OPPONENTS_TO_BE_RANKED
from bouts.rankings import belts, ratings
from bouts.rankings.win_loss import tally
from bouts.services import listings
from common.web.paging import page_of

PROVISIONAL_SHOWN = 20


@require_safe
def rankings(request: HttpRequest, game: str = MAIN_GAME) -> HttpResponse:
    bots = request.GET.get("bots") == "true"
    context = {
        "bots": bots,
        "adapter": adapter_for(game),
        "adapters": ADAPTERS.values(),
        "belts": [] if bots else belts.all_belts(game),
        "page": page_of(request, ratings.leaderboard(game, bots=bots)),
        "provisional": ratings.provisional(game, bots=bots)[:PROVISIONAL_SHOWN],
        "opponents_to_be_ranked": OPPONENTS_TO_BE_RANKED,
    }
    return render(request, "bouts/rankings.html", context)


@require_safe
def player_page(request: HttpRequest, username: str) -> HttpResponse:
    player, user = user_or_404(username), viewer(request)
    history = listings.of_player(player, user).filter(status__in=[Status.LIVE, Status.FINISHED])
    context = {
        "player": player,
        "blocked": user is not None and user.blocks.filter(blocked=player).exists(),
        "tally": tally(player),
        "ratings": player.ratings.filter(bouts__gt=0).order_by("-bouts"),
        "reigns": player.reigns.all(),
        "page": page_of(request, history, 20),
    }
    return render(request, "bouts/player.html", context)
