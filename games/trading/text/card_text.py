"""Writes a card's rules text from its data, so that it cannot disagree with the engine.

An effect is a clause, and each clause that qualifies it is a message with a place for it, so that a language
can order them its own way.
"""

from functools import lru_cache, reduce

from games.text import as_sentence, listed, signed, with_commas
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
from games.trading.enums import Place, RuleSet, TechniqueKind, Zone
from games.translation import Translated, cached_by_language, gettext_noop, in_english, ngettext, pgettext
from games.translation import gettext as _

_TRIGGERS = Translated(
    {
        Trigger.CLEAN: gettext_noop("Clean hit: %(effects)s"),
        Trigger.LANDED: gettext_noop("If it lands: %(effects)s"),
        Trigger.MISSED: gettext_noop("If it misses: %(effects)s"),
        Trigger.STOPPED: gettext_noop("If it forces a miss: %(effects)s"),
    }
)
_AS_IT_IS = "%(effect)s"
_DURATIONS = Translated(
    {
        Duration.EXCHANGE: gettext_noop("%(effect)s this exchange"),
        Duration.NEXT: gettext_noop("%(effect)s next exchange"),
        Duration.ROUND: gettext_noop("%(effect)s this round"),
        Duration.BOUT: gettext_noop("%(effect)s for the bout"),
    }
)
_MOMENTS = Translated(
    {
        Moment.FIRST_ROUND: gettext_noop("%(effect)s in the first round"),
        Moment.LAST_ROUND: gettext_noop("%(effect)s in the last round"),
        Moment.BEHIND: gettext_noop("%(effect)s in a round begun with less Condition"),
    }
)
_MODIFIERS = Translated(
    {
        EffectKind.ACCURACY: gettext_noop("%(amount)s accuracy"),
        EffectKind.DAMAGE: gettext_noop("%(amount)s damage"),
        EffectKind.KNOCKDOWN: gettext_noop("%(amount)s towards a knockdown"),
        EffectKind.CUT: gettext_noop("%(amount)s%% cut chance"),
        EffectKind.PIERCE: gettext_noop("%(amount)s against a guard"),
        EffectKind.FINISH: gettext_noop("%(amount)s%% tap-out limit"),
        EffectKind.SCORE: gettext_noop("%(amount)s with the judges"),
        EffectKind.OPENING: gettext_noop("%(amount)s%% into an opening"),
        EffectKind.GUARD: gettext_noop("%(amount)s guard"),
        EffectKind.SPEED: gettext_noop("%(amount)s Speed"),
        EffectKind.MAX_GAS: gettext_noop("%(amount)s Gas"),
        EffectKind.MAX_CONDITION: gettext_noop("%(amount)s starting Condition"),
        EffectKind.RECOVERY: gettext_noop("%(amount)s corner recovery"),
        EffectKind.SWAPS: gettext_noop("%(amount)s to corner swaps"),
    }
)
ATTACKS = Translated(
    {
        "strike": gettext_noop("strikes"),
        "grapple": gettext_noop("grapples"),
        "submission": gettext_noop("submissions"),
        "counter": gettext_noop("counters"),
        "punch": gettext_noop("punches"),
        "kick": gettext_noop("kicks"),
        "knee": gettext_noop("knees"),
        "elbow": gettext_noop("elbows"),
        "headbutt": gettext_noop("headbutts"),
        "clinch": gettext_noop("clinch holds"),
        "sweep": gettext_noop("sweeps"),
        "throw": gettext_noop("throws"),
        "scramble": gettext_noop("scrambles"),
        "choke": gettext_noop("chokes"),
        "lock": gettext_noop("locks"),
        "head": gettext_noop("head shots"),
        "body": gettext_noop("body shots"),
        "legs": gettext_noop("leg shots"),
        "grappling": gettext_noop("grappling"),
    }
)
"""What to call the attacks of a kind, with a weapon or at a zone."""
_MOVES = Translated(
    {
        Place.STANDING: gettext_noop("return to standing"),
        Place.CLINCH: gettext_noop("take the clinch"),
        Place.TOP: gettext_noop("take top position"),
        Place.BOTTOM: gettext_noop("end up underneath"),
    }
)
_PLACES = Translated(
    {
        Place.STANDING: gettext_noop("standing"),
        Place.CLINCH: gettext_noop("in the clinch"),
        Place.TOP: gettext_noop("on top"),
        Place.BOTTOM: gettext_noop("underneath"),
    }
)
_GROUND = {Place.TOP, Place.BOTTOM}


def type_line(card: Card) -> str:
    """Return the line that says what sort of card it is, such as "Strike · Kick · Legs"."""
    match card:
        case FighterCard():
            parts = [
                _("House Fighter") if card.house else card.type.label,
                *(d.label for d in card.disciplines),
            ]
        case CornerCard():
            parts = [_("House Corner") if card.house else card.type.label, card.role.label]
        case TechniqueCard():
            parts = [card.kind.label, card.weapon.label]
            if card.zones != (Zone.GRAPPLING,) or not card.is_attack:
                parts.append(with_commas(zone.label for zone in card.zones))
        case GearCard():
            parts = [card.type.label, _("Gloves")] if card.gloves else [card.type.label]
        case EventCard():
            parts = [card.type.label, card.kind.label]
        case TrainingCard():
            parts = [card.type.label]
    return " · ".join(parts)


def card_text(card: Card) -> list[str]:
    """Return short lines that say everything the card does."""
    if isinstance(card, FighterCard):
        return _fighter_text(card)
    happens: dict[Trigger, list[str]] = {trigger: [] for trigger in Trigger}
    for effect in card.effects:
        happens[effect.when].append(_what_happens(effect, _duration(card, effect)))
    first, last = [], []
    if isinstance(card, TechniqueCard):
        first, last = [_numbers(card)], _where(card)
        if card.opens and card.zone:
            last.insert(0, _("leaves your %(zone)s open") % {"zone": card.zone.noun})
        if card.kind is TechniqueKind.COUNTER and card.zone:
            reply = (
                _("deal %(damage)d damage")
                if card.zone is Zone.GRAPPLING
                else _("deal %(damage)d damage to the %(zone)s")
            )
            happens[Trigger.STOPPED].insert(0, reply % {"damage": card.damage, "zone": card.zone.noun})
        if card.kind is TechniqueKind.SUBMISSION:
            happens[Trigger.CLEAN].insert(0, _("a worn opponent taps"))
    elif isinstance(card, CornerCard) and card.gas:
        last = [_("costs %(gas)d Gas next round") % {"gas": card.gas}]
    elif isinstance(card, EventCard) and card.rules:
        first = [rules_text(card.rules)]
    always = happens.pop(Trigger.PLAYED)
    triggered = [
        _TRIGGERS[trigger] % {"effects": _together(texts)} for trigger, texts in happens.items() if texts
    ]
    return [_sentence(text) for text in (*first, *always, *triggered, *last)]


@cached_by_language(1024)
def card_paragraph(card: Card) -> str:
    """Return a card's lines as one. A language with no full stop has its own way to keep them apart."""
    pair = pgettext("two lines of a card", "%(first)s %(second)s")
    return reduce(lambda first, second: pair % {"first": first, "second": second}, card_text(card) or [""])


def signature_text(signature: Signature) -> str:
    """Return a sentence that says what a signature does, and when."""
    effects = _together([_what_happens(effect, _AS_IT_IS) for effect in signature.effects])
    return _sentence(_MOMENTS.get(signature.moment, _AS_IT_IS) % {"effect": effects})


def lasting_text(effect: Effect) -> str:
    """Return the words for an effect that is now in force, as shown beside the fighter whom it affects."""
    lasts = Duration.EXCHANGE if effect.lasts is Duration.NEXT else effect.lasts
    return _sentence(_what_happens(Effect(effect.kind, effect.amount, effect.only), _DURATIONS[lasts]))


stored_lasting_text = lru_cache(1024)(in_english(lasting_text))


def change_text(effect: Effect) -> str:
    """Return the words for what a modifier changes, without to whom, to which attacks or for how long."""
    return _MODIFIERS[effect.kind] % {"amount": signed(effect.amount)}


def rules_text(rules: RuleSet) -> str:
    return _("%(rules)s rules") % {"rules": rules.label}


def places_text(places: tuple[Place, ...]) -> str:
    if _GROUND.issubset(places):
        return listed(
            [*(_PLACES[place] for place in places if place not in _GROUND), _("on the ground")], "or"
        )
    return listed((_PLACES[place] for place in places), "or")


def _sentence(clause: str) -> str:
    return as_sentence(clause[0].upper() + clause[1:])


def _together(clauses: list[str]) -> str:
    return pgettext("between a card's effects", "; ").join(clauses)


def _fighter_text(card: FighterCard) -> list[str]:
    disciplines = listed(discipline.label for discipline in card.disciplines)
    lines = [_("No extra Gas for %(disciplines)s Techniques.") % {"disciplines": disciplines}]
    if card.signature:
        lines.append(f"{card.signature.shown_name}: {signature_text(card.signature)}")
    return [*lines, _("A fictional house fighter.")] if card.house else lines


def _numbers(card: TechniqueCard) -> str:
    if not card.is_attack:
        return _("Guard %(guard)d: %(zones)s") % {
            "guard": card.guard,
            "zones": listed(zone.noun for zone in card.covers),
        }
    text = _("%(damage)d damage, %(accuracy)s accuracy") if card.accuracy else _("%(damage)d damage")
    return text % {"damage": card.damage, "accuracy": signed(card.accuracy)}


def _where(card: TechniqueCard) -> list[str]:
    if len(card.positions) == len(Place):
        return [_("Play in any position")]
    return (
        []
        if card.positions == (Place.STANDING,)
        else [_("Play %(places)s") % {"places": places_text(card.positions)}]
    )


def _duration(card: Card, effect: Effect) -> str:
    """Return the message that says how long an effect lasts, unless the type of card makes it plain."""
    if isinstance(card, GearCard | EventCard):
        return _("%(effect)s each round") if effect.kind is EffectKind.MAX_GAS else _AS_IT_IS
    if isinstance(card, CornerCard) and effect.lasts is Duration.ROUND:
        return _("%(effect)s next round")
    if isinstance(card, TechniqueCard) and (effect.when, effect.lasts) == (Trigger.PLAYED, Duration.EXCHANGE):
        return _AS_IT_IS
    return _DURATIONS[effect.lasts]


def _what_happens(effect: Effect, duration: str) -> str:
    amount = effect.amount
    match effect.kind:
        case EffectKind.MOVE:
            return _MOVES[Place(str(effect.only))]
        case EffectKind.CONDITION | EffectKind.GAS:
            return _gain_or_loss(effect)
        case EffectKind.CLOSE_CUT:
            return ngettext("close a cut", "close %(count)d cuts", amount) % {"count": amount}
        case EffectKind.CONTROL:
            return _("score %(amount)d control") % {"amount": amount}
        case EffectKind.STAND_UP:
            return _("a clinch or ground exchange with no clean hit is stood up")
    return duration % {"effect": _modifier(effect)}


def _gain_or_loss(effect: Effect) -> str:
    if effect.on_opponent:
        text = (
            _("opponent regains %(amount)d %(what)s")
            if effect.amount > 0
            else _("opponent loses %(amount)d %(what)s")
        )
    else:
        text = _("regain %(amount)d %(what)s") if effect.amount > 0 else _("lose %(amount)d %(what)s")
    return text % {
        "amount": abs(effect.amount),
        "what": _("Gas") if effect.kind is EffectKind.GAS else _("Condition"),
    }


def _modifier(effect: Effect) -> str:
    is_grappling = effect.only == Zone.GRAPPLING
    if effect.kind is EffectKind.COVER:
        text = (
            _("your guard also covers grappling")
            if is_grappling
            else _("your guard also covers the %(zone)s")
        )
        return text % {"zone": Zone(str(effect.only)).noun}
    if not effect.only:
        text = _("opponent gets %(change)s") if effect.on_opponent else "%(change)s"
    elif not effect.on_opponent:
        text = _("%(change)s for %(attacks)s")
    else:
        text = (
            _("opponent's grappling gets %(change)s")
            if is_grappling
            else _("opponent's %(attacks)s get %(change)s")
        )
    return text % {"change": change_text(effect), "attacks": effect.only and ATTACKS[effect.only]}
