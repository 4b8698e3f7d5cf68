"""Turns the trading game's stored events into cues for the stage, and casts its fighters."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.exchanges import passage_starts
from bouts.stage.cast import Actor, Cast
from bouts.stage.cues import Cue, cue_region
from bouts.stage.poses import moves
from games.interface import Event, Json
from games.trading.cards import Card, FighterCard, TechniqueCard
from games.trading.enums import TechniqueKind, Weapon, Zone
from games.trading.text.commentary import ENDINGS
from registry.card_art.looks import NO_CHOICE, Look, likeness_of
from registry.card_art.pictograms.choice import drawing_for

CardLookup = Callable[[str], Card]

_TECHNIQUES_KEPT = 1024
_ON_TOP = ("red-on-top", "blue-on-top")
# These stand in for a strike whose card shows the hold that it is thrown from.
_PLAIN_STRIKES = {
    Weapon.PUNCH: "hook",
    Weapon.KICK: "front-kick",
    Weapon.KNEE: "knee",
    Weapon.ELBOW: "elbow",
    Weapon.HEADBUTT: "headbutt",
}
# A counter's card shows its reply, so this is how it first meets the attack.
_BEFORE_A_COUNTER = {
    Zone.HEAD: "slip",
    Zone.BODY: "body-guard",
    Zone.LEGS: "check",
    Zone.GRAPPLING: "wrestling",
}
_FINISHES = {
    "ko": "count-out",
    "tko_knockdowns": "wave-off",
    "tko_doctor": "wave-off",
    "tko_towel": "towel",
    "submission": "wave-off",
    "forfeit": "walk-out",
}


def stage_context(view: Json, events: Sequence[Event], cards: BoutCards) -> dict[str, Any]:
    """Return the cues of the last passage in these events, and the cast, which only a whole page draws."""
    begins = passage_starts(events)[-1]
    kind, data = events[begins].kind, events[begins].data
    name = f"{kind}-{data.get('round')}-{data.get('exchange')}"
    cues = cue_region(name, cues_of(events[begins:], cards.frozen), start_of(events, begins))
    return {"cues": cues, "cast": partial(cast_of, view, cards)}


def cast_of(view: Json, cards: BoutCards) -> Cast:
    actors = []
    for seat in view["seats"]:
        fighter = cards[seat["fighter"]["id"]]
        assert isinstance(fighter, FighterCard)
        portrait = cards.photo(fighter.id)
        look = portrait if isinstance(portrait, Look) else NO_CHOICE
        actors.append(Actor(fighter.name, likeness_of(fighter.id, fighter.disciplines[0], look)))
    venues = (drawing_for(cards.frozen(card["id"])) for card in view["events"] if card["kind"] == "venue")
    return Cast(actors, next(venues, "ring"))


def start_of(events: Sequence[Event], begins: int) -> str | None:
    """Return the place in which the passage at this index begins, if these events go back that far."""
    if events[begins].kind != "reveal":
        return "corners"
    return next((_place(each.data) for each in reversed(events[:begins]) if each.kind == "status"), None)


def cues_of(passage: Sequence[Event], card: CardLookup) -> list[Cue]:
    """Return the cues of one passage: the introductions, an exchange or a Corner Phase, and any ending."""
    cues: list[Cue] = []
    guards: list[str | None] = []
    for event in passage:
        kind, data = event.kind, event.data
        if kind == "reveal":
            guards = [each["defence"] and _guard(card(each["defence"]["card"])) for each in data["choices"]]
            if data["first"] is None:
                cues.append({"do": "circle", "poses": guards})
        elif kind == "attack":
            cues += _attack(data, guards[1 - data["seat"]], card)
        elif kind == "status":
            if guards:
                cues.append({"do": "settle", "to": _place(data)})
        elif kind == "result":
            _finish(cues, data)
        elif plain := _PLAIN_CUES.get(kind):
            cues.append(plain(data))
    return cues


_PLAIN_CUES: dict[str, Callable[[Json], Cue]] = {
    "opening": lambda data: {"do": "walk-in"},
    "round": lambda data: {"do": "round", "number": data["round"]},
    "stand_up": lambda data: {"do": "break"},
    "bell": lambda data: {"do": "bell", "last": data["final"]},
    "corner": lambda data: {"do": "corner", "seat": data["seat"], "recovered": data["recovered"]},
    "doctor": lambda data: {
        "do": "doctor",
        "seats": data["stopped"] or [seat for seat, cuts in enumerate(data["cuts"]) if cuts],
    },
}


def _attack(data: Json, guard: str | None, card: CardLookup) -> list[Cue]:
    seat, grade = data["seat"], data["grade"]
    cues = [_blow(seat, data, "stopped" if grade == "miss" and data["guarded_by"] else grade, card)]
    if guard:
        cues[0]["guard"] = guard
    if counter := data["counter"]:
        cues.append(_blow(1 - seat, counter, "clean", card) | {"counter": True})
    last = cues[-1]
    if "down" in last:
        cues.append({"do": "count", "seat": 1 - last["seat"]})
    elif data["moved"]:
        last["to"] = _place(data["moved"])
    return cues


def _blow(seat: int, data: Json, result: str, card: CardLookup) -> Cue:
    act, pose = _move(card(data["card"]))
    cue = {"do": act, "seat": seat, "pose": pose, "zone": data["zone"], "result": result}
    if data["damage"]:
        cue["damage"] = data["damage"]
    if data["knockdown"]:
        cue["down"] = True
    if data.get("cut"):
        cue["cut"] = True
    if data.get("submission"):
        cue["tap"] = True
    return cue


def _finish(cues: list[Cue], data: Json) -> None:
    """Add a bout's ending to the cues. Nobody gets up from the blow that finished them."""
    winner, ending = data["winner"], data["ending"]
    if ending in ("ko", "tko_knockdowns", "submission"):
        while "damage" not in cues[-1] and "tap" not in cues[-1] and "down" not in cues[-1]:
            cues.pop()
        if ending != "submission":
            cues[-1]["down"] = True
    if ending in _FINISHES:
        cues.append({"do": _FINISHES[ending], "seats": [1 - winner]})
    else:
        cues.append({"do": "scorecards", "cards": [[each["red"], each["blue"]] for each in data["totals"]]})
    cues.append({"do": "verdict", "winner": winner, "text": ENDINGS[ending]})


def _place(data: Json) -> str:
    place: str = data["position"] if data["top"] is None else _ON_TOP[data["top"]]
    return place


@lru_cache(_TECHNIQUES_KEPT)
def _move(card: TechniqueCard) -> tuple[str, str]:
    """Return the act and the pose of an attack, or of a counter's reply."""
    pose = drawing_for(card)
    if card.weapon in _PLAIN_STRIKES:
        return "strike", pose if pose in moves()["strikes"] else _PLAIN_STRIKES[card.weapon]
    return "submission" if card.kind is TechniqueKind.SUBMISSION else "grapple", pose


@lru_cache(_TECHNIQUES_KEPT)
def _guard(card: TechniqueCard) -> str:
    return _BEFORE_A_COUNTER[card.covers[0]] if card.kind is TechniqueKind.COUNTER else drawing_for(card)
