"""The campaign's twelve fights: who is met, where, and with which habit. It needs no database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.trading.bots.characters import CHARACTERS
from games.trading.cards import FighterCard
from games.trading.cards.people import reference_fighter
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet, Tier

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


@dataclass(frozen=True)
class Rung:
    """One fight of the campaign."""

    number: int
    bill: Bill
    bot: str
    tier: Tier
    disciplines: tuple[Discipline, Discipline]
    """The opponent's, under Striking rules and under MMA."""
    house_name: str
    """The fictional opponent, for a site that has no real card to take the place."""
    advice: "StrOrPromise"
    """How to use the bot's habit, which the player's corner tells them after a loss."""

    @property
    def habit(self) -> str:
        return CHARACTERS[self.bot].about

    @property
    def is_title(self) -> bool:
        return self.bill == TITLE

    def discipline(self, rules: RuleSet) -> Discipline:
        return self.disciplines[rules is RuleSet.MMA]

    def house_fighter(self, rules: RuleSet) -> FighterCard:
        plain = reference_fighter(self.discipline(rules), self.tier)
        return replace(plain, id=f"house-{self.bot}", name=self.house_name)


def rules_for(discipline: Discipline) -> RuleSet:
    """Return the rules of a campaign: MMA for those who grapple, and Striking for everybody else."""
    return RuleSet.MMA if home_rules(discipline) is RuleSet.MMA else RuleSet.STRIKING


_D = Discipline
LADDER = (
    Rung(
        1, HALLS, "jabber", Tier.PROSPECT, (_D.BOXING, _D.BOXING), "Benny Tarrow",
        _("Guard high, and hit the head or the body."),
    ),
    Rung(
        2, HALLS, "digger", Tier.PROSPECT, (_D.KYOKUSHIN, _D.KYOKUSHIN), "Oda Brannick",
        _("Guard your body, and go for the head."),
    ),
    Rung(
        3, HALLS, "chopper", Tier.PROSPECT, (_D.MUAY_THAI, _D.MUAY_THAI), "Lek Sor Lantern",
        _("Guard your legs, and go upstairs."),
    ),
    Rung(
        4, CLUBS, "climber", Tier.CONTENDER, (_D.KICKBOXING, _D.KICKBOXING), "Tamsin Oakhollow",
        _("Guard in step with them, and attack out of step."),
    ),
    Rung(
        5, CLUBS, "headhunter", Tier.CONTENDER, (_D.TAEKWONDO, _D.MMA), "Jun Ashgrove",
        _("Guard high, and work the body and legs."),
    ),
    Rung(
        6, CLUBS, "copycat", Tier.CONTENDER, (_D.KICKBOXING, _D.JUDO), "Mirela Dunstow",
        _("Guard where you last attacked, and attack somewhere else."),
    ),
    Rung(
        7, CITY, "sniper", Tier.ELITE, (_D.BOXING, _D.BJJ), "Idris Vantongeren",
        _("After a heavy strike, guard the opening that it leaves."),
    ),
    Rung(
        8, CITY, "brawler", Tier.ELITE, (_D.LETHWEI, _D.WRESTLING), "Kazimir Holt",
        _("Hit the openings that they leave, and drain their Gas with body shots."),
    ),
    Rung(
        9, CITY, "flincher", Tier.ELITE, (_D.KYOKUSHIN, _D.MUAY_THAI), "Noor Castellane",
        _("Never attack the same height twice running."),
    ),
    Rung(
        10, ELIMINATORS, "switcher", Tier.LEGEND, (_D.KICKBOXING, _D.JUDO), "Teodor Ravensby",
        _("Never guard where they have just attacked."),
    ),
    Rung(
        11, ELIMINATORS, "closer", Tier.LEGEND, (_D.MUAY_THAI, _D.MMA), "Ayo Silvermere",
        _("Keep your best high guard or counter for each round's last exchange."),
    ),
    Rung(
        12, TITLE, "champion", Tier.WORLD_CHAMPION, (_D.MUAY_THAI, _D.MMA), "Valka Thornquist",
        _("Guard your body as each round opens. After that they read you, so have no habit."),
    ),
)  # fmt: skip
