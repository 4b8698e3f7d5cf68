"""Says what happened in a bout of the trading game, as a commentator would, from its events alone."""

from collections.abc import Callable, Mapping, Sequence

from games.interface import Event, Json
from games.text import as_sentence, listed
from games.trading.enums import RuleSet, Zone
from games.translation import Translated, card_name, gettext_noop, ngettext
from games.translation import gettext as _

ENDINGS: Mapping[str, str] = Translated(
    {
        "ko": gettext_noop("Knockout"),
        "tko_knockdowns": gettext_noop("TKO (three knockdowns)"),
        "tko_doctor": gettext_noop("TKO (doctor's stoppage)"),
        "tko_towel": gettext_noop("TKO (towel thrown in)"),
        "submission": gettext_noop("Submission"),
        "unanimous_decision": gettext_noop("Unanimous decision"),
        "split_decision": gettext_noop("Split decision"),
        "majority_decision": gettext_noop("Majority decision"),
        "unanimous_draw": gettext_noop("Unanimous draw"),
        "split_draw": gettext_noop("Split draw"),
        "majority_draw": gettext_noop("Majority draw"),
        "forfeit": gettext_noop("Forfeit"),
    }
)

_STOPPAGES = Translated(
    {
        "ko": gettext_noop("It's all over! %(winner)s wins by knockout in round %(round)s."),
        "tko_knockdowns": gettext_noop(
            "Three knockdowns, and it's waved off! %(winner)s wins by TKO in round %(round)s."
        ),
        "tko_doctor": gettext_noop("%(winner)s wins by TKO, on the doctor's advice, after round %(round)s."),
        "tko_towel": gettext_noop(
            "The towel comes in from %(loser)s's corner. %(winner)s wins by TKO in round %(round)s."
        ),
        "submission": gettext_noop("%(winner)s wins by submission in round %(round)s."),
        "forfeit": gettext_noop("%(loser)s forfeits, and %(winner)s takes the bout."),
    }
)
# The roll picks the phrase, so that the commentary varies and a replay still reads the same.
_BLOWS = {
    ("strike", "clean"): (
        gettext_noop("%(who)s lands the %(name)s flush to the %(zone)s"),
        gettext_noop("%(who)s's %(name)s finds the %(zone)s, clean as you like"),
        gettext_noop("%(who)s gets the %(name)s home to the %(zone)s"),
    ),
    ("strike", "partial"): (
        gettext_noop("%(who)s's %(name)s only half lands"),
        gettext_noop("%(who)s catches %(other)s with a glancing %(name)s"),
    ),
    ("strike", "miss"): (
        gettext_noop("%(who)s's %(name)s finds only air"),
        gettext_noop("%(who)s is short with the %(name)s"),
    ),
    ("grapple", "clean"): (
        gettext_noop("%(who)s hits the %(name)s perfectly"),
        gettext_noop("%(who)s times the %(name)s beautifully"),
    ),
    ("grapple", "partial"): (
        gettext_noop("%(who)s has to fight for the %(name)s"),
        gettext_noop("%(who)s gets half of the %(name)s"),
    ),
    ("grapple", "miss"): (
        gettext_noop("%(other)s shrugs off %(who)s's %(name)s"),
        gettext_noop("%(who)s gets nowhere with the %(name)s"),
    ),
    ("submission", "clean"): (
        gettext_noop("%(who)s locks up the %(name)s"),
        gettext_noop("%(who)s sinks the %(name)s in deep"),
    ),
    ("submission", "partial"): (gettext_noop("%(who)s threatens with the %(name)s"),),
    ("submission", "miss"): (gettext_noop("%(other)s slips out of %(who)s's %(name)s"),),
}
_GUARDED = Translated(
    {
        "clean": gettext_noop("%(blow)s, straight through the %(guard)s"),
        "partial": gettext_noop("%(blow)s, with the %(guard)s taking the sting out"),
    }
)
_DECISIONS = Translated(
    {
        "unanimous_decision": gettext_noop(
            "The judges score it %(cards)s. The winner, by unanimous decision: %(winner)s!"
        ),
        "split_decision": gettext_noop(
            "The judges score it %(cards)s. The winner, by split decision: %(winner)s!"
        ),
        "majority_decision": gettext_noop(
            "The judges score it %(cards)s. The winner, by majority decision: %(winner)s!"
        ),
        "unanimous_draw": gettext_noop("The judges score it %(cards)s: a unanimous draw."),
        "split_draw": gettext_noop("The judges score it %(cards)s: a split draw."),
        "majority_draw": gettext_noop("The judges score it %(cards)s: a majority draw."),
    }
)
_ORDERS = Translated(
    {
        "only_attack": gettext_noop("%(second)s holds back, and %(first)s comes forward."),
        "speed": gettext_noop("%(first)s is quicker, Speed %(faster)d to %(slower)d."),
        "cheaper": gettext_noop("Level on Speed, but %(first)s's lighter attack gets there first."),
        "coin": gettext_noop("They go together, and %(first)s is a hair ahead."),
    }
)


def describe(event: Event, names: Sequence[str]) -> str | None:
    line = _LINES.get(event.kind)
    return line(event.data, names) if line else None


def _opening(data: Json, names: Sequence[str]) -> str:
    if data["title"]:
        welcome = _("Welcome to %(venue)s: %(rounds)d rounds for the title under %(rules)s rules.")
    else:
        welcome = _("Welcome to %(venue)s: %(rounds)d rounds under %(rules)s rules.")
    venue = card_name(data["events"][0]["name"]) if data["events"] else _("ringside")
    terms = {"venue": venue, "rounds": data["rounds"], "rules": RuleSet(data["rules"]).label}
    corners = _("In the red corner, %(red)s. In the blue corner, %(blue)s.")
    return " ".join([welcome % terms, corners % {"red": names[0], "blue": names[1]}])


def _reveal(data: Json, names: Sequence[str]) -> str:
    lines = [
        _("%(who)s draws on %(training)s.")
        % {"who": name, "training": listed(card_name(card["name"]) for card in choice["training"])}
        for name, choice in zip(names, data["choices"], strict=False)
        if choice["training"]
    ]
    if (first := data["first"]) is None:
        return " ".join([*lines, _("They circle, and neither lets go.")])
    order = {"first": names[first], "second": names[1 - first]}
    speeds = {"faster": data["speeds"][first], "slower": data["speeds"][1 - first]}
    return " ".join([*lines, _ORDERS[data["why"]] % (order | speeds)])


def _attack(data: Json, names: Sequence[str]) -> str:
    who, other = names[data["seat"]], names[1 - data["seat"]]
    lines = [_blow(data, who, other)]
    if data["damage"] and data.get("into_opening"):
        lines.append(_("That found the opening."))
    if data["kind"] == "submission" and data["grade"] == "clean":
        text = _("%(other)s taps!") if data["submission"] else _("%(other)s is too fresh, and fights free.")
        lines.append(text % {"other": other})
    if data["cut"]:
        lines.append(_("That has opened a cut on %(other)s.") % {"other": other})
    lines += _aftermath(data, other)
    if counter := data["counter"]:
        lines += [_("The counter lands for %(damage)d damage!") % counter, *_aftermath(counter, who)]
    if (moved := data["moved"]) and moved["top"] is not None:
        lines.append(_("%(who)s ends up on top.") % {"who": names[moved["top"]]})
    elif moved:
        lines.append(
            _("They tie up in the clinch.") if moved["position"] == "clinch" else _("They are back at range.")
        )
    return " ".join(lines)


def _blow(data: Json, who: str, other: str) -> str:
    grade, guard = data["grade"], data["guarded_by"]
    facts = {"who": who, "other": other, "name": card_name(data["name"]), "zone": Zone(data["zone"]).noun}
    if guard:
        facts["guard"] = card_name(guard["name"])
    if guard and grade == "miss":
        blow = _("%(other)s reads %(who)s's %(name)s and stops it with the %(guard)s") % facts
    else:
        phrases = _BLOWS[data["kind"], grade]
        blow = _(phrases[data["roll"] % len(phrases)]) % facts
        if guard:
            blow = _GUARDED[grade] % (facts | {"blow": blow})
    if data["damage"]:
        return _("%(blow)s: %(damage)d damage.") % {"blow": blow, "damage": data["damage"]}
    return as_sentence(blow)


def _aftermath(blow: Json, victim: str) -> list[str]:
    told = {
        "knockdown": _("Down goes %(victim)s!"),
        "gas_drained": _("It takes %(gas)d Gas out of %(victim)s."),
        "slowed": _("%(victim)s is slowing on that leg."),
    }
    return [
        text % {"victim": victim, "gas": blow["gas_drained"]} for what, text in told.items() if blow[what]
    ]


def _corner(data: Json, names: Sequence[str]) -> str:
    done, who = [], names[data["seat"]]
    if data["recovered"] > 0:
        done.append(_("recovers %(recovered)d Condition") % data)
    if closed := data["cuts_closed"]:
        done.append(ngettext("has a cut closed", "has %(cuts_closed)d cuts closed", closed) % data)
    if data.get("gas"):
        done.append(_("gives up %(gas)d Gas for the crew's help") % data)
    if swapped := data["swapped"]:
        done.append(ngettext("swaps a card", "swaps %(swapped)d cards", swapped) % data)
    if not done:
        return _("In the corner, %(who)s barely needs the stool.") % {"who": who}
    return _("In the corner, %(who)s %(does)s.") % {"who": who, "does": listed(done)}


def _doctor(data: Json, names: Sequence[str]) -> str:
    if len(data["stopped"]) == 2:
        return _("The doctor will let neither fighter continue. We go to the scorecards.")
    if data["stopped"]:
        return _("The doctor takes a long look at %(who)s's cuts, and stops the bout.") % {
            "who": names[data["stopped"][0]]
        }
    cut = listed(name for name, cuts in zip(names, data["cuts"], strict=False) if cuts)
    return _("The doctor has a look at %(who)s, and lets it go on.") % {"who": cut}


def _result(data: Json, names: Sequence[str]) -> str:
    winner, ending = data["winner"], data["ending"]
    if ending in _STOPPAGES:
        return _STOPPAGES[ending] % {
            "winner": names[winner],
            "loser": names[1 - winner],
            "round": data["round"],
        }
    first, second = ("blue", "red") if winner else ("red", "blue")
    cards = listed(f"{card[first]}–{card[second]}" for card in data["totals"])
    return _DECISIONS[ending] % {"cards": cards, "winner": "" if winner is None else names[winner]}


def _cancelled(data: Json, names: Sequence[str]) -> str:
    return _("%(who)s never gets the %(name)s off.") % {
        "who": names[data["seat"]],
        "name": card_name(data["name"]),
    }


_LINES: Mapping[str, Callable[[Json, Sequence[str]], str]] = {
    "opening": _opening,
    "round": lambda data, names: _("Seconds out, round %(round)d.") % data,
    "reveal": _reveal,
    "attack": _attack,
    "cancelled": _cancelled,
    "stand_up": lambda data, names: _("The referee wants more action, and restarts them at range."),
    "bell": lambda data, names: (
        _("There's the final bell.") if data["final"] else _("The bell ends round %(round)d.") % data
    ),
    "corner": _corner,
    "doctor": _doctor,
    "result": _result,
}
