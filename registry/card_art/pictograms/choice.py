"""Picks a card's drawing from its data and the words of its name, so that a new card needs no new art."""

import re

from games.text import fold
from games.trading.cards import Card, CornerCard, EventCard, FighterCard, GearCard, TechniqueCard
from games.trading.cards.effects import EffectKind
from games.trading.enums import EventKind, Place, RuleSet, TechniqueKind, Weapon, Zone

# Hints map a drawing's name to the beginnings of words that suggest it. The first match wins.
Hints = dict[str, str]

_BY_WEAPON: dict[Weapon, Hints] = {
    Weapon.PUNCH: {
        "superman-punch": "superman|flying|gazelle",
        "backfist": "backfist|spinning",
        "combination": "combination|flurry|double|jab cross",
        "uppercut": "uppercut|bolo|shita",
        "overhand": "overhand|haymaker",
        "kyokushin": "chudan",
        "clinch": "dirty",
        "hook": "lead hook|check hook|kagi",
        "jab": "jab",
    },
    Weapon.KICK: {
        "flying-kick": "flying|jump|540|tornado",
        "spinning-kick": "spinning|kaiten|hook",
        "side-kick": "side|yeop|back|ushiro|cut",
        "axe-kick": "axe|mikazuki|crescent",
        "front-kick": "teep|front|push|mae|ap chagi",
        "taekwondo": "dollyo|jodan|brazilian",
        "kickboxing": "switch|double",
    },
    Weapon.KNEE: {"flying-knee": "flying|jump", "clinch-knee": "plum|clinch|curving"},
    Weapon.ELBOW: {"rising-elbow": "uppercut|rising|spear|slicing"},
    Weapon.SWEEP: {"catch-kick": "catch"},
    Weapon.THROW: {
        "suplex": "suplex|slam|ura nage",
        "single-leg": "single|ankle|crotch",
        "takedown": "double|takedown|shot",
        "guillotine": "snap",
        "sweep": "gari",
        "open-guard": "guard|tomoe",
    },
    Weapon.SCRAMBLE: {"stand-up": "stand", "open-guard": "guard", "choke": "back"},
    Weapon.CHOKE: {"mount": "arm triangle|sode", "triangle": "triangle", "guillotine": "guillotine|d'arce"},
    Weapon.LOCK: {"leg-lock": "heel|knee|ankle|leg|toe", "triangle": "omoplata"},
    Weapon.BLOCK: {"parry": "parry|long|uke", "kyokushin": "sanchin"},
    Weapon.EVASION: {"lean-back": "lean|pull|roll", "slip": "slip|weave|duck"},
    Weapon.FRAME: {"clinch": "underhook", "wrestling": "crouch", "judo": "stiff"},
}
_DEFAULT_BY_WEAPON = {
    Weapon.KNEE: "knee",
    Weapon.ELBOW: "elbow",
    Weapon.HEADBUTT: "headbutt",
    Weapon.CLINCH: "clinch",
    Weapon.SWEEP: "sweep",
    Weapon.THROW: "throw",
    Weapon.SCRAMBLE: "mount",
    Weapon.CHOKE: "choke",
    Weapon.LOCK: "armbar",
    Weapon.EVASION: "footwork",
    Weapon.FRAME: "sprawl",
}
_BY_ZONE = {
    Weapon.PUNCH: {Zone.HEAD: "cross", Zone.BODY: "body-shot"},
    Weapon.KICK: {Zone.HEAD: "high-kick", Zone.BODY: "body-kick", Zone.LEGS: "low-kick"},
    Weapon.BLOCK: {Zone.HEAD: "high-guard", Zone.BODY: "body-guard", Zone.LEGS: "check"},
}
_TRAINING: Hints = {
    "pads": "pad|mitt",
    "film": "film|tape|video",
    "heavy-bag": "bag|makiwara",
    "roadwork": "road|run|sprint|altitude",
    "skipping": "skip|rope",
    "breath": "breath|visual|meditat",
    "game-plan": "plan",
    "counter": "spar",
    "sprawl": "sprawl",
    "takedown": "takedown",
    "open-guard": "mat",
    "boxing": "shadow",
    "footwork": "feint|southpaw|footwork",
    "check": "shin",
    "target": "reflex",
    "weights": "medicine|neck|strength|weight",
    "ring_crew": "ice",
    "fire": "champion",
}
_TRAINING_BY_EFFECT = {
    EffectKind.ACCURACY: "target",
    EffectKind.DAMAGE: "weights",
    EffectKind.GUARD: "shield",
    EffectKind.CONDITION: "fire",
}
_GEAR: Hints = {
    "open-glove": "grappling glove|mma glove",
    "wraps": "wrap|tape|gauze",
    "shin-guard": "shin|knee|ankle",
    "gumshield": "gum|mouth",
    "headguard": "head",
    "boot": "boot|shoe",
    "trunks": "trunks|shorts",
    "jacket": "robe|rash|jacket",
    "headband": "pra jiad|mongkh|band",
    "jar": "jelly|oil|liniment",
}
_VENUES: Hints = {"cage": "cage|octagon", "ring": "ring|stadium|arena"}
_VENUES_BY_RULES = {RuleSet.MMA: "cage", RuleSet.KYOKUSHIN: "dojo", RuleSet.LETHWEI: "sandpit"}


def drawing_for(card: Card) -> str:
    """Return the name of the pictogram that illustrates a card."""
    match card:
        case FighterCard():
            return str(card.disciplines[0])
        case CornerCard():
            return str(card.role)
        case TechniqueCard():
            return _technique(card)
        case GearCard():
            return _hinted(card, _GEAR) or ("glove" if card.gloves else "shield")
        case EventCard(kind=EventKind.VENUE, rules=RuleSet() as rules):
            return _hinted(card, _VENUES) or _VENUES_BY_RULES.get(rules, "ring")
        case EventCard():
            return str(card.kind)
    by_effect = (_TRAINING_BY_EFFECT.get(effect.kind) for effect in card.effects)
    return _hinted(card, _TRAINING) or next(filter(None, by_effect), "stopwatch")


def _technique(card: TechniqueCard) -> str:
    if card.kind is TechniqueKind.STRIKE and card.positions == (Place.TOP,):
        return "ground-strike"
    if hinted := _hinted(card, _BY_WEAPON.get(card.weapon, {})):
        return hinted
    if card.positions == (Place.BOTTOM,) and card.kind is not TechniqueKind.SUBMISSION:
        return "open-guard"
    if card.kind is TechniqueKind.COUNTER and card.weapon is Weapon.PUNCH:
        return "counter"
    if card.weapon in _BY_ZONE:
        by_zone = _BY_ZONE[card.weapon]
        return by_zone.get(card.zone or card.covers[0], by_zone[Zone.BODY])
    return _DEFAULT_BY_WEAPON[card.weapon]


def _hinted(card: Card, hints: Hints) -> str | None:
    """Return the drawing that a word in the card's name suggests, if any does."""
    name = fold(card.name)
    return next((drawing for drawing, words in hints.items() if re.search(rf"\b({words})", name)), None)
