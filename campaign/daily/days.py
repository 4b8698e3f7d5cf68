"""Plans each day's bout. The decks follow from the date, but the seed is random and follows from nothing."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bouts.games.trading.event_decks import frozen_cards
from campaign.models import Day
from common.errors import NotFound
from games.dice import Dice
from games.trading.cards import FighterCard, card_from_json
from games.trading.decks.starters import starter_deck, starters_under
from games.trading.engine.setup import venues
from games.trading.enums import RuleSet
from games.trading.versions import RULES_VERSION

OCCASION = "daily"
BOTS_FROM_MONDAY = ("headhunter", "sniper", "copycat", "brawler", "climber", "flincher", "closer")


def day_of(when: date) -> Day:
    """Return a day's bout, which is unsaved if nobody has tried it. Raise NotFound for a day yet to come."""
    if when > timezone.localdate():
        raise NotFound(_("That day has not come yet."))
    if stored := Day.objects.filter(date=when).first():
        return stored
    if when < timezone.localdate():
        raise NotFound(_("Nobody fought the daily bout on that day."))
    return _planned(when)


def today() -> Day:
    when = timezone.localdate()
    return Day.objects.filter(date=when).first() or _planned(when)


def _planned(when: date) -> Day:
    dice = Dice(when.isoformat(), "daily")
    rules = dice.pick([RuleSet.STRIKING, RuleSet.MMA])
    venue, disciplines = dice.pick(venues(rules)), starters_under(rules)
    dice.shuffle(disciplines)
    return Day(
        date=when,
        ends_at=timezone.make_aware(datetime.combine(when + timedelta(days=1), time.min)),
        terms={
            "venue": venue.id,
            "venue_name": venue.name,
            "rules": rules.value,
            "title": False,
            "bot_deck": disciplines[1].value,
            "occasion": OCCASION,
            "day": when.isoformat(),
        },
        bot=BOTS_FROM_MONDAY[when.weekday()],
        lineups=[frozen_cards(starter_deck(discipline)) for discipline in disciplines[:2]],
        rules_version=RULES_VERSION,
    )


def fighters_of(day: Day) -> list[FighterCard]:
    """Return the player's fighter and the bot's."""
    cards = (card_from_json(card) for lineup in day.lineups for card in lineup["frozen"].values())
    return [card for card in cards if isinstance(card, FighterCard)]
