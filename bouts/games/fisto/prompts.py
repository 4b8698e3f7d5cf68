"""Puts a Super Fisto prompt into words. `static/js/fisto.js` walks the player through its options."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.fisto.board import Board
from bouts.games.fisto.card_faces import CardFace
from games.fisto.cards import MELLOW, penalty
from games.fisto.engine.piles import CHI, physics_affecting, pile_name
from games.fisto.engine.unplayable_reasons import translated_reason
from games.fisto.text.commentary import card_count_text, with_aim
from games.interface import Json
from games.text import as_sentence
from games.translation import Translated

_HINTS = Translated(
    {
        "turn": gettext_noop(
            "Be first to empty your hand. Tap a lit card, then the pile it goes on. Tap any card to read it."
        ),
        "respond": gettext_noop(
            "Anyone may answer a Thrack with a Fisto. The highest Fisto wins, and the loser draws."
        ),
        "battle": gettext_noop("Go higher, or give up and draw as many cards as the highest Fisto’s level."),
        "outcome": gettext_noop(
            "Smash cancels the Thrack, Reverse makes it yours, and Transfer puts it in somebody’s hand."
        ),
    }
)


@dataclass(frozen=True)
class PromptDisplay:
    """What the page shows of the decision that its viewer owes."""

    board: Board
    prompt: Json

    @property
    def options(self) -> Sequence[Json]:
        options: Sequence[Json] = self.prompt["choices"]["options"]
        return options

    @property
    def deeds(self) -> set[str]:
        """The kinds of action on offer, such as "play" and "draw"."""
        return {option["do"] for option in self.options}

    @property
    def hint(self) -> str:
        return _HINTS.get(self.prompt["kind"], "")

    @property
    def may_draw_afterwards(self) -> bool:
        return "draw" in self.deeds and self.prompt["kind"] == "turn" and not self.board.view["played"]

    @property
    def extra_card(self) -> list[CardFace]:
        """Lando's extra card, which a blind player can see while they choose where it goes."""
        return [self.board.faces[self.options[0]["card"][0]]] if self.prompt["kind"] == "place" else []

    @property
    def question(self) -> str:
        kind, play = self.prompt["kind"], self.board.view["play"]
        if kind == "turn":
            return self._on_a_turn()
        if kind == "respond":
            ask = _("Counter it?") if self.deeds != {"pass"} else _("You have no Fisto to stop it.")
            return f"{describe_open_play(self.board)} {ask}"
        if kind == "battle":
            return self._in_a_battle(play["counters"][-1])
        if kind == "outcome":
            return _("You won the battle. What becomes of %(card)s?") % {
                "card": self.board.faces[play["card"]].card.shown_name
            }
        if kind == "discard":
            return _("Discard a card.")
        if "flip" in self.deeds:
            return (
                _("Play it, or turn over another to go with it.")
                if len(self.deeds) > 1
                else _("Turn over another.")
            )
        return _("Play the card that you turned over.") if kind == "flipped" else _("Play your extra card.")

    @property
    def script(self) -> str:
        """The JSON from which the page's script offers the options."""
        board, play = self.board, self.board.view["play"]
        return json.dumps(
            {
                "kind": self.prompt["kind"],
                "options": self.options,
                "seat": board.view["seat"],
                "names": board.names,
                "cards": {id: face.card.shown_name for id, face in board.faces.items()},
                "piles": {pile.key: pile.name for pile in board.heaps},
                "tops": {pile.key: pile.top.card.id for pile in board.heaps if pile.top},
                "unplayable": {
                    card: translated_reason(reason, card, board.view["piles"][CHI], board.cards)
                    for card, reason in board.view["unplayable"].items()
                },
                "costs": self._costs(),
                "shown": play and play["second"],
                "owesDraw": not (board.view["played"] or board.view["drawn"]),
            }
        )

    def _costs(self) -> dict[str, int]:
        """Return how many cards each play that carries a penalty would draw, by card and pile."""
        board, view = self.board, self.board.view
        mellow = MELLOW in physics_affecting(view["seat"], view["piles"])
        return {
            f"{card} {key}": cost
            for option in self.options
            if option["do"] == "play"
            for card, key in product(option["card"], option["pile"])
            if (cost := penalty(board.cards[card], view["piles"][key], board.cards, mellow=mellow))
        }

    def _on_a_turn(self) -> str:
        view = self.board.view
        if view["played"]:
            return _("Draw a card, or end your turn.")
        if "flip" in self.deeds:
            return _("Blackout! Pick a card blind.")
        if self.deeds - {"draw", "end"}:
            return (
                _("Your turn: play a card.") if view["piles"][CHI] else _("Start the Chi-Pile with a Chibi.")
            )
        if view["drawn"]:
            return _("Still nothing to play, so your turn is over.")
        return (
            _("Nothing to play: draw a card.")
            if view["factory"]
            else _("Nothing to play, and nothing to draw.")
        )

    def _in_a_battle(self, last: Json) -> str:
        fisto = self.board.faces[last["card"]].card
        text = _("%(seat)s plays %(card)s. Beat it, or give up and discard a card.")
        if fisto.level > 0:
            text = _("%(seat)s plays %(card)s. Beat it, or give up and draw %(cards)s.")
        return text % {
            "seat": self.board.names[last["seat"]],
            "card": fisto.shown_name,
            "cards": card_count_text(fisto.level),
        }


def describe_open_play(board: Board) -> str:
    """Return a sentence about the cast or attack that is now open to a counter."""
    play = board.view["play"]
    player, card = board.names[play["seat"]], board.faces[play["card"]].card.shown_name
    if play["victim"]:
        victim = board.faces[play["victim"]].card.shown_name
        return _("%(seat)s attacks %(victim)s on %(pile)s with %(card)s.") % {
            "seat": player,
            "victim": victim,
            "pile": pile_name(play["pile"], board.names),
            "card": card,
        }
    cast = _("%(seat)s casts %(card)s") % {"seat": player, "card": card}
    return as_sentence(with_aim(cast, play, board.names))


def status_line(board: Board) -> str:
    """Return what to tell a viewer who has nothing to decide."""
    view = board.view
    if view["question"] is None:
        return _("The game is over.")
    if board.own and board.own.place:
        return _("You finished %(place)s. The others are playing on for the places.") % {
            "place": board.own.place
        }
    if view["question"] == "respond":
        return " ".join([describe_open_play(board), _("Will anybody counter?")])
    if view["deciding"] == view["seat"]:
        return _("Playing your move…")
    return _("Waiting for %(name)s.") % {"name": board.names[view["deciding"]]}
