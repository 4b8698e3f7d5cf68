"""The steps of looking ahead by simulation, which the master and the review of a bout share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import ZONES, Appraisal, Expectations
from games.trading.bots.expert import Plan, expectations, plans
from games.trading.bots.opponents import likely_players
from games.trading.engine.state import TradingState

_SHORTLIST = 6


@dataclass(frozen=True, slots=True)
class Guess:
    """A bout that this one could be, and what the opponent chooses in it."""

    bout: TradingState
    prompt: Prompt
    action: Json

    def option(self, slot: str) -> Json:
        """Return the prompt's entry for the "attack" or the "defence" that was chosen."""
        return next(option for option in self.prompt.choices[slot] if option["card"] == self.action[slot])


def guess_choices(
    imagine: Callable[[Dice], TradingState], view: Json, events: Sequence[Event], dice: Dice, count: int
) -> list[Guess]:
    """Imagine this many bouts, each with what a player like the opponent would choose in it."""
    them = 1 - view["seat"]
    public = [event for event in events if event.visible_to(None)]
    guesses = []
    for player in likely_players(view, public, count):
        bout = imagine(dice)
        prompt = bout.prompt(them)
        assert prompt
        guesses.append(Guess(bout, prompt, player(bout.view(them), prompt, public, dice)))
    return guesses


def _informed(expected: Expectations, guesses: Sequence[Guess]) -> Expectations:
    """Return expectations with the opponent's guard and attack as the guesses have them."""
    guarded, threat = dict.fromkeys(ZONES, 0.0), dict.fromkeys(ZONES, 0.0)
    damage = dict.fromkeys(ZONES, 0.0)
    for guess in guesses:
        attack, defence = guess.option("attack"), guess.option("defence")
        threat[attack["zone"]] += 1 / len(guesses)
        damage[attack["zone"]] += attack["damage"] / len(guesses)
        # An attack's odds when guarded are those against a basic guard, of which this is some share.
        basic = guess.prompt.choices["defence"][-1]["guard"]
        for zone in defence["covers"]:
            guarded[zone] += min(1, defence["guard"] / basic) / len(guesses)
    incoming = sum(damage.values())
    harder = {zone: damage[zone] / chance / incoming - 1 for zone, chance in threat.items() if chance}
    return replace(expected, guarded=guarded, threat=threat, incoming=incoming, harder=harder)


def promising_plans(
    view: Json, choices: Json, events: Sequence[Event], guesses: Sequence[Guess], dice: Dice
) -> list[Plan]:
    """Return the best plan for each of the most promising pairs of an attack and a defence."""
    appraisal = Appraisal(view, _informed(expectations(view, events), guesses))
    best: dict[tuple[str, str], Plan] = {}
    for plan in sorted(plans(view, choices, appraisal, dice), key=lambda plan: -plan[0]):
        best.setdefault((plan[1]["card"], plan[2]["card"]), plan)
    return list(best.values())[:_SHORTLIST]


def quick_action(bout: TradingState, seat: int, dice: Dice) -> Json:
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
