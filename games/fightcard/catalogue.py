"""Reads the arts and the taunts from the data files."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from games.fightcard.cards import Art, art_from_json
from games.fightcard.engine.json_shapes import FightCardArt, FightCardMove, FightCardTaunt, MoveKind
from games.translation import pgettext

_SECTIONS: Mapping[str, MoveKind] = {
    "attacks": "attack",
    "stackables": "stackable",
    "blocks": "block",
    "dodges": "dodge",
}


@cache
def arts() -> Mapping[str, Art]:
    return {key: art_from_json(art_json(key)) for key in _read("arts")}


def art_json(key: str) -> FightCardArt:
    table = _read("arts")[key]
    return {
        "id": key,
        "name": table["name"],
        "moves": [_move(kind, line) for section, kind in _SECTIONS.items() for line in table[section]],
        "combos": [
            {"name": line["name"], "marks": line["marks"].split("-"), "bonus": line["bonus"]}
            for line in table["combos"]
        ],
    }


def style_of(key: str) -> str:
    """Return a sentence on how the art plays."""
    return pgettext("style of an art", _read("arts")[key]["style"])


def taunts() -> list[FightCardTaunt]:
    return [{"id": key, "text": text} for key, text in _read("taunts").items()]


def _move(kind: MoveKind, line: Mapping[str, Any]) -> FightCardMove:
    return {
        "id": line["name"].lower().replace(" ", "-"),
        "name": line["name"],
        "kind": kind,
        "level": line.get("level"),
        "mark": line.get("mark", ""),
        "bonus": line.get("bonus", 0),
        "picture": line["picture"],
        "count": line["count"],
    }


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("games.fightcard") / "data" / f"{name}.toml").read_text(encoding="utf-8"))
