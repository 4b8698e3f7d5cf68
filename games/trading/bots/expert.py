"""The expert bot, which learns the opponent's habits, plays to the likely score and plans its Gas.

Its work is bounded by the size of the hand, never by a clock, so it chooses alike on any machine.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import ZONES, Appraisal, Expectations, exposure, unplayed
from games.trading.bots.assumptions import Assumptions, assumptions_for
from games.trading.bots.corner_work import planned_corners
from games.trading.bots.habits import Habits
from games.trading.bots.stakes import Stakes

_NEUTRAL_EXPECTATIONS = Expectations(dict.fromkeys(ZONES, 0.35), dict.fromkeys(ZONES, 0.25))
_SPARE_GAS_WORTH = 0.7
_WORTH_A_CARD = 0.3
_MOST_TRAINING = 4
_JITTER = 0.3
"""Options this close in worth are mixed, so that the expert has no habit to learn."""

Plan = tuple[float, Json, Json, Sequence[Json]]
"""A choice's worth, and its attack, defence and Training."""


def expert(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    choices = prompt.choices
    if prompt.kind == "corner":
        swaps = _least_needed(view["hand"], choices["banned"], assumptions_for(view))[: choices["most_swaps"]]
        return {"corners": planned_corners(view, prompt, events), "swap": choices["banned"] + swaps}
    appraisal = Appraisal(view, expectations(view, events))
    return action_for(max(plans(view, choices, appraisal, dice), key=lambda plan: plan[0]), view, choices)


def action_for(plan: Plan, view: Json, choices: Json) -> Json:
    """Return the action that plays a plan, and discards the card that the hand then needs least."""
    _, attack, defence, training = plan
    played = [option["card"] for option in training]
    rest = unplayed(view["hand"], [attack["card"], defence["card"], *played])
    return {
        "attack": attack["card"],
        "defence": defence["card"],
        "training": played,
        "discard": choices["banned"] + _least_needed(rest, choices["banned"], assumptions_for(view))[:1],
    }


def _least_needed(hand: Sequence[Json], banned: Sequence[str], assumed: Assumptions) -> list[str]:
    """Return the ids of the cards worth less than a fresh draw, worst first, keeping each job's best."""
    held: Counter[str] = Counter()
    scored = []
    for card in sorted(hand, key=lambda card: (-card["purse"], -card.get("damage", 0))):
        if card["id"] not in banned:
            job, need = _job(card, assumed)
            scored.append(((need + 0.3 * card["purse"]) * 0.55 ** held[job], card["id"]))
            held[job] += 1
    return [id for worth, id in sorted(scored) if worth < assumed.fresh_draw]


def _job(card: Json, assumed: Assumptions) -> tuple[str, float]:
    """Return the job that a card does in a hand, and how much the first card for that job is needed."""
    if card["type"] == "training":
        return card["id"], 1.2 if card["gas"] else assumed.training_need
    if "standing" not in card["positions"]:
        return ("escape", 0.8) if card["covers"] else ("follow-up", 2.2)
    if card["covers"]:
        return "defence", assumed.defence_need + 0.6 * len(card["covers"]) - 0.4 * card["gas"]
    return card["zone"], 1.8 if card["gas"] > 1 else 1.0


def expectations(view: Json, events: Sequence[Event]) -> Expectations:
    """Return what to expect of the opponent, going by their habits, and what the exchange is worth."""
    habits, stakes = Habits(view, events), Stakes(view, events)
    their_gas = view["seats"][1 - view["seat"]]["gas"] / (view["exchanges"] - view["exchange"] + 1)
    return Expectations(
        habits.guarded(),
        habits.threat(),
        incoming=9 + assumptions_for(view).damage_a_gas * min(3.5, their_gas),
        harder=exposure(view),
        score=stakes.score,
        harm=stakes.harm,
        caution=stakes.caution,
        knockdown=stakes.knockdown,
        finish=stakes.finish,
    )


def plans(view: Json, choices: Json, appraisal: Appraisal, dice: Dice) -> Iterator[Plan]:
    """Yield every affordable choice, with its worth now plus the best that the round can then bring."""
    gas = choices["gas"]
    reserve = _reserve(view, choices)
    defences = _best_by_cost([(appraisal.defence(o) + _jitter(dice), o) for o in choices["defence"]])
    for attack in choices["attack"]:
        if not attack["playable"]:
            continue
        worth = appraisal.attack(attack) + _jitter(dice)
        if attack["opens"] and appraisal.later:
            expected = appraisal.expected
            worth -= appraisal.assumed.opening_price * expected.threat[attack["opens"]] * expected.caution
        later = _rest_of_round(reserve, attack["card"], appraisal.later, gas, appraisal.assumed)
        for training_worth, training in _training_sets(choices, appraisal, attack):
            spent = attack["gas"] + sum(option["gas"] for option in training)
            for defence_worth, defence in defences:
                if (left := gas - spent - defence["gas"]) >= 0:
                    yield worth + training_worth + defence_worth + later[left], attack, defence, training


def _jitter(dice: Dice) -> float:
    return _JITTER * dice.below(100) / 100


def _best_by_cost(scored: list[tuple[float, Json]]) -> list[tuple[float, Json]]:
    ranked = sorted((each for each in scored if each[1]["playable"]), key=lambda each: each[0])
    return list({option["gas"]: (worth, option) for worth, option in ranked}.values())


def _training_sets(choices: Json, appraisal: Appraisal, attack: Json) -> Iterator[tuple[float, list[Json]]]:
    scored = [(appraisal.training(option, attack) - _WORTH_A_CARD, option) for option in choices["training"]]
    free = [(worth, option) for worth, option in scored if worth > 0 and not option["gas"]]
    paid = [(worth, option) for worth, option in scored if worth > 0 and option["gas"]][:_MOST_TRAINING]
    for size in range(len(paid) + 1):
        for some in combinations(paid, size):
            yield sum(worth for worth, _ in (*free, *some)), [option for _, option in (*free, *some)]


def _reserve(view: Json, choices: Json) -> list[tuple[float, int, str]]:
    """Return the worth, Gas and id of each attack that could be kept for later in this position."""
    neutral = Appraisal(
        {**view, "exchange": min(view["exchanges"], view["exchange"] + 1)}, _NEUTRAL_EXPECTATIONS
    )
    copies = Counter(card["id"] for card in view["hand"])
    return [
        (neutral.attack(_without_opening(option, view)), option["gas"], option["card"])
        for option in choices["attack"]
        if option["playable"]
        for _ in range(copies[option["card"]])
    ]


def _without_opening(option: Json, view: Json) -> Json:
    """Return an attack as it will be once the opening that it now aims at has closed."""
    if not option["into_opening"]:
        return option
    damage = option["damage"] * 100 // (100 + view["opening_percent"])
    return {**option, "damage": damage, "partial_damage": damage // 2, "knocks_down": False}


def _rest_of_round(
    reserve: list[tuple[float, int, str]], played: str, exchanges: int, gas: int, assumed: Assumptions
) -> list[float]:
    """Return, for each amount of Gas kept, the most that the remaining exchanges are worth."""
    if not exchanges:
        return [0.0] * (gas + 1)
    kept = reserve.copy()
    for entry in kept:
        if entry[2] == played:
            kept.remove(entry)
            break
    attacks = [(worth, cost) for worth, cost, _ in kept] + [*assumed.unseen_attacks] * exchanges
    best = [0.0] * (gas + 1)
    for plan in combinations(attacks, exchanges):
        if (cost := sum(cost for _, cost in plan)) <= gas:
            best[cost] = max(best[cost], sum(worth for worth, _ in plan))
    for left in range(1, gas + 1):
        best[left] = max(best[left], best[left - 1] + _SPARE_GAS_WORTH)
    return best
