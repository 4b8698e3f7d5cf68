"""Draws the table and the replay of the trading game, and reads the form that makes a choice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from bouts.games.adapter import Screen
from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.condition_chart import condition_chart
from bouts.games.trading.cues import stage_context
from bouts.games.trading.exchanges import CORNERS, latest_data, passage_context, passage_starts
from bouts.games.trading.hand import hand_context, in_order
from bouts.games.trading.in_force import InForce
from bouts.presenters import commentary
from bouts.services.access import Viewpoint
from games.interface import Event, Json
from games.trading.cards import Card

_HINTS = (
    "Pick an attack and a defence in secret, and lock in. To win, empty their Condition or outscore them.",
    "Gas lasts the whole round, and refills only at the bell. The basic strike and guards are free.",
    "Under each attack is what it does in your hands: your Power changes the damage printed on the card.",
    "A defence works only on the zones that it covers. Where has your opponent been aiming?",
    "Body shots drain Gas, leg shots slow, and head shots cut and knock down most easily.",
    "The faster fighter goes first, and a clean hit makes the reply less accurate.",
    "A counter hits back when an attack that it covers misses.",
    "Three judges score each round: one for damage, one for aggression, one for technique and control.",
)


class TradingScreen(Screen):
    concede_label = "Throw in the towel"

    def table(self, viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
        view, cards = viewpoint.view, _cards(viewpoint)
        assert view is not None
        context = _ring_context(viewpoint, events, cards, view)
        if view["hand"] is not None and view["phase"] != "over":
            context |= hand_context(view, viewpoint.prompt, cards) | {"hint": _hint(view)}
        return context

    def catch_up(self, viewpoint: Viewpoint, unseen: Sequence[Event]) -> dict[str, Any]:
        if unseen:
            return self.table(viewpoint, unseen if passage_starts(unseen) else viewpoint.engine_events())
        context: dict[str, Any] = {"corners": list(zip(CORNERS, viewpoint.seats, strict=True))}
        if viewpoint.seat and viewpoint.view and not viewpoint.prompt:
            context |= hand_context(viewpoint.view, None, _cards(viewpoint))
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

    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        return [*passage_starts(events)[1:], len(events)]

    def replay(self, viewpoint: Viewpoint, events: Sequence[Event], shown: int) -> dict[str, Any]:
        so_far, cards = events[:shown], _cards(viewpoint)
        assert viewpoint.view is not None
        then = {**viewpoint.view, **latest_data(so_far, "status"), "phase": "replay"}
        context = _ring_context(viewpoint, so_far, cards, then) | {"chart": condition_chart(events, shown)}
        if viewpoint.seat and shown < len(events):
            context["hand"] = in_order(latest_data(so_far, "hand")["cards"], cards)
        return context


def _cards(viewpoint: Viewpoint) -> BoutCards:
    return BoutCards(viewpoint.bout)


def _cards_named(cards: BoutCards, shown: Sequence[Json]) -> list[Card]:
    """Look up the cards that a view names. The template calls this, so an update is spared the work."""
    return [cards[card["id"]] for card in shown]


def _ring_context(
    viewpoint: Viewpoint, events: Sequence[Event], cards: BoutCards, moment: Json
) -> dict[str, Any]:
    """Return what the table and a replay share: the fighters at one moment, and the latest passage."""
    assert viewpoint.view is not None
    in_force = InForce(viewpoint.view, cards)
    sides = [
        {
            "corner": CORNERS[seat.number],
            "seat": seat,
            "fighter": cards[brought["fighter"]["id"]],
            "photo": cards.photo(brought["fighter"]["id"]),
            "support": partial(_cards_named, cards, [*brought["corners"], *brought["gear"]]),
            "now": now,
            "brought": partial(in_force.brought_by, seat.number),
            "lasting": partial(_lasting, now, in_force),
            "on_top": moment["top"] == seat.number,
        }
        for seat, brought, now in zip(viewpoint.seats, viewpoint.view["seats"], moment["seats"], strict=True)
    ]
    passage = passage_context(events, cards, in_force)
    return {
        **stage_context(viewpoint.view, events, cards),
        "moment": moment,
        "exchanges": range(1, moment["exchanges"] + 1),
        "sides": sides,
        "in_force": in_force,
        "event_cards": partial(_cards_named, cards, viewpoint.view["events"]),
        "passage": passage | {"lines": commentary(viewpoint.bout, passage["events"], viewpoint.names)},
    }


def _lasting(now: Json, in_force: InForce) -> list[tuple[str, str]]:
    """Return the source and text of each passing effect on a fighter."""
    return [(in_force.source_of(effect), effect["text"]) for effect in now["effects"]]


def _hint(view: Json) -> str:
    """Return the advice that a player's corner gives during their first bout."""
    if view["phase"] == "corner":
        if view.get("version", 1) == 1:
            return (
                "Between rounds you recover. Corner cards are free to use, and you may swap unwanted cards."
            )
        return _(
            "Between rounds you recover, and may swap cards. A Corner card costs Gas in the next round, so "
            "use it only if it suits your hand, or you are hurt."
        )
    if view["round"] == 1 and (about_openings := _opening_hint(view)):
        return about_openings
    if view["position"] != "standing":
        return "You are tied up, so only cards made for this position work. Each round starts standing again."
    if view["exchange"] == view["exchanges"] and view["round"] > 1:
        return "Last exchange of the round: Gas that you keep now is wasted."
    exchanges_played = (view["round"] - 1) * view["exchanges"] + view["exchange"] - 1
    return _HINTS[min(exchanges_played, len(_HINTS) - 1)]


def _opening_hint(view: Json) -> str:
    mine, theirs = (view["seats"][seat].get("open") for seat in (view["seat"], 1 - view["seat"]))
    facts = {"mine": mine, "theirs": theirs, "percent": view.get("opening_percent")}
    if mine and theirs:
        text = _(
            "Heavy strikes have left your %(mine)s and their %(theirs)s open, for %(percent)s%% more damage. "
            "Guard yours. Go for theirs, unless you think that they will guard it."
        )
    elif mine:
        text = _("Your heavy strike left your %(mine)s open, for %(percent)s%% more damage. Guard it.")
    elif theirs:
        text = _(
            "Their heavy strike left their %(theirs)s open, for %(percent)s%% more damage. Go for it, "
            "unless you think that they will guard it."
        )
    else:
        return ""
    return text % facts
