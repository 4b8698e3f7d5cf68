"""Works out what kind of player the opponent is, from how well each kind explains their choices so far."""

from collections.abc import Iterator, Mapping, Sequence

from games.interface import Bot, Event, Json
from games.trading.bots.expert import expert
from games.trading.bots.habits import Habits
from games.trading.bots.novice import novice
from games.trading.bots.random import random_bot

_USUAL: Mapping[Bot, float] = {expert: 0.5, novice: 0.35, random_bot: 0.15}
# The chance, for each kind of player, of each clue in an exchange.
_GUARDS_THE_LIKELIEST: Mapping[Bot, float] = {expert: 0.9, novice: 0.6, random_bot: 0.4}
_WASTES_THE_ATTACK: Mapping[Bot, float] = {expert: 0.03, novice: 0.05, random_bot: 0.25}
_DISCARDS: Mapping[Bot, float] = {expert: 0.9, novice: 0.5, random_bot: 0.1}


def likely_players(view: Json, events: Sequence[Event], count: int) -> list[Bot]:
    """Return this many bots to stand in for the opponent, each kind in proportion to its likelihood."""
    beliefs = dict(_USUAL)
    for chances, seen in _clues(view, events):
        for bot in beliefs:
            beliefs[bot] *= chances[bot] if seen else 1 - chances[bot]
    total = sum(beliefs.values())
    owed = dict.fromkeys(beliefs, 0.0)
    players = []
    for _ in range(count):
        for bot, belief in beliefs.items():
            owed[bot] += belief / total
        players.append(max(owed, key=owed.__getitem__))
        owed[players[-1]] -= 1
    return players


def _clues(view: Json, events: Sequence[Event]) -> Iterator[tuple[Mapping[Bot, float], bool]]:
    """Yield each clue in the exchanges so far: its chance for each kind of player, and whether it showed."""
    them = 1 - view["seat"]
    status: Json = {}
    for index, event in enumerate(events):
        if event.kind == "status":
            status = event.data
        elif event.kind == "reveal":
            choice = event.data["choices"][them]
            threat = Habits(_as_they_saw_it(view, status), events[:index]).threat()
            covered = choice["defence"]["covers"] if choice["defence"] else ()
            yield _GUARDS_THE_LIKELIEST, max(threat, key=threat.__getitem__) in covered
            if status["position"] == "standing" and status["seats"][them]["gas"] > 1:
                yield _WASTES_THE_ATTACK, not choice["attack"] or choice["attack"]["card"] == "basic-strike"
            yield _DISCARDS, bool(choice["discarded"])


def _as_they_saw_it(view: Json, status: Json) -> Json:
    """Return as much of the opponent's view, at the time of a status event, as `Habits` reads."""
    seats = []
    for seat, (shown, then) in enumerate(zip(view["seats"], status["seats"], strict=True)):
        place = status["position"] if status["top"] is None else "top" if status["top"] == seat else "bottom"
        seats.append({**shown, "open": None, **then, "place": place})
    return {**view, "seat": 1 - view["seat"], "position": status["position"], "seats": seats}
