"""What each rule set allows."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.trading.cards import Card, GearCard, TechniqueCard
from games.trading.enums import Discipline, Place, RuleSet, Weapon, Zone


@dataclass(frozen=True, slots=True)
class RuleSetLimits:
    """The places, weapons and gloves that one rule set allows, and whether it brings more cuts."""

    places: frozenset[Place]
    banned: frozenset[Weapon]
    body_only: frozenset[Weapon] = frozenset()
    gloves: bool = True
    more_cuts: bool = False


_ON_THE_FEET = frozenset({Place.STANDING, Place.CLINCH})
_AT_RANGE = frozenset({Place.STANDING})
_GROUND_WORK = frozenset({Weapon.SCRAMBLE, Weapon.CHOKE, Weapon.LOCK})
_NOT_STRIKING = _GROUND_WORK | {Weapon.HEADBUTT, Weapon.THROW}

RULE_SET_LIMITS: Mapping[RuleSet, RuleSetLimits] = {
    RuleSet.STRIKING: RuleSetLimits(_ON_THE_FEET, _NOT_STRIKING),
    RuleSet.MMA: RuleSetLimits(frozenset(Place), frozenset({Weapon.HEADBUTT})),
    RuleSet.BOXING: RuleSetLimits(
        _AT_RANGE, _NOT_STRIKING | {Weapon.KICK, Weapon.KNEE, Weapon.ELBOW, Weapon.CLINCH, Weapon.SWEEP}
    ),
    RuleSet.KYOKUSHIN: RuleSetLimits(
        _AT_RANGE,
        _NOT_STRIKING | {Weapon.CLINCH},
        body_only=frozenset({Weapon.PUNCH, Weapon.ELBOW}),
        gloves=False,
    ),
    RuleSet.LETHWEI: RuleSetLimits(_ON_THE_FEET, _GROUND_WORK, gloves=False, more_cuts=True),
}

_HOME = {
    Discipline.BOXING: RuleSet.BOXING,
    Discipline.KICKBOXING: RuleSet.STRIKING,
    Discipline.MUAY_THAI: RuleSet.STRIKING,
    Discipline.KYOKUSHIN: RuleSet.KYOKUSHIN,
    Discipline.LETHWEI: RuleSet.LETHWEI,
    Discipline.TAEKWONDO: RuleSet.STRIKING,
}
_PLURALS = {
    Weapon.PUNCH: "punches",
    Weapon.CLINCH: "clinch attacks",
    Weapon.SCRAMBLE: "ground work",
    Weapon.CHOKE: "submissions",
    Weapon.LOCK: "submissions",
}


def home_rules(discipline: Discipline) -> RuleSet:
    """Return the rule set under which a discipline usually fights."""
    return _HOME.get(discipline, RuleSet.MMA)


def banned_reason(card: Card, rules: RuleSet) -> str | None:
    """Return why a Technique cannot be played, or gloves do nothing, under these rules, or else None."""
    allowed = RULE_SET_LIMITS[rules]
    if isinstance(card, GearCard) and card.gloves and not allowed.gloves:
        return f"Gloves have no effect under {rules.label} rules."
    if not isinstance(card, TechniqueCard):
        return None
    weapons = _PLURALS.get(card.weapon, f"{card.weapon}s")
    if card.weapon in allowed.banned:
        return f"{rules.label} rules ban {weapons}."
    if card.weapon in allowed.body_only and card.zone is not Zone.BODY:
        return f"{rules.label} rules allow {weapons} to the body only."
    if allowed.places.isdisjoint(card.positions):
        missing = "clinch" if Place.CLINCH in card.positions else "ground"
        return f"{rules.label} rules have no {missing} fighting."
    return None
