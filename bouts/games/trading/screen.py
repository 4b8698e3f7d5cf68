"""Draws the table and the replay of the trading game, and reads the form that makes a choice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bouts.games.adapter import Screen, is_lesson
from bouts.games.scoreline import Gauge, Scoreline, SeatLine
from bouts.games.trading import scoreboard
from bouts.games.trading.bout_cards import BoutCards, cards_of
from bouts.games.trading.condition_chart import condition_chart
from bouts.games.trading.cues import cast_of, stage_context
from bouts.games.trading.exchanges import latest_data, name_of, passage_context, passage_starts
from bouts.games.trading.fragments import fragment, joined
from bouts.games.trading.habits import habit_strips, new_cells
from bouts.games.trading.hand import hand_context, in_order
from bouts.games.trading.hints import hint
from bouts.games.trading.in_force import InForce
from bouts.games.trading.lesson.script import step_at
from bouts.games.trading.roll_sources import RollSources
from bouts.presenters import CORNERS
from bouts.services.access import Viewpoint
from bouts.stage.cast import Cast
from games.interface import Event, Json
from games.trading.cards import Card
from games.trading.cards.effects import effect_from_json
from games.trading.text.card_text import card_paragraph, lasting_text
from games.trading.text.commentary import describe


class TradingScreen(Screen):
    concede_label = gettext_lazy("Throw in the towel")
    has_stage = True
    fills_the_screen = True

    def commentator(self, viewpoint: Viewpoint) -> Callable[[Event], str | None]:
        return partial(_commentary_on, viewpoint)

    def table(self, viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
        assert viewpoint.view is not None
        context = _ring_context(viewpoint, events, viewpoint.view) | _choice_context(viewpoint)
        return context | {"lasting": _lasting(viewpoint), "strips": habit_strips(viewpoint, events)}

    def catch_up(self, viewpoint: Viewpoint, unseen: Sequence[Event]) -> dict[str, Any]:
        view = viewpoint.view
        assert view is not None
        context: dict[str, Any] = {
            "updating": True,
            "corners": list(zip(CORNERS, viewpoint.seats, strict=True)),
        }
        if not unseen:
            return context if viewpoint.prompt else context | _choice_context(viewpoint)
        changed = joined(
            scoreboard.timekeeper(view),
            scoreboard.vitals(view, 0),
            scoreboard.vitals(view, 1),
            *_lasting(viewpoint),
            new_cells(viewpoint, unseen),
        )
        events = unseen if passage_starts(unseen) else viewpoint.engine_events()
        context |= stage_context(view, events, cards_of(viewpoint)) | _choice_context(viewpoint)
        return context | {"changed": changed, "passage": _passage(viewpoint, events)}

    def cast(self, viewpoint: Viewpoint) -> Cast:
        assert viewpoint.view is not None
        return cast_of(viewpoint.view, cards_of(viewpoint))

    def scoreline(self, viewpoint: Viewpoint) -> Scoreline:
        view = viewpoint.view
        assert view is not None
        labels = {"condition": _("Condition"), "gas": _("Gas")}
        seats = [
            SeatLine(fighter.name, [Gauge(label, now[of], now[f"max_{of}"]) for of, label in labels.items()])
            for fighter, now in zip(_fighters(viewpoint), view["seats"], strict=True)
        ]
        return Scoreline(_("Round %(round)d of %(rounds)d") % view, seats)

    def action(self, prompt: Json, form: QueryDict) -> object:
        if prompt["kind"] == "corner":
            return {"corners": form.getlist("corners"), "swap": form.getlist("swap")}
        return {
            "attack": form.get("attack") or None,
            "defence": form.get("defence") or None,
            "training": form.getlist("training"),
            "discard": form.getlist("discard"),
        }

    def explanation(self, viewpoint: Viewpoint, moment: str) -> dict[str, Any] | None:
        events = viewpoint.engine_events()
        starts = passage_starts(events)
        for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
            if events[start].kind == "reveal" and name_of(events[start].data) == moment:
                return _explanation(viewpoint, events[:end])
        return None

    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        return [*passage_starts(events)[1:], len(events)]

    def replay(self, viewpoint: Viewpoint, events: Sequence[Event], shown: int) -> dict[str, Any]:
        so_far = events[:shown]
        assert viewpoint.view is not None
        then = {**viewpoint.view, **latest_data(so_far, "status"), "phase": "replay"}
        context = _ring_context(viewpoint, so_far, then) | {"chart": condition_chart(events, shown)}
        if viewpoint.seat and shown < len(events):
            context["hand"] = in_order(latest_data(so_far, "hand")["cards"], cards_of(viewpoint))
        return context


def _commentary_on(viewpoint: Viewpoint, event: Event) -> str | None:
    """Return the commentary on an event, which names the fighters.

    The result names the players, so that it cannot be taken for that of a real fight. So does everything when
    both fighters have one name.
    """
    if event.kind in ("status", "hand"):
        return None
    fighters = [card.name for card in _fighters(viewpoint)]
    if event.kind == "result" or fighters[0] == fighters[1]:
        return describe(event, viewpoint.names)
    if event.kind == "opening":
        text = _("%(fighter)s, played by %(player)s")
        pairs = zip(fighters, viewpoint.names, strict=True)
        return describe(event, [text % {"fighter": fighter, "player": player} for fighter, player in pairs])
    return describe(event, fighters)


def _fighters(viewpoint: Viewpoint) -> list[Card]:
    assert viewpoint.view is not None
    return _cards_named(cards_of(viewpoint), [seat["fighter"] for seat in viewpoint.view["seats"]])


def _cards_named(cards: BoutCards, shown: Sequence[Json]) -> list[Card]:
    return [cards[card["id"]] for card in shown]


def _in_force(viewpoint: Viewpoint) -> InForce:
    assert viewpoint.view is not None
    return InForce(viewpoint.view, cards_of(viewpoint))


def _ring_context(viewpoint: Viewpoint, events: Sequence[Event], moment: Json) -> dict[str, Any]:
    """Return what the table and a replay share: the fighters at one moment, and the latest passage."""
    assert viewpoint.view is not None
    cards, in_force = cards_of(viewpoint), _in_force(viewpoint)
    sides = [
        {
            "corner": CORNERS[seat.number],
            "seat": seat,
            "fighter": cards[brought["fighter"]["id"]],
            "photo": cards.photo(brought["fighter"]["id"]),
            "support": _cards_named(cards, [*brought["corners"], *brought["gear"]]),
            "vitals": scoreboard.vitals(moment, seat.number),
            "brought": partial(in_force.brought_by, seat.number),
        }
        for seat, brought in zip(viewpoint.seats, viewpoint.view["seats"], strict=True)
    ]
    return {
        **stage_context(viewpoint.view, events, cards),
        "moment": moment,
        "timekeeper": scoreboard.timekeeper(moment),
        "sides": sides,
        "in_force": in_force,
        "passage": _passage(viewpoint, events),
    }


def _passage(viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
    """Return the last passage of these events, with its commentary. `preamble` says who went first."""
    passage = passage_context(events, cards_of(viewpoint))
    lines = [line for event in passage["events"] if (line := _commentary_on(viewpoint, event))]
    has_blows = any(showing.attack for showing in passage.get("showings", ()))
    return passage | {"preamble": lines.pop(0) if has_blows else "", "story": " ".join(lines)}


def _choice_context(viewpoint: Viewpoint) -> dict[str, Any]:
    view, prompt = viewpoint.view, viewpoint.prompt
    assert view is not None
    if view["hand"] is None or view["phase"] == "over":
        return {}
    cards = cards_of(viewpoint)
    step = step_at(view, prompt, cards) if is_lesson(viewpoint.bout.terms) else None
    context = hand_context(view, prompt, cards, _in_force(viewpoint), step.asks if step else ())
    return context | {"prompt": prompt, "coaching": step, "hint": partial(hint, view)}


def _lasting(viewpoint: Viewpoint) -> list[SafeString]:
    """Return the regions that list the passing effects on each fighter, with their sources."""
    assert viewpoint.view is not None
    name = _in_force(viewpoint).name_of
    effects = [
        tuple((name(effect["source"]), _lasting_text(effect)) for effect in seat["effects"])
        for seat in viewpoint.view["seats"]
    ]
    return [fragment("lasting", corner=CORNERS[seat], effects=effects[seat]) for seat in (0, 1)]


def _lasting_text(effect: Json) -> str:
    # A view that release 1 stored has only the English.
    return lasting_text(effect_from_json(effect)) if "lasts" in effect else str(effect["text"])


def _explanation(viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
    """Return the context that explains the exchange with which these events end."""
    cards, in_force, passage = cards_of(viewpoint), _in_force(viewpoint), _passage(viewpoint, events)
    sides = [
        {
            "showing": showing,
            "fighter": fighter,
            "cards": [(card, card_paragraph(card)) for card in showing.cards],
            "terms": showing.attack and RollSources(showing.attack, events, cards, in_force).terms(),
            "bites": showing.attack and in_force.on_attack(showing.attack),
        }
        for showing, fighter in zip(passage["showings"], _fighters(viewpoint), strict=True)
    ]
    return {"passage": passage, "sides": sides, "tuning": cards.tuning}
