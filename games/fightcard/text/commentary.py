"""Says what happened in a game of Fight Card!, and why, from its events alone."""

from collections.abc import Callable, Mapping, Sequence

from games.interface import Event, Json
from games.translation import Translated, card_name, gettext_noop, pgettext
from games.translation import gettext as _

ENDINGS: Mapping[str, str] = Translated(
    {
        "knockout": gettext_noop("Knockout"),
        "double_knockout": gettext_noop("Double knockout"),
        "decision": gettext_noop("Decision at the turn limit"),
        "level_at_limit": gettext_noop("Draw at the turn limit"),
        "concession": gettext_noop("Concession"),
        "forfeit": gettext_noop("Forfeit"),
    }
)

_VERDICTS = Translated(
    {
        "knockout": gettext_noop("%(loser)s is out of health. %(winner)s wins by knockout on turn %(turn)s!"),
        "double_knockout": gettext_noop(
            "Both go down together on turn %(turn)s: a double knockout. Fight again!"
        ),
        "decision": gettext_noop("%(turn)s turns are up, and %(winner)s wins with more health left."),
        "level_at_limit": gettext_noop("%(turn)s turns are up with health level. It is a draw."),
        "concession": gettext_noop("%(loser)s concedes, and %(winner)s wins."),
        "forfeit": gettext_noop("%(loser)s forfeits, and %(winner)s wins."),
    }
)
# A defence that held is told as part of the attack that it stopped.
_PLAYS = Translated(
    {
        "landed": gettext_noop("%(who)s's %(name)s lands for %(damage)s."),
        "blocked": gettext_noop("%(other)s blocks %(who)s's %(name)s with %(facing)s."),
        "dodged": gettext_noop("%(other)s dodges %(who)s's %(name)s with %(facing)s."),
        "late": gettext_noop("%(who)s's %(name)s comes too late."),
        "stacked": gettext_noop("%(who)s stacks %(name)s."),
        "wasted": gettext_noop("%(who)s's %(name)s is wasted, with no attack straight after it."),
        "idle": gettext_noop("%(who)s's %(name)s has no attack to stop."),
        "wrong_level": gettext_noop("%(who)s's %(name)s is at the wrong level."),
    }
)


def describe(event: Event, names: Sequence[str]) -> str | None:
    line = _LINES.get(event.kind)
    return line(event.data, names) if line else None


def _start(data: Json, names: Sequence[str]) -> str:
    red, blue = (f"{name} ({card_name(art['name'])})" for name, art in zip(names, data["arts"], strict=True))
    return _("%(red)s meets %(blue)s, with %(health)s health each.") % {
        "red": red,
        "blue": blue,
        "health": data["health"],
    }


def _slot(data: Json, names: Sequence[str]) -> str:
    plays, sentences = data["plays"], []
    for seat in sorted(range(2), key=lambda seat: plays[seat]["result"] == "idle"):
        play, facing = plays[seat], plays[1 - seat]
        is_beaten = play["result"] == "idle" and facing["result"] in ("landed", "late")
        result = "wrong_level" if is_beaten else play["result"]
        if result in _PLAYS:
            cards = {"name": card_name(play["name"]), "facing": card_name(facing["name"])}
            sentences.append(_PLAYS[result] % {**play, **cards, "who": names[seat], "other": names[1 - seat]})
    if all(play["result"] == "idle" for play in plays):
        sentences = [_("Both defend, and nothing is thrown.")]
    return _("Card %(number)d: %(story)s") % {"number": data["slot"] + 1, "story": " ".join(sentences)}


def _combo(data: Json, names: Sequence[str]) -> str:
    combo, marks = card_name(data["name"]), "-".join(data["marks"])
    return _("Combo! %(who)s lands %(combo)s (%(marks)s) for %(bonus)s more.") % {
        "who": names[data["seat"]],
        "combo": combo,
        "marks": marks,
        "bonus": data["bonus"],
    }


def _spoilt(data: Json, names: Sequence[str]) -> str:
    return _("%(who)s's stacked attack failed, so they do no damage this turn.") % {
        "who": names[data["seat"]]
    }


def _damage(data: Json, names: Sequence[str]) -> str:
    # When neither has any health left, whether it is below zero may decide the fight.
    close = max(data["health"]) <= 0
    return " ".join(
        _toll(taken, health, is_close=close)
        % {"who": name, "taken": taken, "left": max(health, 0), "below": -health}
        for name, taken, health in zip(names, reversed(data["dealt"]), data["health"], strict=True)
    )


def _toll(taken: int, health: int, *, is_close: bool) -> str:
    if is_close and health:
        return _("%(who)s takes %(taken)d and is %(below)d below zero.")
    if is_close:
        return (
            _("%(who)s takes %(taken)d and is on exactly zero.")
            if taken
            else _("%(who)s takes no damage and is on exactly zero.")
        )
    return (
        _("%(who)s takes %(taken)d and has %(left)d left.")
        if taken
        else _("%(who)s takes no damage and has %(left)d left.")
    )


def _turn(data: Json, names: Sequence[str]) -> str:
    if any(data["health"]):
        return _("Turn %(turn)d.") % data
    return _("Turn %(turn)d. Both are on zero: the next blow decides.") % data


def _shuffle(data: Json, names: Sequence[str]) -> str:
    return _("%(who)s shuffles their discards into a new deck.") % {"who": names[data["seat"]]}


def _end(data: Json, names: Sequence[str]) -> str:
    winner = data["winner"] or 0
    return _VERDICTS[data["ending"]] % {
        "winner": names[winner],
        "loser": names[1 - winner],
        "turn": data["turn"],
    }


_LINES: Mapping[str, Callable[[Json, Sequence[str]], str]] = {
    "start": _start,
    "turn": _turn,
    "shuffle": _shuffle,
    "taunt": lambda data, names: f"{names[data['seat']]}: “{pgettext('taunt', data['text'])}”",
    "slot": _slot,
    "combo": _combo,
    "spoilt": _spoilt,
    "damage": _damage,
    "end": _end,
}
