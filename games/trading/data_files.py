"""Reads the TOML files that hold the cards and the game's numbers."""

import tomllib
from importlib.resources import files
from typing import Any

_FOLDER = files("games.trading") / "data"


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def card_files() -> list[str]:
    names = (entry.name for entry in (_FOLDER / "cards").iterdir())
    return sorted(f"cards/{name.removesuffix('.toml')}" for name in names if name.endswith(".toml"))
