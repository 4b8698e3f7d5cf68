"""Builds what each viewer can see of the table: live as a view, and afterwards redrawn from events.

Whenever play moves on, a `hand` event goes to those who may see each changed hand, and then a public
`scene` event gives the rest. Laid over one another, they make the view that each seat had.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from games.fisto.cards import BLACKOUT, NIGHTMIRROR, X_RAY, active_physics
from games.fisto.engine.decisions import Decision
from games.fisto.engine.piles import DUSTBIN, FACTORY, PHYSICS_KEYS, owner_of
from games.fisto.engine.table import FistoTable, Play
from games.interface import Event, Json

Visibility = tuple[list[int], list[int]]
"""The seats that are under Blackout, and the seats whose hands are face up."""

_AFFECT_VISIBILITY = frozenset({BLACKOUT, X_RAY, NIGHTMIRROR})


def scene(table: FistoTable, owed: Sequence[Decision], visibility: Visibility) -> dict[str, Any]:
    """Return everything public but the piles. It does not say who has yet to respond to a play."""
    turn = table.turn
    question = owed[0].question if owed else None
    sizes, places = [], []
    for player in table.players:
        sizes.append(len(player.hand))
        places.append(player.place)
    blind, exposed = visibility
    return {
        "turn": turn.number,
        "active": turn.seat if owed else None,
        "played": turn.played,
        "drawn": turn.drawn,
        "flipped": turn.flipped.copy(),
        "question": question,
        "deciding": owed[0].seat if owed and question != "respond" else None,
        "play": table.play and _play(table.play),
        "factory": len(table.stock) + len(table.piles[FACTORY].cards),
        "sizes": sizes,
        "places": places,
        "blind": blind,
        "exposed": exposed,
    }


def view(table: FistoTable, owed: Sequence[Decision], viewer: int | None) -> dict[str, Any]:
    public = scene(table, owed, _visibility(table))
    seen = {seat: _hand(table, seat) for seat in range(len(table.players)) if _can_see(public, viewer, seat)}
    piles = {key: pile.cards.copy() for key, pile in table.piles.items()}
    return _compose(public, piles, seen, viewer)


class SceneRecorder:
    """Writes the events from which a table can be redrawn."""

    def __init__(self) -> None:
        self._piles: dict[str, list[str]] = {}
        self._visibility: Visibility = ([], [])
        self._playing = 0

    def record_changes(self, table: FistoTable, owed: Sequence[Decision]) -> None:
        """Add the `hand` and `scene` events for whatever has changed since the last call."""
        piles = self._changed_piles(table)
        if len(table.playing) != self._playing or not PHYSICS_KEYS.isdisjoint(piles):
            self._playing = len(table.playing)
            if (visibility := _visibility(table)) != self._visibility:
                self._visibility = visibility
                table.changed_hands.update(range(len(table.players)))
        blind, exposed = self._visibility
        for seat in sorted(table.changed_hands):
            if seat not in blind:
                table.events.append(Event("hand", _hand(table, seat), None if seat in exposed else (seat,)))
            elif seat in exposed:
                others = tuple(other for other in range(len(table.players)) if other != seat)
                table.events.append(Event("hand", _hand(table, seat), others))
        table.changed_hands.clear()
        public = scene(table, owed, self._visibility)
        public["piles"] = piles
        table.events.append(Event("scene", public))

    def _changed_piles(self, table: FistoTable) -> dict[str, Json | None]:
        changes: dict[str, Json | None] = {}
        told = self._piles
        for key, pile in table.piles.items():
            if key not in told or told[key] != pile.cards:
                before, cards = told.get(key), pile.cards
                kept = len(before) if before and cards[: len(before)] == before else 0
                changes[key] = {"keep": kept, "add": cards[kept:]}
                told[key] = cards.copy()
        if len(told) == len(table.piles):
            return changes
        gone = sorted(told.keys() - table.piles.keys())
        for key in gone:
            del told[key]
        return dict.fromkeys(gone) | changes


def redraw(events: Iterable[Event], viewer: int | None) -> dict[str, Any]:
    """Return the view as of the last scene, given the events that this viewer may see."""
    public: Json = {}
    piles: dict[str, list[str]] = {}
    hands: dict[int, Json] = {}
    for event in events:
        if event.kind == "hand":
            hands[event.data["seat"]] = event.data
        elif event.kind == "scene":
            public = event.data
            for key, change in public["piles"].items():
                if change is None:
                    del piles[key]
                else:
                    piles[key] = piles.get(key, [])[: change["keep"]] + change["add"]
    seen = {seat: hand for seat, hand in hands.items() if _can_see(public, viewer, seat)}
    return _compose(public, piles, seen, viewer)


def _compose(public: Json, piles: Json, seen: dict[int, Json], viewer: int | None) -> dict[str, Any]:
    return {
        **public,
        "seat": viewer,
        "piles": piles,
        "hands": [seen[seat]["cards"] if seat in seen else None for seat in range(len(public["sizes"]))],
        "locked": next((seat for seat, hand in seen.items() if hand["locked"]), None),
    }


def _visibility(table: FistoTable) -> Visibility:
    blind: list[int] = []
    exposed: list[int] = []
    for key, pile in table.piles.items():
        if pile.cards and pile.cards[-1] in _AFFECT_VISIBILITY and key != DUSTBIN:
            owner, active = owner_of(key), active_physics(pile.cards)
            seats = table.playing if owner is None else (owner,)
            if BLACKOUT in active:
                blind = sorted({*blind, *seats})
            if X_RAY in active:
                exposed = sorted({*exposed, *seats})
    return blind, exposed


def _can_see(public: Json, viewer: int | None, seat: int) -> bool:
    if seat in public["blind"]:
        # Spectators do not see a blind player's hand, or its owner could look by signing out.
        return seat in public["exposed"] and viewer not in (None, seat)
    return viewer == seat or seat in public["exposed"]


def _hand(table: FistoTable, seat: int) -> Json:
    player = table.players[seat]
    return {"seat": seat, "cards": table.in_order(player.hand), "locked": player.holds_locked_snoop}


def _play(play: Play) -> Json:
    return {
        "seat": play.seat,
        "card": play.card,
        "pile": play.pile,
        "chi": play.chi,
        "mode": play.mode,
        "target": play.target,
        "second": play.second,
        "victim": play.victim,
        "counters": [{"seat": seat, "card": card} for seat, card in play.counters],
    }
