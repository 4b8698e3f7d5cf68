"""Runs a game of Super Fisto, behind the interface that every game offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from games.fisto.engine import views
from games.fisto.engine.actions import read_action, stuck_card
from games.fisto.engine.decisions import HURRIED, CheckedMove, Decision, first_action
from games.fisto.engine.piles import CHI
from games.fisto.engine.table import FistoTable, GameOver
from games.fisto.engine.turns import TurnAbandoned, default_turn, play_game
from games.fisto.engine.unplayable_reasons import translated_reason, why_not
from games.interface import Event, IllegalAction, Json, Outcome, Prompt, State, Withdrawal
from games.translation import gettext as _


class FistoState(State):
    """A game in progress. It keeps the rules paused where they wait for a decision, and feeds them moves."""

    def __init__(self, table: FistoTable) -> None:
        self.table = table
        self._rules = play_game(table)
        self._recorder: views.SceneRecorder | None = views.SceneRecorder()
        self._asked: list[Decision] = []
        self._owed: dict[int, Decision] = {}
        self._moves: dict[int, CheckedMove] = {}
        self._prompts = [0] * len(table.players)

    def begin(self) -> list[Event]:
        """Run the rules up to the first decision, and return the events so far."""
        return self._advance(self._rules.send, None)

    def waiting(self) -> Sequence[int]:
        return [*self._owed]

    def prompt(self, seat: int) -> Prompt | None:
        decision = self._owed.get(seat)
        if decision is None:
            return None
        question, options = decision.question, decision.options or decision.offered()
        default = default_turn(self.table, options) if question == "turn" else first_action(options[0])
        id = f"{question}-{self._prompts[seat]}"
        return Prompt(id, question, {"options": options}, default, question in HURRIED)

    def apply(self, seat: int, action: object) -> list[Event]:
        decision = self._owed.get(seat)
        if decision is None:
            raise IllegalAction(_("It is not your move."))
        options = decision.options or decision.offered()
        try:
            move = read_action(action, options)
        except IllegalAction:
            if (card := stuck_card(action, options)) is not None and (
                reason := why_not(self.table, decision, card)
            ):
                pile, deck = self.table.piles[CHI].cards, self.table.cards
                raise IllegalAction(translated_reason(reason, card, pile, deck)) from None
            raise
        if move.auto_pass is not None:
            self.table.players[seat].auto_pass = move.auto_pass
        self._moves[seat] = move
        del self._owed[seat]
        return [] if self._owed else self._advance(self._rules.send, self._moves)

    def withdraw(self, seat: int, how: Withdrawal) -> list[Event]:
        if seat not in self.table.playing:
            raise IllegalAction(_("You are already out of this game."))
        return self._advance(partial(self._carry_on_without, seat), how)

    def view(self, seat: int | None) -> Json:
        return views.view(self.table, self._asked, seat) | {
            "auto_pass": seat is not None and self.table.players[seat].auto_pass,
            "unplayable": {} if seat is None else self._unplayable(seat),
        }

    def outcome(self) -> Outcome | None:
        if self.table.playing:
            return None
        places = [player.place or 0 for player in self.table.players]
        ranking = (
            tuple(seat for seat, own in enumerate(places) if own == place) for place in sorted(set(places))
        )
        return Outcome(tuple(ranking), self.table.ending)

    def is_past_first_round(self) -> bool:
        table = self.table
        # A turn is counted as it begins.
        return all(table.players[seat].turns > (seat == table.turn.seat) for seat in table.playing)

    def omit_presentation(self) -> None:
        self._recorder = None

    def _carry_on_without(self, seat: int, how: Withdrawal) -> list[Decision]:
        self.table.leave(seat, how.value)
        if seat == self.table.turn.seat:
            return self._rules.throw(TurnAbandoned())
        self._owed.pop(seat, None)
        for decision in self._owed.values():
            decision.options = None
        return self._asked if self._owed else self._rules.send(self._moves)

    def _advance(self, resume: Callable[[Any], list[Decision]], value: object) -> list[Event]:
        table = self.table
        try:
            asked = resume(value)
        except GameOver:
            table.clear_play()
            asked = []
        if asked is not self._asked:
            self._asked, self._moves = asked, {}
            self._owed = {}
            for decision in asked:
                self._owed[decision.seat] = decision
                self._prompts[decision.seat] += 1
        if self._recorder:
            self._recorder.record_changes(table, asked)
        if not table.playing and (outcome := self.outcome()):
            table.add_event("over", ending=outcome.ending, ranking=[list(group) for group in outcome.ranking])
        events, table.events = table.events, []
        return events

    def _unplayable(self, seat: int) -> dict[str, str]:
        decision = self._owed.get(seat)
        if decision is None or self.table.is_blind(seat):
            return {}
        usable = {card for option in decision.offered() for card in option.get("card", ())}
        stuck = self.table.in_order(set(self.table.players[seat].hand) - usable)
        return {card: reason for card in stuck if (reason := why_not(self.table, decision, card))}
