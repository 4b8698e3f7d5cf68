"""Says what happened in a game of Fight Card!, and why, from its events alone."""

from collections.abc import Callable, Mapping, Sequence

from games.interface import Event, Json

ENDINGS: Mapping[str, str] = {
    "knockout": "Knockout",
    "double_knockout": "Double knockout",
    "decision": "Decision at the turn limit",
    "level_at_limit": "Draw at the turn limit",
    "concession": "Concession",
    "forfeit": "Forfeit",
}

_VERDICTS = {
    "knockout": "{loser} is out of health. {winner} wins by knockout on turn {turn}!",
    "double_knockout": "Both go down together on turn {turn}: a double knockout. Fight again!",
    "decision": "{turn} turns are up, and {winner} wins with more health left.",
    "level_at_limit": "{turn} turns are up with health level. It is a draw.",
    "concession": "{loser} concedes, and {winner} wins.",
    "forfeit": "{loser} forfeits, and {winner} wins.",
}
# A defence that held is told as part of the attack that it stopped.
_PLAYS = {
    "landed": "{who}'s {name} lands for {damage}.",
    "blocked": "{other} blocks {who}'s {name} with {facing}.",
    "dodged": "{other} dodges {who}'s {name} with {facing}.",
    "late": "{who}'s {name} comes too late.",
    "stacked": "{who} stacks {name}.",
    "wasted": "{who}'s {name} is wasted, with no attack straight after it.",
    "idle": "{who}'s {name} has no attack to stop.",
    "wrong_level": "{who}'s {name} is at the wrong level.",
}


def describe(event: Event, names: Sequence[str]) -> str | None:
    line = _LINES.get(event.kind)
    return line(event.data, names) if line else None


def _start(data: Json, names: Sequence[str]) -> str:
    red, blue = (f"{name} ({art['name']})" for name, art in zip(names, data["arts"], strict=True))
    return f"{red} meets {blue}, with {data['health']} health each."


def _slot(data: Json, names: Sequence[str]) -> str:
    plays = data["plays"]
    if all(play["result"] == "idle" for play in plays):
        return f"Card {data['slot'] + 1}: Both defend, and nothing is thrown."
    sentences = []
    for seat in sorted(range(2), key=lambda seat: plays[seat]["result"] == "idle"):
        play, facing = plays[seat], plays[1 - seat]
        is_beaten = play["result"] == "idle" and facing["result"] in ("landed", "late")
        result = "wrong_level" if is_beaten else play["result"]
        if result in _PLAYS:
            words = {"who": names[seat], "other": names[1 - seat], "facing": facing["name"]}
            sentences.append(_PLAYS[result].format(**words, **play))
    return f"Card {data['slot'] + 1}: {' '.join(sentences)}"


def _combo(data: Json, names: Sequence[str]) -> str:
    marks = "-".join(data["marks"])
    return f"Combo! {names[data['seat']]} lands {data['name']} ({marks}) for {data['bonus']} more."


def _spoilt(data: Json, names: Sequence[str]) -> str:
    return f"{names[data['seat']]}'s stacked attack failed, so they do no damage this turn."


def _damage(data: Json, names: Sequence[str]) -> str:
    # When neither has any health left, whether it is below zero may decide the fight.
    close = max(data["health"]) <= 0
    return " ".join(
        f"{name} takes {taken or 'no damage'} and {_health_left(health, is_close=close)}."
        for name, taken, health in zip(names, reversed(data["dealt"]), data["health"], strict=True)
    )


def _health_left(health: int, *, is_close: bool) -> str:
    if is_close:
        return f"is {-health} below zero" if health else "is on exactly zero"
    return f"has {max(health, 0)} left"


def _turn(data: Json, names: Sequence[str]) -> str:
    return f"Turn {data['turn']}." + (
        "" if any(data["health"]) else " Both are on zero: the next blow decides."
    )


def _end(data: Json, names: Sequence[str]) -> str:
    winner = data["winner"] or 0
    return _VERDICTS[data["ending"]].format(winner=names[winner], loser=names[1 - winner], turn=data["turn"])


_LINES: Mapping[str, Callable[[Json, Sequence[str]], str]] = {
    "start": _start,
    "turn": _turn,
    "shuffle": lambda data, names: f"{names[data['seat']]} shuffles their discards into a new deck.",
    "taunt": lambda data, names: f"{names[data['seat']]}: “{data['text']}”",
    "slot": _slot,
    "combo": _combo,
    "spoilt": _spoilt,
    "damage": _damage,
    "end": _end,
}
