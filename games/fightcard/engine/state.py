"""Runs a game of Fight Card! Its events, listed in the manual, hold all that a replay needs."""

from collections.abc import Sequence

from games.fightcard.cards import Move
from games.fightcard.engine.actions import read_action
from games.fightcard.engine.json_shapes import FightCardView
from games.fightcard.engine.knockouts import Health, knockout_rule
from games.fightcard.engine.player_state import PlayerState
from games.fightcard.engine.scoring import SLOTS, CardResult, RowScore, card_results, score, stops
from games.interface import Event, IllegalAction, Json, Outcome, Prompt, State, Withdrawal
from games.translation import gettext as _

SEATS = (0, 1)


class FightCardState(State):
    """A game of Fight Card! in progress."""

    def __init__(self, setup: Json, seed: str) -> None:
        self._setup = setup
        self._knockouts = knockout_rule(setup["version"])
        self._taunts = {taunt["id"]: taunt["text"] for taunt in setup["taunts"]}
        self._outcome: Outcome | None = None
        self.sides = [PlayerState(seat, setup["arts"][seat], setup["health"], seed) for seat in SEATS]
        self.turn = 0
        self._waiting: Sequence[int] = SEATS

    def opening(self) -> list[Event]:
        """Deal the first hands, and return the events with which the game starts."""
        terms = {key: self._setup[key] for key in ("health", "turn_limit", "arts")}
        if self._setup["version"] > 1:
            terms["version"] = self._setup["version"]
        return [Event("start", terms), *self._begin_turn()]

    def waiting(self) -> Sequence[int]:
        return self._waiting

    def prompt(self, seat: int) -> Prompt | None:
        if seat not in self._waiting:
            return None
        hand = self.sides[seat].hand
        choices = {"cards": list(hand), "taunts": self._setup["taunts"]}
        return Prompt(f"turn-{self.turn}", "row", choices, {"cards": hand[:SLOTS]})

    def apply(self, seat: int, action: object) -> list[Event]:
        if seat not in self._waiting:
            raise IllegalAction(
                _("The fight is over.") if self._outcome else _("You have no cards to play now.")
            )
        side = self.sides[seat]
        side.lay(*read_action(action, side, self._taunts))
        if len(self._waiting) == len(SEATS):
            self._waiting = (1 - seat,)
            return []
        self._waiting = SEATS
        return self._reveal() + (self._verdict() or self._begin_turn())

    def withdraw(self, seat: int, how: Withdrawal) -> list[Event]:
        if self._outcome:
            raise IllegalAction(_("The fight is over."))
        return self._end("concession" if how == Withdrawal.CONCEDE else "forfeit", 1 - seat)

    def view(self, seat: int | None) -> FightCardView:
        return {
            "rules_version": self._setup["version"],
            "seat": seat,
            "turn": self.turn,
            "turn_limit": self._setup["turn_limit"],
            "full_health": self._setup["health"],
            "sides": [side.public_view() for side in self.sides],
            "hand": [] if seat is None else list(self.sides[seat].hand),
            "row": [] if seat is None else list(self.sides[seat].row),
        }

    def outcome(self) -> Outcome | None:
        return self._outcome

    def is_past_first_round(self) -> bool:
        return self.turn > 1

    def _begin_turn(self) -> list[Event]:
        self.turn += 1
        shuffles = [Event("shuffle", {"seat": side.seat}) for side in self.sides if side.draw()]
        piles = [len(side.pile) for side in self.sides]
        return [
            Event("turn", {"turn": self.turn, "health": self._health(), "piles": piles}),
            *shuffles,
            *(Event("hand", {"seat": s.seat, "cards": list(s.hand)}, (s.seat,)) for s in self.sides),
        ]

    def _reveal(self) -> list[Event]:
        events = [Event("taunt", {"seat": s.seat, "text": s.taunt}) for s in self.sides if s.taunt]
        red, blue = self.sides
        rows = [red.art.by_id[card] for card in red.row], [blue.art.by_id[card] for card in blue.row]
        fates = card_results(rows[0], rows[1]), card_results(rows[1], rows[0])
        scores = [
            score(rows[seat], list(map(stops, rows[1 - seat], rows[seat])), self.sides[seat].art.combos)
            for seat in SEATS
        ]
        before: Health = red.health, blue.health
        (red.health, blue.health), in_time = self._knockouts.land(before, scores[0].blows, scores[1].blows)
        for slot in range(SLOTS):
            plays = [
                _play(rows[seat][slot], fates[seat][slot], scores[seat].hits[slot], is_late=slot >= in_time)
                for seat in SEATS
            ]
            events.append(Event("slot", {"slot": slot, "plays": plays}))
        for side in self.sides:
            events += _bonus_events(side.seat, scores[side.seat], in_time)
            side.clear_row()
        dealt = [before[1] - blue.health, before[0] - red.health]
        return [*events, Event("damage", {"turn": self.turn, "dealt": dealt, "health": self._health()})]

    def _verdict(self) -> list[Event]:
        """End the game if this turn decided it, and return the events that say so."""
        red, blue = self._health()
        healthier = 0 if red > blue else 1
        out = self._knockouts.is_out(red, blue), self._knockouts.is_out(blue, red)
        if all(out):
            return self._end("double_knockout", None)
        if any(out):
            return self._end("knockout", healthier)
        if self.turn < self._setup["turn_limit"]:
            return []
        return self._end("level_at_limit", None) if red == blue else self._end("decision", healthier)

    def _end(self, ending: str, winner: int | None) -> list[Event]:
        self._outcome = Outcome((SEATS,) if winner is None else ((winner,), (1 - winner,)), ending)
        self._waiting = ()
        return [Event("end", {"ending": ending, "winner": winner, "turn": self.turn})]

    def _health(self) -> list[int]:
        return [self.sides[0].health, self.sides[1].health]


def _play(move: Move, result: CardResult, damage: int, *, is_late: bool) -> Json:
    """Return what a `slot` event says of a card. An attack after the knockout does nothing."""
    if is_late and damage:
        return {"card": move.id, "name": move.name, "result": "late", "damage": 0}
    return {"card": move.id, "name": move.name, "result": result, "damage": damage}


def _bonus_events(seat: int, own: RowScore, slots_in_time: int) -> list[Event]:
    if own.spoilt:
        return [Event("spoilt", {"seat": seat, "lost": sum(own.hits)})]
    if (combo := own.combo) and own.combo_slot + len(combo.marks) <= slots_in_time:
        data = {"name": combo.name, "marks": list(combo.marks), "bonus": combo.bonus, "slot": own.combo_slot}
        return [Event("combo", {"seat": seat, **data})]
    return []
