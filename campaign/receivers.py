"""Scores a daily try when its bout ends, and adds the campaign's and the day's words to a bout's page."""

from typing import Any

from django.dispatch import receiver

from bouts.additions import Addition, Place
from bouts.models import Bout, Status
from bouts.services.access import Viewpoint
from bouts.signals import bout_ended, drawing_page
from campaign.daily import days, tries
from campaign.ladder import FIGHTS, LADDERS
from campaign.progress import is_won
from campaign.services import climbing


@receiver(bout_ended)
def score_daily_try(bout_id: int, **kwargs: Any) -> None:
    tries.score_ended_tries(bout_id)


@receiver(drawing_page)
def add_to_bout_page(viewpoint: Viewpoint, **kwargs: Any) -> list[Addition]:
    bout, is_player = viewpoint.bout, viewpoint.seat is not None
    match bout.terms.get("occasion"):
        case climbing.OCCASION:
            return _of_campaign(bout, is_player)
        case days.OCCASION:
            return _of_daily(bout)
    return []


def _of_campaign(bout: Bout, is_player: bool) -> list[Addition]:
    rung = LADDERS[bout.terms["rules"]][bout.terms["fight"] - 1]
    context = {"rung": rung, "fights": FIGHTS, "won": is_won(bout)}
    found = [Addition(Place.BANNER, "campaign/parts/fight_banner.html", context)]
    if is_player and bout.status == Status.FINISHED:
        found.append(
            Addition(Place.RESULT, "campaign/parts/after_fight.html", context, replaces_rematch=True)
        )
    return found


def _of_daily(bout: Bout) -> list[Addition]:
    context = {"bout": bout, "date": bout.terms["day"]}
    found = [Addition(Place.BANNER, "campaign/parts/daily_banner.html", context)]
    if bout.status == Status.FINISHED:
        found.append(
            Addition(Place.RESULT, "campaign/parts/after_daily.html", context, replaces_rematch=True)
        )
    return found
