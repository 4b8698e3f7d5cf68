"""Says what happened in a bout of the trading game, as a commentator would, from its events alone."""

from collections.abc import Callable, Mapping, Sequence

from games.interface import Event, Json
from games.text import listed
from games.trading.enums import RuleSet

ENDINGS: Mapping[str, str] = {
    "ko": "Knockout",
    "tko_knockdowns": "TKO (three knockdowns)",
    "tko_doctor": "TKO (doctor's stoppage)",
    "tko_towel": "TKO (towel thrown in)",
    "submission": "Submission",
    "unanimous_decision": "Unanimous decision",
    "split_decision": "Split decision",
    "majority_decision": "Majority decision",
    "unanimous_draw": "Unanimous draw",
    "split_draw": "Split draw",
    "majority_draw": "Majority draw",
    "forfeit": "Forfeit",
}

_STOPPAGES = {
    "ko": "It's all over! {winner} wins by knockout in round {round}.",
    "tko_knockdowns": "Three knockdowns, and it's waved off! {winner} wins by TKO in round {round}.",
    "tko_doctor": "{winner} wins by TKO, on the doctor's advice, after round {round}.",
    "tko_towel": "The towel comes in from {loser}'s corner. {winner} wins by TKO in round {round}.",
    "submission": "{winner} wins by submission in round {round}.",
    "forfeit": "{loser} forfeits, and {winner} takes the bout.",
}
# The roll picks the phrase, so that the commentary varies and a replay still reads the same.
_BLOWS = {
    ("strike", "clean"): (
        "{who} lands the {name} flush to the {zone}",
        "{who}'s {name} finds the {zone}, clean as you like",
        "{who} gets the {name} home to the {zone}",
    ),
    ("strike", "partial"): (
        "{who}'s {name} only half lands",
        "{who} catches {other} with a glancing {name}",
    ),
    ("strike", "miss"): ("{who}'s {name} finds only air", "{who} is short with the {name}"),
    ("grapple", "clean"): ("{who} hits the {name} perfectly", "{who} times the {name} beautifully"),
    ("grapple", "partial"): ("{who} has to fight for the {name}", "{who} gets half of the {name}"),
    ("grapple", "miss"): ("{other} shrugs off {who}'s {name}", "{who} gets nowhere with the {name}"),
    ("submission", "clean"): ("{who} locks up the {name}", "{who} sinks the {name} in deep"),
    ("submission", "partial"): ("{who} threatens with the {name}",),
    ("submission", "miss"): ("{other} slips out of {who}'s {name}",),
}
_GUARDED = {
    "clean": ", straight through the {guard}",
    "partial": ", with the {guard} taking the sting out",
}


def describe(event: Event, names: Sequence[str]) -> str | None:
    line = _LINES.get(event.kind)
    return line(event.data, names) if line else None


def _opening(data: Json, names: Sequence[str]) -> str:
    venue = data["events"][0]["name"] if data["events"] else "ringside"
    stakes = " for the title" if data["title"] else ""
    return (
        f"Welcome to {venue}: {data['rounds']} rounds{stakes} under {RuleSet(data['rules']).label} rules. "
        f"In the red corner, {names[0]}. In the blue corner, {names[1]}."
    )


def _reveal(data: Json, names: Sequence[str]) -> str:
    lines = [
        f"{name} draws on {listed(card['name'] for card in choice['training'])}."
        for name, choice in zip(names, data["choices"], strict=False)
        if choice["training"]
    ]
    if data["first"] is None:
        return " ".join([*lines, "They circle, and neither lets go."])
    first = data["first"]
    order = {
        "only_attack": f"{names[1 - first]} holds back, and {names[first]} comes forward.",
        "speed": f"{names[first]} is quicker, Speed {data['speeds'][first]} to {data['speeds'][1 - first]}.",
        "cheaper": f"Level on Speed, but {names[first]}'s lighter attack gets there first.",
        "coin": f"They go together, and {names[first]} is a hair ahead.",
    }
    return " ".join([*lines, order[data["why"]]])


def _attack(data: Json, names: Sequence[str]) -> str:
    who, other = names[data["seat"]], names[1 - data["seat"]]
    grade, guard = data["grade"], data["guarded_by"]
    if guard and grade == "miss":
        phrase = "{other} reads {who}'s {name} and stops it with the {guard}"
    else:
        phrases = _BLOWS[data["kind"], grade]
        phrase = phrases[data["roll"] % len(phrases)] + (_GUARDED[grade] if guard else "")
    blow = phrase.format(
        who=who, other=other, name=data["name"], zone=data["zone"], guard=guard and guard["name"]
    )
    lines = [f"{blow}: {data['damage']} damage." if data["damage"] else f"{blow}."]
    if data["damage"] and data.get("into_opening"):
        lines.append("That found the opening.")
    if data["kind"] == "submission" and grade == "clean":
        lines.append(f"{other} taps!" if data["submission"] else f"{other} is too fresh, and fights free.")
    if data["cut"]:
        lines.append(f"That has opened a cut on {other}.")
    lines += _aftermath(data, other)
    if counter := data["counter"]:
        lines += [f"The counter lands for {counter['damage']} damage!", *_aftermath(counter, who)]
    if moved := data["moved"]:
        places = {"standing": "They are back at range.", "clinch": "They tie up in the clinch."}
        lines.append(places.get(moved["position"]) or f"{names[moved['top']]} ends up on top.")
    return " ".join(lines)


def _aftermath(blow: Json, victim: str) -> list[str]:
    lines = []
    if blow["knockdown"]:
        lines.append(f"Down goes {victim}!")
    if blow["gas_drained"]:
        lines.append(f"It takes {blow['gas_drained']} Gas out of {victim}.")
    if blow["slowed"]:
        lines.append(f"{victim} is slowing on that leg.")
    return lines


def _corner(data: Json, names: Sequence[str]) -> str:
    done = []
    if data["recovered"] > 0:
        done.append(f"recovers {data['recovered']} Condition")
    if closed := data["cuts_closed"]:
        done.append("has a cut closed" if closed == 1 else f"has {closed} cuts closed")
    if gas := data.get("gas"):
        done.append(f"gives up {gas} Gas for the crew's help")
    if swapped := data["swapped"]:
        done.append("swaps a card" if swapped == 1 else f"swaps {swapped} cards")
    return f"In the corner, {names[data['seat']]} {listed(done or ['barely needs the stool'])}."


def _doctor(data: Json, names: Sequence[str]) -> str:
    if len(data["stopped"]) == 2:
        return "The doctor will let neither fighter continue. We go to the scorecards."
    if data["stopped"]:
        return f"The doctor takes a long look at {names[data['stopped'][0]]}'s cuts, and stops the bout."
    cut = listed(name for name, cuts in zip(names, data["cuts"], strict=False) if cuts)
    return f"The doctor has a look at {cut}, and lets it go on."


def _result(data: Json, names: Sequence[str]) -> str:
    winner, ending = data["winner"], data["ending"]
    if ending in _STOPPAGES:
        return _STOPPAGES[ending].format(winner=names[winner], loser=names[1 - winner], round=data["round"])
    first, second = ("blue", "red") if winner else ("red", "blue")
    cards = listed(f"{card[first]}–{card[second]}" for card in data["totals"])
    verdict = ENDINGS[ending].lower()
    if winner is None:
        return f"The judges score it {cards}: a {verdict}."
    return f"The judges score it {cards}. The winner, by {verdict}: {names[winner]}!"


_LINES: Mapping[str, Callable[[Json, Sequence[str]], str]] = {
    "opening": _opening,
    "round": lambda data, names: f"Seconds out, round {data['round']}.",
    "reveal": _reveal,
    "attack": _attack,
    "cancelled": lambda data, names: f"{names[data['seat']]} never gets the {data['name']} off.",
    "stand_up": lambda data, names: "The referee wants more action, and restarts them at range.",
    "bell": lambda data, names: (
        "There's the final bell." if data["final"] else f"The bell ends round {data['round']}."
    ),
    "corner": _corner,
    "doctor": _doctor,
    "result": _result,
}
