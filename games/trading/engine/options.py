"""Describes the cards that an exchange's prompt offers, with the odds that the exchange will use."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.interface import Json
from games.trading.engine.actions import unplayable_reason
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.json_shapes import AttackOption, DefenceOption, Option
from games.trading.engine.prepared_deck import PreparedMove

_AGAINST_AN_OPPONENT = ("bonus", "odds", "guard", "odds_guarded", "damage", "partial_damage")

PlainOptions = Mapping[PreparedMove, Any]
"""Each move's prompt entry, less what depends on the opponent. Prompts share these, so copy one first."""


def plain_options(side: FighterState) -> tuple[PlainOptions, list[DefenceOption]]:
    """Return the plain entries for the fighter as they are now, and a list of those for the basic guards."""
    kit = side.kit
    # Any Gas that pays for every card gives the same entries.
    gas = side.gas if side.gas < kit.highest_cost else kit.highest_cost
    situation = side.place, gas, side.modifiers.general.guard
    if (known := kit.options.get(situation)) is None:
        plain = {move: _plain_option(move, side) for move in kit.moves.values()}
        known = kit.options[situation] = plain, [plain[move] for move in kit.basics if not move.is_attack]
    return known


def attack_options(
    moves: Iterable[PreparedMove], plain: PlainOptions, side: FighterState, opponent: FighterState
) -> list[AttackOption]:
    """Return the prompt's entry for each of these attacks.

    The sums are those of `FighterState.weigh`, with all that the attacks have in common done once. Asking it
    about each is slower, and so is a cache, since the same figures seldom come round.
    """
    general, narrow, odds = side.modifiers.general, side.modifiers.narrow, side.kit.odds
    accuracy = side.skill_against(opponent) + side.accuracy()
    their_guard = opponent.kit.basic_guard + opponent.modifiers.general.guard - general.pierce
    sturdiness = opponent.sturdiness() - general.knockdown
    more_damage, opening, options = general.damage, opponent.open, []
    for move in moves:
        option = plain[move].copy()
        own = narrow[move.tags]
        option["bonus"] = bonus = accuracy + move.accuracy + own.accuracy
        option["odds"] = odds[bonus]
        guard = their_guard - own.pierce - move.built_in.pierce
        option["guard"] = guard = guard if guard > 0 else 0
        option["odds_guarded"] = odds[bonus - guard]
        damage = move.damage + more_damage + own.damage
        if move.zone is opening:
            option["into_opening"] = True
            damage = side.into_opening(damage, move, own)
        option["damage"] = damage = damage if damage > 1 else 1
        option["partial_damage"] = damage // 2
        if style := general.score + own.score:
            option["style"] = style
        if damage + own.knockdown >= move.knockdown_at + sturdiness:
            option["knocks_down"] = side.can_knock_down(move)
        if move.is_submission:
            option["submits"] = side.would_submit(move, damage, opponent)
        options.append(option)
    return options


def counter_option(
    move: PreparedMove, plain: PlainOptions, side: FighterState, opponent: FighterState
) -> DefenceOption:
    option: DefenceOption = plain[move].copy()
    _, _, option["damage"], _, option["style"] = side.weigh(move, opponent)
    return option


def _plain_option(move: PreparedMove, side: FighterState) -> Any:
    reason = unplayable_reason(move, side)
    guard = move.guard + side.modifiers.general.guard if move.slot == "defence" else 0
    if (reason, guard) not in move.options:
        option: Option = {
            "card": move.id,
            "name": move.name,
            "basic": move.is_basic,
            "gas": move.gas,
            "off_discipline": move.off_discipline,
            "playable": reason is None,
            "reason": reason,
            "effects": move.json["effects"],
        }
        move.options[reason, guard] = {**option, **_fields_of_slot(move, guard)}
    return move.options[reason, guard]


def _fields_of_slot(move: PreparedMove, guard: int) -> Json:
    card = move.json
    if move.is_training:
        return {}
    if not move.is_attack:
        return {"kind": card["kind"], "covers": card["covers"], "guard": guard, "damage": 0, "style": 0}
    return {
        "kind": card["kind"],
        "weapon": card["weapon"],
        "zone": card["zone"],
        **dict.fromkeys(_AGAINST_AN_OPPONENT),
        "knocks_down": False,
        "submits": False,
        "into_opening": False,
        "opens": card["zone"] if move.opens else None,
        "style": 0,
    }
