"""An account's campaigns and daily tries, for its export and its deletion."""

from typing import Any

from accounts.models import User


def solo_play_of(user: User) -> dict[str, list[dict[str, Any]]]:
    """Return what is held of the user. Each bout is exported with their others, under its own rules."""
    campaigns = [
        {
            "fighter": campaign.fighter_id,
            "opponents": campaign.opponents,
            "started_at": campaign.started_at,
            "left_at": campaign.left_at,
            "fights": [{"fight": fight.rung, "bout": fight.bout_id} for fight in campaign.fights.all()],
        }
        for campaign in user.campaigns.prefetch_related("fights").order_by("pk")
    ]
    tries = [
        {
            "date": one.day.date,
            "bout": one.bout_id,
            "outcome": one.get_outcome_display(),
            "margin": one.margin,
        }
        for one in user.daily_tries.select_related("day").order_by("pk")
    ]
    return {"campaigns": campaigns, "daily_tries": tries}


def forget_solo_play(user: User) -> None:
    user.campaigns.all().delete()
    user.daily_tries.all().delete()
