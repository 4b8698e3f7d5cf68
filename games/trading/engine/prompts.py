"""Builds the prompts that say what a seat may choose, with the costs and odds that the exchange will use."""

from collections.abc import Hashable
from typing import Any

from games.interface import Prompt
from games.trading.cards.effects import EffectKind
from games.trading.engine.actions import unplayable_reason
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.json_shapes import (
    AttackOption,
    CornerAction,
    CornerChoices,
    DefenceOption,
    ExchangeAction,
    ExchangeChoices,
    Odds,
    Option,
)
from games.trading.engine.modifiers import SCORE, NarrowSummary
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.engine.tuning import Tuning
from games.trading.enums import Place, Zone

_STANDING = Place.STANDING
_HEAD, _GRAPPLING = Zone.HEAD, Zone.GRAPPLING
_SITUATIONS_KEPT = 4000

FightingOption = AttackOption | DefenceOption


def odds(bonus: int, tuning: Tuning) -> Odds:
    """Return the chance of each grade of hit when this much is added to a roll of 1 to 100."""
    clean = max(0, min(100, 100 - tuning.clean_over + bonus))
    landed = max(0, min(100, 100 - tuning.partial_over + bonus))
    return {"clean": clean, "partial": landed - clean, "miss": 100 - landed}


def exchange_prompt(id: str, side: FighterState, opponent: FighterState, exchanges_left: int) -> Prompt:
    """Return an exchange's prompt.

    Its default is the hardest attack within an even share of the round's Gas, behind a basic guard.
    """
    kit, gas, their_guard = side.kit, side.gas, opponent.guard_of(opponent.kit.basic_guard)
    known, tokens = _known_options(side, opponent, their_guard)
    attacks: list[Any] = []
    defences: list[Any] = []
    training, discard, banned = [], [], []
    share, default_attack, hardest = -(-gas // exchanges_left), None, 0
    for move in dict.fromkeys(side.hand + kit.basics):
        if not move.is_basic:
            discard.append(move.id)
        if move.is_training:
            continue
        key = tokens[move] if move.gas <= gas else (tokens[move], gas)
        # Whether a hold submits also depends on the Condition that is left.
        if move.is_submission or (option := known.get(key)) is None:
            option = known[key] = _fighting_option(move, side, opponent, their_guard)
        if not move.is_attack:
            defences.append(option)
            continue
        attacks.append(option)
        if move.gas <= share and option["damage"] > hardest and option["playable"]:
            default_attack, hardest = move.id, option["damage"]
    for move in side.hand:
        if move.is_training:
            training.append((move.gas <= gas and move.options.get(None)) or _training_option(move, side))
        elif move.banned:
            banned.append(move.id)
    choices: ExchangeChoices = {
        "gas": gas,
        "attack": attacks,
        "defence": defences,
        "training": training,
        "discard": discard,
        "banned": banned,
    }
    default: ExchangeAction = {
        "attack": default_attack,
        "defence": kit.basic_guards.get(_HEAD if side.place is _STANDING else _GRAPPLING),
        "training": [],
        "discard": banned.copy() if banned else None,
    }
    return Prompt(id, "exchange", choices, default)


def _known_options(
    side: FighterState, opponent: FighterState, their_guard: int
) -> tuple[dict[Hashable, FightingOption], dict[PreparedMove, object]]:
    """Return the cached prompt entries for the fighter's situation, and each move's key among them.

    Working out every card's odds afresh would be a third of a simulation's time. What bears on only some
    cards is left out of the situation, or few would ever come round again.
    """
    kit = side.kit
    general, summary = side.modifiers.summary()
    situation = (side.place, general, opponent.stats, opponent.knockdowns, their_guard)
    if (known := kit.options_by_situation.get(situation)) is None:
        if len(kit.options_by_situation) > _SITUATIONS_KEPT:
            kit.options_by_situation.clear()
        known = kit.options_by_situation[situation] = {}
    if (tokens := kit.circumstances.get((summary, opponent.open))) is None:
        if len(kit.circumstances) > _SITUATIONS_KEPT:
            kit.circumstances.clear()
        tokens = {move: _token(move, summary, opponent.open) for move in kit.moves.values()}
        kit.circumstances[summary, opponent.open] = tokens
    return known, tokens


def _token(move: PreparedMove, summary: NarrowSummary, opening: Zone | None) -> object:
    """Return an object that is the same whenever the same narrow modifiers and opening bear on the move."""
    bearing = frozenset([entry for entry in summary if entry[1] in move.tags]), move.zone is opening
    return move.tokens.setdefault(bearing, object())


def corner_prompt(id: str, side: FighterState) -> Prompt:
    banned = [move.id for move in side.hand if move.banned]
    choices: CornerChoices = {
        "recovery": min(side.recovery, side.max_condition - side.condition),
        "corners": list(side.kit.corners),
        "corner_gas": side.kit.corner_gas,
        "swap": [move.id for move in side.hand],
        "most_swaps": side.swaps,
        "banned": banned,
    }
    default: CornerAction = {"corners": _default_corners(side), "swap": banned.copy()}
    return Prompt(id, "corner", choices, default)


def _default_corners(side: FighterState) -> list[str]:
    """Return the Corner cards that a time-out uses: free ones, and any that may keep the doctor away."""
    if side.cuts < side.tuning.cut_limit:
        return side.kit.free_corners.copy()
    return [
        id
        for id, card in side.kit.corners.items()
        if not card.gas or any(effect.kind is EffectKind.CLOSE_CUT for effect in card.effects)
    ]


def _option(move: PreparedMove, side: FighterState, reason: str | None) -> Option:
    return {
        "card": move.id,
        "name": move.name,
        "basic": move.is_basic,
        "gas": move.gas,
        "off_discipline": move.off_discipline,
        "playable": reason is None,
        "reason": reason,
        "effects": move.json["effects"],
    }


def _training_option(move: PreparedMove, side: FighterState) -> Option:
    reason = unplayable_reason(move, side)
    option: Option = move.options.get(reason) or move.options.setdefault(reason, _option(move, side, reason))
    return option


def _fighting_option(
    move: PreparedMove, side: FighterState, opponent: FighterState, their_guard: int
) -> FightingOption:
    if move.slot == "attack":
        return _attack_option(move, side, opponent, their_guard)
    return _defence_option(move, side, opponent)


def _attack_option(
    move: PreparedMove, side: FighterState, opponent: FighterState, their_guard: int
) -> AttackOption:
    damage = side.damage_of(move, opponent)
    key = (
        unplayable_reason(move, side),
        side.skill_against(opponent) + move.accuracy + side.situation(move),
        side.through_guard(move, their_guard),
        damage,
        side.would_knock_down(move, damage, opponent),
        move.is_submission and side.would_submit(move, damage, opponent),
        move.zone is opponent.open,
        side.modifiers.total(SCORE, move.tags),
    )
    option: AttackOption | None = move.options.get(key)
    if option is None:
        reason, bonus, guard, _, knocks_down, submits, into_opening, style = key
        card: dict[str, Any] = move.json
        option = {
            **_option(move, side, reason),
            "kind": card["kind"],
            "weapon": card["weapon"],
            "zone": card["zone"],
            "bonus": bonus,
            "odds": odds(bonus, side.tuning),
            "guard": guard,
            "odds_guarded": odds(bonus - guard, side.tuning),
            "damage": damage,
            "partial_damage": damage // 2,
            "knocks_down": knocks_down,
            "submits": submits,
            "into_opening": into_opening,
            "opens": card["zone"] if move.opens else None,
            "style": style,
        }
        move.options[key] = option
    return option


def _defence_option(move: PreparedMove, side: FighterState, opponent: FighterState) -> DefenceOption:
    key = (
        unplayable_reason(move, side),
        side.guard_of(move.guard),
        side.damage_of(move, opponent) if move.is_counter else 0,
        side.modifiers.total(SCORE, move.tags) if move.is_counter else 0,
    )
    option: DefenceOption | None = move.options.get(key)
    if option is None:
        reason, guard, damage, style = key
        option = {
            **_option(move, side, reason),
            "kind": move.json["kind"],
            "covers": move.json["covers"],
            "guard": guard,
            "damage": damage,
            "style": style,
        }
        move.options[key] = option
    return option
