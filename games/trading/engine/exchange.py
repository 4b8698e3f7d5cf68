"""Resolves one exchange, from the reveal to the last blow."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.dice import Dice
from games.interface import Event, Json
from games.trading.cards.effects import Effect, EffectKind
from games.trading.engine.actions import ExchangeChoice
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.engine.rule_sets import RuleSetLimits
from games.trading.enums import Place, Position, Zone

_STANDING, _CLINCH, _TOP, _BOTTOM = Place
_HEAD, _BODY, _LEGS, _GRAPPLING = Zone
_FACING = {_STANDING: _STANDING, _CLINCH: _CLINCH, _TOP: _BOTTOM, _BOTTOM: _TOP}

POSITIONS: dict[Place, tuple[str, int | None]] = {
    _STANDING: (Position.STANDING.value, None),
    _CLINCH: (Position.CLINCH.value, None),
    _TOP: (Position.GROUND.value, 0),
    _BOTTOM: (Position.GROUND.value, 1),
}
"""The bout's position and the seat on top, for each place that red can be in."""


def _control(side: FighterState, amount: int) -> None:
    side.tally.control += amount


def _close_cuts(side: FighterState, amount: int) -> None:
    side.cuts = max(0, side.cuts - amount)


_AT_ONCE = {
    EffectKind.CONDITION: FighterState.change_condition,
    EffectKind.GAS: FighterState.change_gas,
    EffectKind.CLOSE_CUT: _close_cuts,
    EffectKind.CONTROL: _control,
}
_MOVE = EffectKind.MOVE
# Of rival changes of position the strongest claim wins. An attack's is its total, and these beat any.
_DEFENCE_CLAIM, _KNOCKDOWN_CLAIM = 1000, 2000


def take_effect(effect: Effect, source: str, side: FighterState, opponent: FighterState) -> None:
    """Carry out any effect but a change of position, which only an exchange can settle."""
    target = opponent if effect.on_opponent else side
    if happen := _AT_ONCE.get(effect.kind):
        happen(target, effect.amount)
    else:
        target.modifiers.add(effect, source)


class Exchange:
    """One exchange, which `play` resolves into `events`, changing both fighters.

    Both attacks are made from the position in which they were chosen, which changes only afterwards.
    """

    __slots__ = (
        "_allowed",
        "_any_clean",
        "_choices",
        "_claim",
        "_is_presented",
        "_red_ends",
        "_sides",
        "events",
        "finish",
    )

    def __init__(
        self,
        sides: Sequence[FighterState],
        choices: Sequence[ExchangeChoice],
        allowed: RuleSetLimits,
        is_presented: bool,
    ) -> None:
        self._sides = sides
        self._choices = choices
        self._allowed = allowed
        self._red_ends: Place | None = None
        self._claim = 0
        self._is_presented = is_presented
        self._any_clean = False
        self.events: list[Event] = []
        self.finish: tuple[int, str] | None = None
        """The winner and the ending, if the bout was stopped."""

    def play(self, round: int, number: int, dice: Dice) -> None:
        red, blue = self._sides
        # Every die is thrown whether or not it is needed, so no choice can shift a later roll.
        coin = dice.below(2)
        rolls = ((dice.roll(100), dice.roll(100)), (dice.roll(100), dice.roll(100)))
        shown = [self._pay_for_choice(red, blue), self._pay_for_choice(blue, red)]
        speeds = [red.speed, blue.speed]
        first, why = self._order(speeds, coin)
        reveal = {
            "round": round,
            "exchange": number,
            "choices": shown,
            "speeds": speeds,
            "first": first,
            "why": why,
        }
        self.events.append(Event("reveal", reveal))
        if first is not None:
            self._trade_attacks(first, rolls, abs(speeds[0] - speeds[1]))
        if not self.finish:
            self._settle()

    def _pay_for_choice(self, side: FighterState, opponent: FighterState) -> Json:
        """Pay for a seat's choice, move its cards out of the hand, and return what the reveal shows."""
        choice = self._choices[side.seat]
        side.gas -= choice.gas
        side.hand = choice.kept
        if choice.discards:
            side.discards += choice.discards
        attack, defence, training = choice.attack, choice.defence, []
        for move in choice.training:
            side.spent.append(move)
            self._trigger(move.when_played, move, side, opponent)
            training.append(move.label)
        for played in (attack, defence):
            if played and not played.is_basic:
                side.discards.append(played)
                if played.when_played:
                    self._trigger(played.when_played, played, side, opponent)
        return {
            "training": training,
            "gas": choice.gas,
            "discarded": len(choice.discards),
            "attack": attack and attack.label,
            "defence": defence and defence.label,
        }

    def _order(self, speeds: Sequence[int], coin: int) -> tuple[int | None, str]:
        """Return the seat that attacks first, if any does, and the reason."""
        red, blue = self._choices[0].attack, self._choices[1].attack
        if not red or not blue:
            return (0, "only_attack") if red else (1, "only_attack") if blue else (None, "no_attack")
        if speeds[0] != speeds[1]:
            return int(speeds[1] > speeds[0]), "speed"
        if red.gas != blue.gas:
            return int(blue.gas < red.gas), "cheaper"
        return coin, "coin"

    def _trade_attacks(self, first: int, rolls: Sequence[tuple[int, int]], faster_by: int) -> None:
        second = 1 - first
        faster, slower = self._sides[first], self._sides[second]
        lead, reply = self._choices[first].attack, self._choices[second].attack
        assert lead
        result = self._attack(faster, slower, lead, rolls[first], 0)
        if not reply or (self.finish and self.finish[0] == second):
            return
        if self.finish or result["knockdown"]:
            self.events.append(Event("cancelled", {"seat": second, "card": reply.id, "name": reply.name}))
        else:
            beaten = slower.tuning.beaten_to_it + slower.tuning.beaten_per_speed * faster_by
            self._attack(slower, faster, reply, rolls[second], beaten if result["grade"] == "clean" else 0)

    def _attack(
        self,
        side: FighterState,
        opponent: FighterState,
        move: PreparedMove,
        rolls: tuple[int, int],
        beaten: int,
    ) -> Json:
        tuning, tally = side.tuning, side.tally
        roll, cut_roll = rolls
        result, guard = move.blank_attack.copy(), 0
        situation, pierce, damage, knocks_down, style = side.weigh(move, opponent)
        defence, theirs = self._choices[opponent.seat].defence, opponent.modifiers
        if defence and (
            move.zone in defence.covers or theirs.general.cover + theirs.narrow[move.zone_tags].cover
        ):
            result["guarded_by"] = defence.label
            guard = max(0, defence.guard + theirs.general.guard - pierce)
        else:
            defence = None
        skill = side.skill_against(opponent)
        total = roll + skill + move.accuracy + situation - beaten - guard
        grade = "clean" if total > tuning.clean_over else "partial" if total > tuning.partial_over else "miss"
        result["seat"], result["roll"], result["total"] = side.seat, roll, total
        result["grade"] = grade
        if self._is_presented:
            result["modifiers"] = {
                "skill": skill,
                "card": move.accuracy,
                "situation": situation,
                "beaten": -beaten,
                "guard": -guard,
            }
        if move.zone is opponent.open:
            result["into_opening"] = True
        self.events.append(Event("attack", result))
        before = self._red_ends or self._sides[0].place
        if grade == "miss":
            if move.when_missed:
                self._trigger(move.when_missed, move, side, opponent, total)
            if defence:
                result["counter"] = self._stopped(opponent, side, defence)
        else:
            tally.landed += 1
            tally.gas_landed += move.gas
            if style := style + move.built_in.score:
                tally.style += style
                if tuning.opening_percent:
                    result["style"] = style
            self._land(side, opponent, move, damage, knocks_down, cut_roll, result)
        if move.is_submission:
            tally.control += 1
        if self._red_ends and self._red_ends is not before and not self.finish:
            position, top = POSITIONS[self._red_ends]
            result["moved"] = {"position": position, "top": top}
        return result

    def _land(
        self,
        side: FighterState,
        opponent: FighterState,
        move: PreparedMove,
        damage: int,
        knocks_down: bool,
        cut_roll: int,
        result: dict[str, Any],
    ) -> None:
        if clean := result["grade"] == "clean":
            side.tally.clean += 1
            if move.zone is _HEAD and cut_roll <= self._cut_chance(side, move):
                opponent.cuts += 1
                result["cut"] = True
            self._hit_clean(side, opponent, move, damage, knocks_down, result)
        else:
            # A hold that is only half on knocks nobody out.
            damage = min(damage // 2, opponent.condition - 1) if move.is_submission else damage // 2
            self._hurt(side, opponent, damage, result)
        if move.when_landed and not self.finish:
            self._trigger(move.when_landed, move, side, opponent, result["total"])
        if move.when_clean and clean and not self.finish:
            self._trigger(move.when_clean, move, side, opponent, result["total"])

    def _cut_chance(self, side: FighterState, move: PreparedMove) -> int:
        bare_knuckles = side.tuning.lethwei_cut_chance if self._allowed.more_cuts else 0
        general, narrow = side.modifiers.general, side.modifiers.narrow[move.tags]
        return side.tuning.cut_chance + bare_knuckles + general.cut + narrow.cut + move.built_in.cut

    def _stopped(self, side: FighterState, opponent: FighterState, defence: PreparedMove) -> Json | None:
        """Credit a guard that made an attack miss, and return the reply if it was a counter.

        A counter's reply is a clean hit that needs no roll.
        """
        side.tally.stops += 1
        reply: dict[str, Any] | None = None
        if defence.is_counter:
            side.tally.counters += 1
            _, _, damage, knocks_down, style = side.weigh(defence, opponent)
            side.tally.style += style
            reply = {**defence.label, "knockdown": False, "gas_drained": 0, "slowed": False}
            if side.tuning.opening_percent:
                reply["into_opening"], reply["style"] = defence.zone is opponent.open, style
            self._hit_clean(side, opponent, defence, damage, knocks_down, reply)
        if defence.when_stopped and not self.finish:
            self._trigger(defence.when_stopped, defence, side, opponent, _DEFENCE_CLAIM)
        return reply

    def _hit_clean(
        self,
        side: FighterState,
        opponent: FighterState,
        move: PreparedMove,
        damage: int,
        knocks_down: bool,
        result: dict[str, Any],
    ) -> None:
        tuning = side.tuning
        self._any_clean = True
        submits = move.is_submission and side.would_submit(move, damage, opponent)
        self._hurt(side, opponent, damage, result)
        if submits:
            result["submission"] = True
            self.finish = (side.seat, "submission")
        elif knocks_down:
            result["knockdown"] = True
            side.tally.knockdowns += 1
            opponent.knockdowns += 1
            self._red_ends, self._claim = _STANDING, _KNOCKDOWN_CLAIM
            if opponent.knockdowns >= tuning.knockdown_limit and not self.finish:
                self.finish = (side.seat, "tko_knockdowns")
        if move.zone is _BODY:
            result["gas_drained"] = drained = min(opponent.gas, damage // tuning.damage_per_gas_drained)
            opponent.gas -= drained
        elif move.zone is _LEGS and opponent.slowed < tuning.most_slowed:
            result["slowed"] = True
            opponent.slowed += 1

    def _hurt(self, side: FighterState, opponent: FighterState, damage: int, result: dict[str, Any]) -> None:
        result["damage"] = damage
        side.tally.damage += damage
        opponent.condition -= damage
        if opponent.condition <= 0:
            opponent.condition = 0
            self.finish = (side.seat, "ko")

    def _trigger(
        self,
        effects: Iterable[Effect],
        move: PreparedMove,
        side: FighterState,
        opponent: FighterState,
        claim: int = 0,
    ) -> None:
        for effect in effects:
            if effect.kind is _MOVE:
                self._move(side, Place(str(effect.only)), claim)
            else:
                take_effect(effect, move.id, side, opponent)

    def _move(self, side: FighterState, place: Place, claim: int) -> None:
        if place not in self._allowed.places:
            place = _STANDING
        if place is not side.place and (self._red_ends is None or claim > self._claim):
            self._red_ends, self._claim = _FACING[place] if side.seat else place, claim

    def _settle(self) -> None:
        """Put both fighters where the exchange leaves them, and end the effects that have run out."""
        red, blue = self._sides
        place = self._red_ends or red.place
        if place is not _STANDING:
            if self._red_ends is None and not self._any_clean and red.modifiers.general.stand_up:
                self.events.append(Event("stand_up", {"from": POSITIONS[place][0]}))
                place = _STANDING
            red.tally.control += place is _TOP
            blue.tally.control += place is _BOTTOM
        red.place, blue.place = place, _FACING[place]
        reds, blues = self._choices[0].attack, self._choices[1].attack
        red.open, blue.open = reds.opens if reds else None, blues.opens if blues else None
        red.modifiers.end_exchange()
        blue.modifiers.end_exchange()
