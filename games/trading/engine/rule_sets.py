"""What each rule set allows."""

from dataclasses import dataclass
from functools import cache

from games.interface import Json
from games.trading.cards import Card, GearCard, TechniqueCard
from games.trading.data_files import read_data
from games.trading.enums import Discipline, Place, RuleSet, Weapon, Zone
from games.trading.text.card_text import ATTACKS
from games.trading.versions import RULES_VERSION
from games.translation import Translated, gettext_noop
from games.translation import gettext as _


@dataclass(frozen=True, slots=True)
class RuleSetLimits:
    """The places, weapons and gloves that one rule set allows, and whether it brings more cuts."""

    places: frozenset[Place]
    banned: frozenset[Weapon]
    body_only: frozenset[Weapon]
    gloves: bool
    more_cuts: bool

    @classmethod
    def from_json(cls, data: Json) -> "RuleSetLimits":
        return cls(
            frozenset(map(Place, data["places"])),
            frozenset(map(Weapon, data["banned"])),
            frozenset(map(Weapon, data["body_only"])),
            data["gloves"],
            data["more_cuts"],
        )

    def as_json(self) -> Json:
        return {
            "places": sorted(map(str, self.places)),
            "banned": sorted(map(str, self.banned)),
            "body_only": sorted(map(str, self.body_only)),
            "gloves": self.gloves,
            "more_cuts": self.more_cuts,
        }


@cache
def rule_set_limits(rules: RuleSet, version: int = RULES_VERSION) -> RuleSetLimits:
    """Return what a rule set allows in a rules version. A bout in progress goes by its setup."""
    return RuleSetLimits.from_json(read_data("rule_sets", version)[rules])


_HOME = {
    Discipline.BOXING: RuleSet.BOXING,
    Discipline.KICKBOXING: RuleSet.STRIKING,
    Discipline.MUAY_THAI: RuleSet.STRIKING,
    Discipline.KYOKUSHIN: RuleSet.KYOKUSHIN,
    Discipline.LETHWEI: RuleSet.LETHWEI,
    Discipline.TAEKWONDO: RuleSet.STRIKING,
}
_BANNED_AS = Translated(
    {
        Weapon.CLINCH: gettext_noop("clinch attacks"),
        Weapon.SCRAMBLE: gettext_noop("ground work"),
        Weapon.CHOKE: gettext_noop("submissions"),
        Weapon.LOCK: gettext_noop("submissions"),
        Weapon.BLOCK: gettext_noop("blocking moves"),
        Weapon.EVASION: gettext_noop("evasions"),
        Weapon.FRAME: gettext_noop("frames"),
    }
)


def home_rules(discipline: Discipline) -> RuleSet:
    """Return the rule set under which a discipline usually fights."""
    return _HOME.get(discipline, RuleSet.MMA)


def banned_reason(card: Card, rules: RuleSet, allowed: RuleSetLimits | None = None) -> str | None:
    """Return why a Technique cannot be played, or gloves do nothing, under these rules, or else None.

    A bout passes what its setup allows. Otherwise the newest version decides.
    """
    allowed = allowed or rule_set_limits(rules)
    if isinstance(card, GearCard) and card.gloves and not allowed.gloves:
        text = _("Gloves have no effect under %(rules)s rules.")
    elif not isinstance(card, TechniqueCard):
        return None
    elif card.weapon in allowed.banned:
        return _about_weapon(_("%(rules)s rules ban %(weapons)s."), rules, card.weapon)
    elif card.weapon in allowed.body_only and card.zone is not Zone.BODY:
        return _about_weapon(_("%(rules)s rules allow %(weapons)s to the body only."), rules, card.weapon)
    elif not allowed.places.isdisjoint(card.positions):
        return None
    elif Place.CLINCH in card.positions:
        text = _("%(rules)s rules have no clinch fighting.")
    else:
        text = _("%(rules)s rules have no ground fighting.")
    return text % {"rules": rules.label}


def _about_weapon(text: str, rules: RuleSet, weapon: Weapon) -> str:
    return text % {"rules": rules.label, "weapons": _BANNED_AS.get(weapon) or ATTACKS[weapon]}
