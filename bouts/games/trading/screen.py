from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import QueryDict

from bouts.games.adapter import Screen
from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.condition_chart import condition_chart
from bouts.games.trading.exchanges import CORNERS, latest, passage_context, starts
from bouts.games.trading.hand import hand_context, in_order
from bouts.games.trading.hints import hint
from bouts.presenters import commentary
from bouts.services.access import Sight
from games.interface import Event, Json
from games.trading.cards import Card


class TradingScreen(Screen):
    concede_label = "Throw in the towel"

    def table(self, sight: Sight, events: Sequence[Event]) -> dict[str, Any]:
        view, cards = sight.view, _cards(sight)
        assert view is not None
        context = _ring(sight, events, cards, view)
        if view["hand"] is not None and view["phase"] != "over":
            context |= hand_context(view, sight.prompt, cards) | {"hint": hint(view)}
        return context

    def catch_up(self, sight: Sight, unseen: Sequence[Event]) -> dict[str, Any]:
        if unseen:
            return self.table(sight, unseen if starts(unseen) else sight.story())
        context: dict[str, Any] = {"corners": list(zip(CORNERS, sight.seats, strict=True))}
        if sight.seat and sight.view and not sight.prompt:
            context |= hand_context(sight.view, None, _cards(sight))
        return context

    def action(self, prompt: Json, form: QueryDict) -> object:
        if prompt["kind"] == "corner":
            return {"corners": form.getlist("corners"), "swap": form.getlist("swap")}
        return {
            "attack": form.get("attack") or None,
            "defence": form.get("defence") or None,
            "training": form.getlist("training"),
            "discard": form.getlist("discard"),
        }

    def moments(self, events: Sequence[Event]) -> list[int]:
        return [*starts(events)[1:], len(events)]

    def replay(self, sight: Sight, events: Sequence[Event], shown: int) -> dict[str, Any]:
        so_far, cards = events[:shown], _cards(sight)
        assert sight.view is not None
        then = {**sight.view, **latest(so_far, "status"), "phase": "replay"}
        context = _ring(sight, so_far, cards, then) | {"chart": condition_chart(events, shown)}
        if sight.seat and shown < len(events):
            context["hand"] = in_order(latest(so_far, "hand")["cards"], cards)
        return context


def _cards(sight: Sight) -> BoutCards:
    return BoutCards(sight.bout)


def _cards_named(cards: BoutCards, shown: Sequence[Json]) -> list[Card]:
    """Left for a template to call, since a poll does not draw these again."""
    return [cards[card["id"]] for card in shown]


def _ring(sight: Sight, events: Sequence[Event], cards: BoutCards, moment: Json) -> dict[str, Any]:
    """What the table and a replay both show: the fighters at one moment, and the passage that led there."""
    assert sight.view is not None
    sides = [
        {
            "corner": CORNERS[seat.number],
            "seat": seat,
            "fighter": cards[brought["fighter"]["id"]],
            "photo": cards.photo(brought["fighter"]["id"]),
            "support": partial(_cards_named, cards, [*brought["corners"], *brought["gear"]]),
            "now": now,
            "on_top": moment["top"] == seat.number,
        }
        for seat, brought, now in zip(sight.seats, sight.view["seats"], moment["seats"], strict=True)
    ]
    passage = passage_context(events, cards)
    return {
        "moment": moment,
        "exchanges": range(1, moment["exchanges"] + 1),
        "sides": sides,
        "event_cards": partial(_cards_named, cards, sight.view["events"]),
        "passage": passage | {"lines": commentary(sight.bout, passage["events"], sight.names)},
    }
