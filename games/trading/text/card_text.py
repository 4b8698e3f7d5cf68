"""Writes a card's rules text from its data, so that it cannot disagree with the engine."""

from functools import lru_cache

from games.text import listed
from games.trading.cards import (
    Card,
    CornerCard,
    EventCard,
    FighterCard,
    GearCard,
    TechniqueCard,
    TrainingCard,
)
from games.trading.cards.effects import Duration, Effect, EffectKind, Trigger
from games.trading.cards.signatures import Moment, Signature
from games.trading.enums import Place, TechniqueKind, Zone

_TRIGGERS = {
    Trigger.CLEAN: "Clean hit",
    Trigger.LANDED: "If it lands",
    Trigger.MISSED: "If it misses",
    Trigger.STOPPED: "If it forces a miss",
}
_DURATIONS = {
    Duration.EXCHANGE: " this exchange",
    Duration.NEXT: " next exchange",
    Duration.ROUND: " this round",
    Duration.BOUT: " for the bout",
}
_MOMENTS = {
    Moment.ALWAYS: "{}",
    Moment.FIRST_ROUND: "{} in the first round",
    Moment.LAST_ROUND: "{} in the last round",
    Moment.BEHIND: "{} in a round begun with less Condition",
}
_MODIFIERS = {
    EffectKind.ACCURACY: "{} accuracy",
    EffectKind.DAMAGE: "{} damage",
    EffectKind.KNOCKDOWN: "{} towards a knockdown",
    EffectKind.CUT: "{}% cut chance",
    EffectKind.PIERCE: "{} against a guard",
    EffectKind.FINISH: "{}% tap-out limit",
    EffectKind.SCORE: "{} with the judges",
    EffectKind.OPENING: "{}% into an opening",
    EffectKind.GUARD: "{} guard",
    EffectKind.SPEED: "{} Speed",
    EffectKind.MAX_GAS: "{} Gas",
    EffectKind.MAX_CONDITION: "{} starting Condition",
    EffectKind.RECOVERY: "{} corner recovery",
    EffectKind.SWAPS: "{} to corner swaps",
}
_ATTACKS = {
    "punch": "punches",
    "clinch": "clinch holds",
    "head": "head shots",
    "body": "body shots",
    "legs": "leg shots",
    "grappling": "grappling",
}
_MOVES = {
    Place.STANDING: "return to standing",
    Place.CLINCH: "take the clinch",
    Place.TOP: "take top position",
    Place.BOTTOM: "end up underneath",
}
_PLACES = {
    Place.STANDING: "standing",
    Place.CLINCH: "in the clinch",
    Place.TOP: "on top",
    Place.BOTTOM: "underneath",
}


def type_line(card: Card) -> str:
    """Return the line that says what sort of card it is, such as "Strike · Kick · Legs"."""
    match card:
        case FighterCard():
            parts = ["House Fighter" if card.house else "Fighter", *(d.label for d in card.disciplines)]
        case CornerCard():
            parts = ["House Corner" if card.house else "Corner", card.role.label]
        case TechniqueCard():
            parts = [card.kind.label, card.weapon.label]
            if card.zones != (Zone.GRAPPLING,) or not card.is_attack:
                parts.append(", ".join(zone.label for zone in card.zones))
        case GearCard():
            parts = ["Gear", "Gloves"] if card.gloves else ["Gear"]
        case EventCard():
            parts = ["Event", card.kind.label]
        case TrainingCard():
            parts = ["Training"]
    return " · ".join(parts)


def card_text(card: Card) -> list[str]:
    """Return short lines that say everything the card does."""
    if isinstance(card, FighterCard):
        lines = [f"No extra Gas for {listed(d.label for d in card.disciplines)} Techniques."]
        if card.signature:
            lines.append(f"{card.signature.name}: {signature_text(card.signature)}")
        return [*lines, "A fictional house fighter."] if card.house else lines
    happens: dict[Trigger, list[str]] = {trigger: [] for trigger in Trigger}
    for effect in card.effects:
        happens[effect.when].append(_what_happens(effect, _durations(card, effect)))
    first, last = [], []
    if isinstance(card, TechniqueCard):
        first, last = [_numbers(card)], _where(card)
        if card.opens:
            last.insert(0, f"leaves your {card.zone} open")
        if card.kind is TechniqueKind.COUNTER:
            target = "" if card.zone is Zone.GRAPPLING else f" to the {card.zone}"
            happens[Trigger.STOPPED].insert(0, f"deal {card.damage} damage{target}")
        if card.kind is TechniqueKind.SUBMISSION:
            happens[Trigger.CLEAN].insert(0, "a worn opponent taps")
    elif isinstance(card, CornerCard) and card.gas:
        last = [f"costs {card.gas} Gas next round"]
    elif isinstance(card, EventCard) and card.rules:
        first = [f"{card.rules.label} rules"]
    always = happens.pop(Trigger.PLAYED)
    triggered = [f"{_TRIGGERS[trigger]}: {'; '.join(texts)}" for trigger, texts in happens.items() if texts]
    return [_sentence(text) for text in (*first, *always, *triggered, *last)]


def signature_text(signature: Signature) -> str:
    """Return a sentence that says what a signature does, and when."""
    effects = "; ".join(_what_happens(effect, "") for effect in signature.effects)
    return _sentence(_MOMENTS[signature.moment].format(effects))


@lru_cache(maxsize=1024)
def lasting_text(effect: Effect) -> str:
    """Return the words for an effect that is now in force, as shown beside the fighter whom it affects."""
    lasts = Duration.EXCHANGE if effect.lasts is Duration.NEXT else effect.lasts
    return _sentence(_what_happens(Effect(effect.kind, effect.amount, effect.only), _DURATIONS[lasts]))


def change_text(effect: Effect) -> str:
    """Return the words for what a modifier changes, without to whom, to which attacks or for how long."""
    return _MODIFIERS[effect.kind].format(signed(effect.amount))


@lru_cache
def places_text(places: tuple[Place, ...]) -> str:
    return listed((_PLACES[place] for place in places), "or").replace("on top or underneath", "on the ground")


def signed(number: int) -> str:
    """Return a number with a plus sign or a true minus sign."""
    return f"{number:+}".replace("-", "−")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _numbers(card: TechniqueCard) -> str:
    if not card.is_attack:
        return f"Guard {card.guard}: {listed(card.covers)}"
    return f"{card.damage} damage" + (f", {signed(card.accuracy)} accuracy" if card.accuracy else "")


def _where(card: TechniqueCard) -> list[str]:
    if len(card.positions) == len(Place):
        return ["Play in any position"]
    return [] if card.positions == (Place.STANDING,) else [f"Play {places_text(card.positions)}"]


def _durations(card: Card, effect: Effect) -> str:
    """Return the words for how long an effect lasts, or none where the type of card makes it plain."""
    if isinstance(card, GearCard | EventCard):
        return " each round" if effect.kind is EffectKind.MAX_GAS else ""
    if isinstance(card, CornerCard) and effect.lasts is Duration.ROUND:
        return " next round"
    if isinstance(card, TechniqueCard) and (effect.when, effect.lasts) == (Trigger.PLAYED, Duration.EXCHANGE):
        return ""
    return _DURATIONS[effect.lasts]


def _what_happens(effect: Effect, duration: str) -> str:
    amount = effect.amount
    match effect.kind:
        case EffectKind.MOVE:
            return _MOVES[Place(str(effect.only))]
        case EffectKind.CONDITION | EffectKind.GAS:
            verb = "regain" if amount > 0 else "lose"
            subject = f"opponent {verb}s" if effect.on_opponent else verb
            return f"{subject} {abs(amount)} {effect.kind.label}"
        case EffectKind.CLOSE_CUT:
            return "close a cut" if amount == 1 else f"close {amount} cuts"
        case EffectKind.CONTROL:
            return f"score {amount} control"
        case EffectKind.COVER:
            zone = effect.only if effect.only == Zone.GRAPPLING else f"the {effect.only}"
            return f"your guard also covers {zone}{duration}"
        case EffectKind.STAND_UP:
            return "a clinch or ground exchange with no clean hit is stood up"
    change = change_text(effect)
    attacks = effect.only and _ATTACKS.get(effect.only, f"{effect.only}s")
    if effect.on_opponent:
        subject = f"opponent's {attacks} get" if attacks else "opponent gets"
        return f"{subject.replace('grappling get', 'grappling gets')} {change}{duration}"
    return f"{change} for {attacks}{duration}" if attacks else f"{change}{duration}"
