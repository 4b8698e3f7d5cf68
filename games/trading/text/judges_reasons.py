"""Puts into words the grounds on which a judge scored a round."""

from games.interface import Json

_CORNERS = ("Red", "Blue")
_VERDICTS = {
    "even": "Dead even",
    "knockdowns": "{corner}, on knockdowns, {knockdowns[0]} to {knockdowns[1]}",
    "dominated": "{corner} dominated",
    "all_round": "{corner}, level on points but better all round",
    "points": "{corner}, {points[0]} points to {points[1]}",
}
_FIGURES = {
    "landed": "attacks landed",
    "gas_landed": "Gas spent on them",
    "clean": "clean hits",
    "stops": "attacks stopped",
    "counters": "counters",
    "damage": "damage",
    "control": "control",
    "style": "style",
}


def judges_reason(grounds: Json) -> str:
    """Return the sentence for a scorecard. It gives the figures of the round's winner first."""
    seat = grounds["winner"] or 0
    figures = {name: pair[::-1] if seat else pair for name, pair in grounds["figures"].items()}
    verdict = _VERDICTS[grounds["verdict"]].format(corner=_CORNERS[seat], **figures)
    shown = [
        f"{label} {pair[0]} to {pair[1]}"
        for name, label in _FIGURES.items()
        if any(pair := figures.get(name, ()))
    ]
    return f"{verdict}: {', '.join(shown) or 'nothing landed'}."
