"""Checks, for `ringside audit`, that campaigns were climbed in order and daily tries match their days."""

from collections.abc import Collection, Iterator

from campaign.daily.tries import score_of
from campaign.ladder import FIGHTS
from campaign.models import Campaign, Try
from campaign.progress import Progress, is_won


def campaign_problems(campaign_ids: Collection[int]) -> Iterator[str]:
    for campaign in Campaign.objects.filter(pk__in=campaign_ids):
        due = 1
        for fight in Progress(campaign).fights:
            if fight.rung != due:
                yield f"Campaign {campaign.pk}: bout {fight.bout_id} is fight {fight.rung}, and not {due}."
            due = fight.rung + is_won(fight.bout)
        if len(campaign.opponents) != FIGHTS:
            yield f"Campaign {campaign.pk}: it does not have an opponent for each fight."


def try_problems(try_ids: Collection[int]) -> Iterator[str]:
    for one in Try.objects.filter(pk__in=try_ids).select_related("day", "bout"):
        day, bout = one.day, one.bout
        seats = list(bout.seats.values_list("user", "bot", "lineup"))
        if (bout.seed, bout.secret_until, bout.terms) != (day.seed, day.ends_at, day.terms):
            yield f"{day}: bout {bout.pk} does not have the day's seed, end and terms."
        elif seats != [(one.user_id, "", day.lineups[0]), (None, day.bot, day.lineups[1])]:
            yield f"{day}: bout {bout.pk} is not between its player and the day's bot, with the day's decks."
        elif one.outcome is not None and (not bout.ended_at or (one.outcome, one.margin) != score_of(bout)):
            yield f"{day}: the result of bout {bout.pk} is not that in the table."
