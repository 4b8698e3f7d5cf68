"""Puts into words the grounds on which a judge scored a round."""

from games.interface import Json

_CORNERS = ("Red", "Blue")
_FIGURES = (
    ("landed", "attacks landed"),
    ("gas_landed", "Gas spent on them"),
    ("clean", "clean hits"),
    ("stops", "attacks stopped"),
    ("counters", "counters"),
    ("damage", "damage"),
    ("control", "control"),
    ("style", "style"),
)
_NONE = [0, 0]


def judges_reason(grounds: Json) -> str:
    """Return the sentence for a scorecard. It gives the figures of the round's winner first."""
    figures, won = grounds["figures"], grounds["winner"] or 0
    lost, corner = 1 - won, _CORNERS[won]
    match grounds["verdict"]:
        case "points":
            verdict = f"{corner}, {figures['points'][won]} points to {figures['points'][lost]}"
        case "knockdowns":
            verdict = (
                f"{corner}, on knockdowns, {figures['knockdowns'][won]} to {figures['knockdowns'][lost]}"
            )
        case "dominated":
            verdict = f"{corner} dominated"
        case "all_round":
            verdict = f"{corner}, level on points but better all round"
        case _:
            verdict = "Dead even"
    shown = [
        f"{label} {pair[won]} to {pair[lost]}"
        for name, label in _FIGURES
        if name in figures and (pair := figures[name]) != _NONE
    ]
    return f"{verdict}: {', '.join(shown) or 'nothing landed'}."
