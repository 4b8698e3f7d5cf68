"""The files that a release left, in a folder of `releases/`. Everyone in them is fictional."""

import gzip
import json
import os
import re
from pathlib import Path

RELEASES = Path(__file__).parent / "releases"
# The folder, outside the checkout, of a recording that is being tried out before a release.
TRIAL = Path(trial) if (trial := os.environ.get("TRIAL_RELEASE")) else None
# What a release offered but its own folder, which never changes, left out. The release's own code made these.
ADDITIONS = Path(__file__).parent / "additions"
# Sentences that the site words when it shows them. They may be reworded, but must still be there.
WORDING = re.compile(
    r"^belts/.*\.name$"
    r"|^bouts/.*(\.text|\.scorecards\[\d+\]\.reason)$"
    r"|^cards/.*\.(rule|why|changes\[\d+\])$"
    r"|^decks/.*\.message$"
    r"|^imports/.*\.report\.format$"
    r"|^profiles/.*\.next_tier\.ways\[\d+\]$"
    r"|^tournaments/.*\.(summary|title)$"
)
# A forecast of the next card follows the rules that would issue it. Its points may move, but not their total.
FORECAST = re.compile(r"^profiles/.*\.if_all_verified\.stats$")
# These stand where a name would, while a seat or a side has nobody.
PLACEHOLDER = re.compile(r"Open seat$|(Winner|Loser) of ")
GAMES = ("trading", "fightcard", "fisto")


def lines(release, name):
    """Return the lines of a release's file, together with those of its addition."""
    files = [file for folder in (release, ADDITIONS / release.name) if (file := folder / name).exists()]
    assert files, name
    return {line for file in files for line in file.read_text().splitlines()}


def recorded(release, name):
    """Return the JSON that a release, or failing that its addition, has under this name."""
    folder = release if (release / name).exists() else ADDITIONS / release.name
    return json.loads((folder / name).read_text())


def save(path, value):
    path.write_bytes(gzip.compress(json.dumps(value, sort_keys=True).encode(), mtime=0))


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def lost(old, new, place=""):
    """Yield each place where `new` no longer says what `old` did. It may say more, or in other words."""
    if FORECAST.search(place) and old and new:
        if old.keys() != new.keys() or sum(old.values()) != sum(new.values()):
            yield f"{place} was {old!r} and is {new!r}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{place}.{key}") if key in new else [f"{place}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{place}[{index}]")
    elif old != new and not _is_reworded(old, new, place):
        yield f"{place} was {old!r:.200} and is {new!r:.200}"


def _is_reworded(old, new, place):
    both_are_text = isinstance(old, str) and isinstance(new, str) and old and new
    return both_are_text and (WORDING.search(place) or PLACEHOLDER.match(old))
