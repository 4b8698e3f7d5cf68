"""The campaign's twelve fights: who is met, where, and with which habit. It needs no database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.trading.cards import FighterCard
from games.trading.cards.people import reference_fighter
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet, Tier
from games.trading.game import TradingGame

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)
class Bill:
    """A run of fights in one class of venue, which is one row of the poster."""

    name: "StrOrPromise"
    venues: Mapping[RuleSet, str]


_SMALL = {RuleSet.STRIKING: "night-market-ring", RuleSet.MMA: "warehouse-octagon"}
_MIDDLING = {RuleSet.STRIKING: "harbour-stadium", RuleSet.MMA: "the-white-ring"}
_GRAND = {RuleSet.STRIKING: "grand-prix-dome", RuleSet.MMA: "the-steel-cage"}
HALLS = Bill(_("Small halls"), _SMALL)
CLUBS = Bill(_("Club shows"), _SMALL)
CITY = Bill(_("City nights"), _MIDDLING)
ELIMINATORS = Bill(_("Eliminators"), _MIDDLING)
TITLE = Bill(_("The title fight"), _GRAND)

_PLACES = (
    *[(HALLS, Tier.PROSPECT)] * 3,
    *[(CLUBS, Tier.CONTENDER)] * 3,
    *[(CITY, Tier.ELITE)] * 3,
    *[(ELIMINATORS, Tier.LEGEND)] * 2,
    (TITLE, Tier.WORLD_CHAMPION),
)
FIGHTS = len(_PLACES)

# Easiest first, as `tests/campaign/difficulty.py` measures. The order differs because a low guard also
# stops takedowns.
_ORDERS = {
    RuleSet.STRIKING: {
        "jabber": Discipline.BOXING,
        "digger": Discipline.KYOKUSHIN,
        "chopper": Discipline.KICKBOXING,
        "copycat": Discipline.KICKBOXING,
        "climber": Discipline.MUAY_THAI,
        "sniper": Discipline.TAEKWONDO,
        "headhunter": Discipline.BOXING,
        "brawler": Discipline.TAEKWONDO,
        "flincher": Discipline.KICKBOXING,
        "closer": Discipline.KYOKUSHIN,
        "switcher": Discipline.LETHWEI,
        "champion": Discipline.MUAY_THAI,
    },
    RuleSet.MMA: {
        "jabber": Discipline.KICKBOXING,
        "digger": Discipline.BOXING,
        "headhunter": Discipline.TAEKWONDO,
        "copycat": Discipline.JUDO,
        "sniper": Discipline.MMA,
        "brawler": Discipline.BJJ,
        "climber": Discipline.WRESTLING,
        "chopper": Discipline.KICKBOXING,
        "flincher": Discipline.MMA,
        "closer": Discipline.WRESTLING,
        "switcher": Discipline.JUDO,
        "champion": Discipline.MMA,
    },
}

# For each bot, the fictional fighter whose card it plays if the site has no real one, and how to beat it.
_OPPONENTS = {
    "jabber": ("Benny Tarrow", _("Hit the body and the legs, as hard as your Gas allows.")),
    "digger": ("Oda Brannick", _("Guard your body, and go for the head.")),
    "chopper": ("Lek Marrowby", _("Guard your legs, and go upstairs.")),
    "sniper": ("Idris Vantongel", _("After a heavy strike, guard the opening that it leaves.")),
    "copycat": ("Mirela Dunstow", _("Guard where you last attacked, and attack somewhere else.")),
    "headhunter": ("Jun Ashgrove", _("Guard high, and work the body and legs.")),
    "climber": ("Tamsa Oakhollow", _("Guard in step with them, and attack out of step.")),
    "brawler": ("Kazimir Holtby", _("They cover the opening that they leave, so aim somewhere else.")),
    "flincher": ("Nura Castellane", _("Never attack the same height twice running.")),
    "switcher": ("Teodor Ravensby", _("Never guard where they have just attacked.")),
    "closer": ("Ayo Silvermere", _("In each round, guard your body second and your head last.")),
    "champion": (
        "Valka Thornquist",
        _("Guard your body as each round opens, and have no habit of your own."),
    ),
}


@dataclass(frozen=True)
class Rung:
    """One fight of a campaign."""

    rules: RuleSet
    number: int
    bill: Bill
    tier: Tier
    bot: str
    discipline: Discipline

    @property
    def habit(self) -> str:
        return TradingGame.bot_habits[self.bot]

    @property
    def advice(self) -> str:
        """How to use the bot's habit, which the player's corner tells them after a loss."""
        return str(_OPPONENTS[self.bot][1])

    @property
    def venue(self) -> str:
        return self.bill.venues[self.rules]

    @property
    def is_title(self) -> bool:
        return self.bill is TITLE

    @property
    def house_fighter(self) -> FighterCard:
        plain = reference_fighter(self.discipline, self.tier)
        return replace(plain, id=f"house-{self.bot}", name=_OPPONENTS[self.bot][0])


LADDERS = {
    rules: [
        Rung(rules, number, *place, *opponent)
        for number, (place, opponent) in enumerate(zip(_PLACES, order.items(), strict=True), 1)
    ]
    for rules, order in _ORDERS.items()
}


def rules_for(discipline: Discipline) -> RuleSet:
    """Return the rules of a campaign: MMA for those who grapple, and Striking for everybody else."""
    return RuleSet.MMA if home_rules(discipline) is RuleSet.MMA else RuleSet.STRIKING
