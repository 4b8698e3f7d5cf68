"""Runs a bout of the trading game: rounds of exchanges, with a Corner Phase between them."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Any, Literal

from games.dice import Dice
from games.interface import Event, IllegalAction, Json, Outcome, Prompt, RoundScore, State, Withdrawal
from games.trading.cards.signatures import Moment
from games.trading.engine.actions import CornerChoice, ExchangeChoice, read_corner, read_exchange
from games.trading.engine.exchange import POSITIONS, Exchange, take_effect
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.judging import RoundTally, bare_scores, decide, score_round, totals
from games.trading.engine.modifiers import Modifiers
from games.trading.engine.prompts import corner_prompt, exchange_prompt
from games.trading.engine.setup import ParsedSetup
from games.trading.text.card_text import stored_lasting_text
from games.translation import gettext as _

_SEATS = (0, 1)
_WITHDRAWALS = {Withdrawal.CONCEDE: "tko_towel", Withdrawal.FORFEIT: "forfeit"}


class TradingState(State):
    """A bout of the trading game in progress."""

    def __init__(self, setup: ParsedSetup, seed: str) -> None:
        self.setup = setup
        self.rulings = setup.rulings
        self.tuning = setup.rulings.tuning
        self.rounds = self.tuning.title_rounds if setup.title else self.tuning.rounds
        self.round = 1
        self.exchange = 1
        self.phase: Literal["exchange", "corner", "over"] = "exchange"
        self.sides = [
            FighterState(seat, kit, self.tuning, modifiers, Dice(seed, "deck", seat))
            for seat, (kit, modifiers) in enumerate(zip(setup.kits, _fixed_modifiers(setup), strict=True))
        ]
        self.dice = Dice(seed, "rolls")
        self._exchange_choices: dict[int, ExchangeChoice] = {}
        self._corner_choices: dict[int, CornerChoice] = {}
        self._waiting: Sequence[int] = _SEATS
        self.completed: list[tuple[RoundTally, RoundTally]] = []
        """What red and blue did in each round that has reached its bell."""
        self._outcome: Outcome | None = None
        self._is_presented = True
        self._call_on_signatures()

    def copy(self, dice: Dice) -> "TradingState":
        """Return this bout as it stood before either seat chose, to be played on with other dice."""
        twin = copy(self)
        twin.sides, twin.dice = [side.copy(dice) for side in self.sides], dice
        twin._exchange_choices, twin._corner_choices, twin._waiting = {}, {}, _SEATS
        twin.completed = self.completed.copy()
        return twin

    def opening(self) -> list[Event]:
        """Return the events with which the bout starts."""
        data = {
            "rules": self.rulings.rules.value,
            "title": self.setup.title,
            "rounds": self.rounds,
            "events": self.setup.events_json,
            "seats": [
                {"fighter": kit.fighter_json, "corners": kit.corners_json, "gear": kit.gear_json}
                for kit in self.setup.kits
            ],
        }
        return [Event("opening", data), Event("round", {"round": 1}), self._status(0), *self._hands()]

    def waiting(self) -> Sequence[int]:
        return self._waiting

    def outcome(self) -> Outcome | None:
        return self._outcome

    def is_past_first_round(self) -> bool:
        return bool(self.completed)

    def omit_presentation(self) -> None:
        self._is_presented = False

    def prompt(self, seat: int) -> Prompt | None:
        if seat not in self._waiting:
            return None
        side = self.sides[seat]
        if self.phase == "corner":
            return corner_prompt(f"r{self.round}-corner", side)
        left = self.tuning.exchanges - self.exchange + 1
        return exchange_prompt(_exchange_id(self.round, self.exchange), side, self.sides[1 - seat], left)

    def apply(self, seat: int, action: object) -> list[Event]:
        if seat not in self._waiting:
            self._check_still_in(seat)
            raise IllegalAction(_("You have already chosen, and a choice is final."))
        if self.phase == "corner":
            self._corner_choices[seat] = read_corner(action, self.sides[seat])
        else:
            self._exchange_choices[seat] = read_exchange(action, self.sides[seat])
        if len(self._waiting) == 2:
            self._waiting = (1 - seat,)
            return []
        self._waiting = _SEATS
        return self._corner_phase() if self.phase == "corner" else self._play_exchange()

    def withdraw(self, seat: int, how: Withdrawal) -> list[Event]:
        self._check_still_in(seat)
        self._exchange_choices.clear()
        self._corner_choices.clear()
        return [self._end((1 - seat, _WITHDRAWALS[how]))]

    def view(self, seat: int | None) -> Json:
        position, top = POSITIONS[self.sides[0].place]
        choice = None if seat is None else self._exchange_choices.get(seat) or self._corner_choices.get(seat)
        return {
            "version": self.rulings.version,
            "rules": self.rulings.rules.value,
            "title": self.setup.title,
            "events": self.setup.events_json,
            "round": self.round,
            "rounds": self.rounds,
            "exchange": self.exchange,
            "exchanges": self.tuning.exchanges,
            "phase": self.phase,
            "position": position,
            "top": top,
            "cut_limit": self.tuning.cut_limit,
            "knockdown_limit": self.tuning.knockdown_limit,
            "opening_percent": self.tuning.opening_percent,
            "seats": [self._seat_view(self.sides[0]), self._seat_view(self.sides[1])],
            "basics": self.setup.kits[0].basics_json,
            "seat": seat,
            "hand": None if seat is None else [move.json for move in self.sides[seat].hand],
            "choice": choice and choice.as_action(),
        }

    def _seat_view(self, side: FighterState) -> Json:
        return {
            "fighter": side.kit.fighter_json,
            "corners": side.kit.corners_json,
            "gear": side.kit.gear_json,
            **_vitals(side),
            "open": side.open and str(side.open),
            "place": str(side.place),
            "effects": [
                {
                    "source": source,
                    "text": stored_lasting_text(effect),
                    "kind": str(effect.kind),
                    "amount": effect.amount,
                    "only": effect.only,
                    "lasts": str(effect.lasts),
                }
                for effect, source in side.modifiers.lasting
            ],
            "hand_size": len(side.hand),
            "ready": self.phase != "over" and side.seat not in self._waiting,
        }

    def _check_still_in(self, seat: int) -> None:
        if self._outcome:
            raise IllegalAction(_("The bout is over."))
        if seat not in _SEATS:
            raise IllegalAction(_("Only the red and blue corners take part in a bout."))

    def _play_exchange(self) -> list[Event]:
        choices = (self._exchange_choices.pop(0), self._exchange_choices.pop(1))
        exchange = Exchange(self.sides, choices, self.rulings.allowed, self._is_presented)
        exchange.play(self.round, self.exchange, self.dice)
        events = exchange.events
        if exchange.finish or self.exchange == self.tuning.exchanges:
            self.sides[0].open = self.sides[1].open = None
        events.append(self._status(self.exchange))
        if exchange.finish:
            return [*events, self._end(exchange.finish)]
        if self.exchange < self.tuning.exchanges:
            self.exchange += 1
            return events + self._hands()
        self.completed.append((self.sides[0].tally, self.sides[1].tally))
        events.append(Event("bell", {"round": self.round, "final": self.round == self.rounds}))
        if self.round == self.rounds:
            return [*events, self._end(None)]
        self.phase = "corner"
        for side in self.sides:
            side.modifiers.end_round()
            side.stand()
        return events + self._hands()

    def _corner_phase(self) -> list[Event]:
        choices = (self._corner_choices.pop(0), self._corner_choices.pop(1))
        events = self._work_corner(0, choices[0]) + self._work_corner(1, choices[1])
        cuts, stopped = [self.sides[0].cuts, self.sides[1].cuts], []
        if any(cuts):
            stopped = [seat for seat in _SEATS if cuts[seat] >= self.tuning.cut_limit]
            events.append(Event("doctor", {"round": self.round, "cuts": cuts, "stopped": stopped}))
        if stopped:
            finish = (1 - stopped[0], "tko_doctor") if len(stopped) == 1 else None
            return [*events, self._status(self.exchange), self._end(finish)]
        self.round += 1
        self.exchange = 1
        self.phase = "exchange"
        self._call_on_signatures()
        for side in self.sides:
            side.start_round()
            side.gas = max(0, side.gas - choices[side.seat].gas)
        return [*events, Event("round", {"round": self.round}), self._status(0), *self._hands()]

    def _call_on_signatures(self) -> None:
        """Put in force each signature that holds only in certain rounds, if one of those is starting."""
        for side, opponent in (self.sides, self.sides[::-1]):
            if signature := side.kit.signature:
                holds = {
                    Moment.FIRST_ROUND: self.round == 1,
                    Moment.LAST_ROUND: self.round == self.rounds,
                    Moment.BEHIND: side.condition < opponent.condition,
                }
                if holds.get(signature.moment):
                    for effect in signature.effects:
                        take_effect(effect, side.kit.fighter.id, side, opponent)

    def _work_corner(self, seat: int, choice: CornerChoice) -> list[Event]:
        side = self.sides[seat]
        condition, cuts = side.condition, side.cuts
        side.change_condition(side.recovery)
        for card in choice.corners:
            for effect in card.effects:
                take_effect(effect, card.id, side, self.sides[1 - seat])
        # The replacements are drawn first, so that a reshuffle cannot hand the same cards back.
        side.hand = choice.kept
        side.refill()
        side.discards += choice.swaps
        if not self._is_presented:
            return []
        data = {
            "seat": seat,
            "round": self.round,
            "recovered": side.condition - condition,
            "cuts_closed": cuts - side.cuts,
            "corners": [card.id for card in choice.corners],
            "swapped": len(choice.swaps),
        }
        if self.rulings.version > 1:
            data["gas"] = choice.gas
        return [Event("corner", data)]

    def _status(self, exchange: int) -> Event:
        """Return the event that says how things stand after an exchange. Exchange 0 is a round's start."""
        red, blue = self.sides
        position, top = POSITIONS[red.place]
        if self._is_presented:
            seats = [_vitals(red), _vitals(blue)]
        else:
            # This is all that the bots read.
            seats = [{"gas": red.gas, "open": red.open}, {"gas": blue.gas, "open": blue.open}]
        data = {"round": self.round, "exchange": exchange, "position": position, "top": top, "seats": seats}
        return Event("status", data)

    def _hands(self) -> list[Event]:
        """Refill both hands, and return the private events that list them."""
        self.sides[0].refill()
        self.sides[1].refill()
        if not self._is_presented:
            return []
        return [
            Event("hand", {"seat": side.seat, "cards": [move.id for move in side.hand]}, (side.seat,))
            for side in self.sides
        ]

    def _end(self, finish: tuple[int, str] | None) -> Event:
        """Close the bout with a winner and an ending, or with None go to the scorecards."""
        score = score_round if self._is_presented else bare_scores
        scorecards: tuple[RoundScore, ...] = ()
        for number, (red, blue) in enumerate(self.completed, start=1):
            scorecards += tuple(score(number, red, blue, self.tuning))
        cards = totals(scorecards)
        winner, ending = finish or decide(cards.values())
        ranking = (_SEATS,) if winner is None else ((winner,), (1 - winner,))
        self._outcome = Outcome(ranking, ending, scorecards)
        self._waiting = ()
        self.phase = "over"
        data = {
            "winner": winner,
            "ending": ending,
            "round": self.round,
            "exchange": self.exchange,
            "totals": [{"judge": judge, "red": red, "blue": blue} for judge, (red, blue) in cards.items()],
        }
        return Event("result", data)


@cache
def _exchange_id(round: int, exchange: int) -> str:
    return f"r{round}-e{exchange}"


def _fixed_modifiers(setup: ParsedSetup) -> list[Modifiers]:
    """Return each fighter's modifiers that last for the whole bout: from Gear, Events and a signature."""
    modifiers = [Modifiers(), Modifiers()]
    shared = [effect for card in setup.events for effect in card.effects]
    for seat, kit in enumerate(setup.kits):
        own = kit.signature.effects if kit.signature and kit.signature.moment is Moment.ALWAYS else ()
        for effect in (*shared, *kit.gear_effects, *own):
            modifiers[seat ^ effect.on_opponent].add_to_totals(effect)
    return modifiers


def _vitals(side: FighterState) -> dict[str, Any]:
    vitals: dict[str, Any] = {
        "condition": side.condition,
        "max_condition": side.max_condition,
        "gas": side.gas,
        "max_gas": side.max_gas,
        "speed": side.speed,
        "cuts": side.cuts,
        "knockdowns": side.knockdowns,
    }
    if side.tuning.opening_percent:
        vitals["open"] = side.open and str(side.open)
    return vitals
