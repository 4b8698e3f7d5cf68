"""The master bot, which plays the rest of the round out many times before it chooses.

It imagines hands that the opponent could hold, and what they would do with each. Then it tries its most
promising choices in all those bouts, on the same dice, and takes the one that wins most. Its work is a fixed
number of imagined exchanges, so it chooses alike on any machine.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import ZONES, Appraisal, Expectations
from games.trading.bots.expert import Plan, action_for, expectations, expert, plans
from games.trading.bots.imagining import Imagination
from games.trading.bots.lore import lore_of
from games.trading.bots.opponents import likely_players
from games.trading.bots.stakes import Stakes, leads, winning_chance
from games.trading.engine.state import TradingState

WORK = 2000
"""The exchanges that it imagines for one choice."""
_SHORTLIST = 6
_EXCHANGES_A_GUESS = 20
"""It guesses the opponent's hand and choice once for each this many exchanges of work."""
_TRUST_IN_APPRAISAL = 0.5
"""How much a choice's appraisal counts, beside how it fares. It steadies a small sample."""


@dataclass(frozen=True, slots=True)
class _Guess:
    """A bout that this one could be, and what the opponent chooses in it."""

    bout: TradingState
    prompt: Prompt
    action: Json


def master(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice, work: int = WORK) -> Json:
    if prompt.kind == "corner":
        return expert(view, prompt, events, dice)
    guesses = _guesses(view, events, dice, max(1, work // _EXCHANGES_A_GUESS))
    appraisal = Appraisal(view, _informed(expectations(view, events), guesses))
    shortlist = _shortlist(view, prompt.choices, appraisal, dice)
    trials = max(1, work // (len(shortlist) * (appraisal.later + 1)))
    seed, so_far, unit = str(dice.below(2**32)), leads(view["seat"], events), Stakes(view, events).unit

    def promise(plan: Plan) -> float:
        action = action_for(plan, view, prompt.choices)
        chance = fmean(
            _play_to_the_bell(view, guesses[trial % len(guesses)], action, so_far, Dice(seed, trial))
            for trial in range(trials)
        )
        return chance + _TRUST_IN_APPRAISAL * unit * plan[0]

    return action_for(max(shortlist, key=promise), view, prompt.choices)


def _guesses(view: Json, events: Sequence[Event], dice: Dice, count: int) -> list[_Guess]:
    imagination, them = Imagination(view, events), 1 - view["seat"]
    public = [event for event in events if event.visible_to(None)]
    guesses = []
    for player in likely_players(view, public, count):
        bout = imagination.bout(dice)
        prompt = bout.prompt(them)
        assert prompt
        guesses.append(_Guess(bout, prompt, player(bout.view(them), prompt, public, dice)))
    return guesses


def _informed(expected: Expectations, guesses: Sequence[_Guess]) -> Expectations:
    """Return expectations with the opponent's guard and attack as the guesses have them."""
    guarded, threat = dict.fromkeys(ZONES, 0.0), dict.fromkeys(ZONES, 0.0)
    damage = dict.fromkeys(ZONES, 0.0)
    for guess in guesses:
        attack, defence = (
            next(option for option in guess.prompt.choices[slot] if option["card"] == guess.action[slot])
            for slot in ("attack", "defence")
        )
        threat[attack["zone"]] += 1 / len(guesses)
        damage[attack["zone"]] += attack["damage"] / len(guesses)
        # An attack's odds when guarded are those against a basic guard, of which this is some share.
        basic = guess.prompt.choices["defence"][-1]["guard"]
        for zone in defence["covers"]:
            guarded[zone] += min(1, defence["guard"] / basic) / len(guesses)
    incoming = sum(damage.values())
    harder = {zone: damage[zone] / chance / incoming - 1 for zone, chance in threat.items() if chance}
    return replace(expected, guarded=guarded, threat=threat, incoming=incoming, harder=harder)


def _shortlist(view: Json, choices: Json, appraisal: Appraisal, dice: Dice) -> list[Plan]:
    """Return the best plan for each of the most promising pairs of an attack and a defence."""
    best: dict[tuple[str, str], Plan] = {}
    for plan in sorted(plans(view, choices, appraisal, dice), key=lambda plan: -plan[0]):
        best.setdefault((plan[1]["card"], plan[2]["card"]), plan)
    return list(best.values())[:_SHORTLIST]


def _play_to_the_bell(view: Json, guess: _Guess, action: Json, so_far: Sequence[float], dice: Dice) -> float:
    """Play a choice, and the rest of the round in a quick and plain way, and return the chance of winning."""
    seat, bout = view["seat"], guess.bout.copy(dice)
    bout.apply(seat, action)
    events = [Event("round", {}), *bout.apply(1 - seat, guess.action)]
    while bout.phase == "exchange":
        for each in (0, 1):
            events += bout.apply(each, _offhand(bout, each, dice))
    outcome = bout.outcome()
    if outcome and events[-2].kind != "bell":
        return float(outcome.ranking[0] == (seat,))
    round_leads = [*so_far[:-1], so_far[-1] + leads(seat, events)[0]]
    conditions = bout.sides[seat].condition, bout.sides[1 - seat].condition
    return winning_chance(round_leads, conditions, view["rounds"], view["exchanges"], lore_of(view))


def _offhand(bout: TradingState, seat: int, dice: Dice) -> Json:
    """Return the hardest attack within a fair share of Gas, behind a basic guard at a likely height."""
    side, opponent = bout.sides[seat], bout.sides[1 - seat]
    left = bout.tuning.exchanges - bout.exchange + 1
    share = min(side.gas, side.gas // left + 1)
    attacks = [
        move
        for move in (*side.hand, *side.kit.basics)
        if move.slot == "attack" and move.gas <= share and side.place in move.places and not move.banned
    ]
    attack = max(attacks, key=lambda move: side.damage_of(move, opponent))
    likely = [move.zone for move in opponent.kit.pile if move.zone and opponent.place in move.places]
    hunch = dice.pick(likely or list(side.kit.basic_guards))
    zone = side.open if dice.below(2) and side.open else hunch
    return {"attack": attack.id, "defence": side.kit.basic_guards[zone]}
