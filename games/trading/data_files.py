"""Reads the TOML files that hold the cards and the game's numbers.

`data/` holds the newest rules version. `data/version_N/` keeps, as version N had it, each file that the next
version changed.
"""

import tomllib
from importlib.resources import files
from typing import Any

from games.trading.versions import RULES_VERSION

_FOLDER = files("games.trading") / "data"


def read_data(name: str, version: int = RULES_VERSION) -> dict[str, Any]:
    """Return a data file's contents as they are in this rules version."""
    kept = (_FOLDER / f"version_{number}/{name}.toml" for number in range(version, RULES_VERSION))
    file = next((file for file in kept if file.is_file()), _FOLDER / f"{name}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8"))


def card_files() -> list[str]:
    names = (entry.name for entry in (_FOLDER / "cards").iterdir())
    return sorted(f"cards/{name.removesuffix('.toml')}" for name in names if name.endswith(".toml"))
