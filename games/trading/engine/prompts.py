"""Builds the prompts that say what a seat may choose, and what a time-out plays."""

from games.interface import Prompt
from games.trading.cards.effects import EffectKind
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.json_shapes import CornerAction, CornerChoices, ExchangeAction, ExchangeChoices
from games.trading.engine.options import attack_options, counter_option, plain_options
from games.trading.enums import Place, Zone

_STANDING = Place.STANDING
_HEAD, _GRAPPLING = Zone.HEAD, Zone.GRAPPLING


def exchange_prompt(id: str, side: FighterState, opponent: FighterState, exchanges_left: int) -> Prompt:
    """Return an exchange's prompt.

    Its default is the hardest attack within an even share of the round's Gas, behind a basic guard.
    """
    kit, gas = side.kit, side.gas
    plain, basic_defences = plain_options(side)
    training, banned = [], []
    # These are dicts so that a card with two copies in the hand is listed once.
    held, attack_moves, defences = {}, {}, {}
    for move in side.hand:
        held[move.id] = True
        if move.is_training:
            training.append(plain[move])
            continue
        if move.banned:
            banned.append(move.id)
        if move.is_attack:
            attack_moves[move] = True
        else:
            defences[move] = counter_option(move, plain, side, opponent) if move.is_counter else plain[move]
    attacks = attack_options([*attack_moves, *kit.basic_attacks], plain, side, opponent)
    share, default_attack, hardest = -(-gas // exchanges_left), None, 0
    for option in attacks:
        if option["gas"] <= share and option["damage"] > hardest and option["playable"]:
            default_attack, hardest = option["card"], option["damage"]
    choices: ExchangeChoices = {
        "gas": gas,
        "attack": attacks,
        "defence": [*defences.values(), *basic_defences],
        "training": training,
        "discard": [*held],
        "banned": banned,
    }
    default: ExchangeAction = {
        "attack": default_attack,
        "defence": kit.basic_guards.get(_HEAD if side.place is _STANDING else _GRAPPLING),
        "training": [],
        "discard": banned.copy() if banned else None,
    }
    return Prompt(id, "exchange", choices, default)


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
