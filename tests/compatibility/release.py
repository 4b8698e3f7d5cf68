"""The files that a release left, in a folder of `releases/`. Everyone in them is fictional."""

import gzip
import json
from pathlib import Path

RELEASES = Path(__file__).parent / "releases"
GAMES = ("trading", "fightcard", "fisto")


def save(path, value):
    path.write_bytes(gzip.compress(json.dumps(value, sort_keys=True).encode(), mtime=0))


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def lost(old, new, place=""):
    """Where `new` no longer says what `old` did. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{place}.{key}") if key in new else [f"{place}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place} was {old!r:.200} and is {new!r:.200}"
