"""Says what happened in a game of Super Fisto, and why, from its events alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.fisto import cards
from games.fisto.cards import catalogue
from games.fisto.engine.piles import CHI, kind_name, pile_name
from games.fisto.engine.thrack_aims import PILE_KINDS
from games.fisto.text.card_text import card_text
from games.interface import Event, Json
from games.text import as_sentence, listed
from games.translation import Translated, gettext_noop, ngettext
from games.translation import gettext as _

ENDINGS = Translated(
    {
        "went_out": gettext_noop("First to go out"),
        "three_snoop": gettext_noop("Three Snoop"),
        "last_standing": gettext_noop("Last one standing"),
        "turn_limit": gettext_noop("Fewest cards at the turn limit"),
        "forfeit": gettext_noop("Forfeit"),
    }
)
PLACES = Translated(
    {
        1: gettext_noop("first"),
        2: gettext_noop("second"),
        3: gettext_noop("third"),
        4: gettext_noop("fourth"),
        5: gettext_noop("fifth"),
        6: gettext_noop("sixth"),
    }
)
_DRAW_REASONS = Translated(
    {
        "no_play": gettext_noop("%(draw)s for making no play"),
        "battle": gettext_noop("%(draw)s for losing the battle"),
        cards.WHITE: gettext_noop("%(draw)s for a White Chibi that is not on a Rainbow"),
        cards.BLACK: gettext_noop("%(draw)s for a Black Chibi that is not on %(run)d of one colour"),
        cards.SHADOW: gettext_noop("%(draw)s for covering Shadow Snoop"),
        cards.CHARGE: gettext_noop("%(draw)s because of Charge"),
    }
)
_EXITS = Translated(
    {
        "went_out": gettext_noop("%(seat)s has no cards left, and takes %(place)s place."),
        "three_snoop": gettext_noop("%(seat)s plays all three Snoop, and takes %(place)s place."),
        "eliminated": gettext_noop("%(seat)s is out of the game, in %(place)s place."),
        "concede": gettext_noop("%(seat)s resigns, and takes %(place)s place."),
        "forfeit": gettext_noop("%(seat)s forfeits, and takes %(place)s place."),
    }
)
_PILE_AIMS = Translated(
    {
        "create": gettext_noop("%(play)s to give %(target)s a private %(pile)s, starting with %(second)s"),
        "steal": gettext_noop("%(play)s to steal %(target)s’s private %(pile)s"),
        "destroy": gettext_noop("%(play)s to destroy %(target)s’s private %(pile)s"),
    }
)


def name_of(card: str) -> str:
    return catalogue()[card].shown_name if card in catalogue() else card.replace("-", " ").title()


def card_count_text(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


def with_aim(play: str, aim: Json, names: Sequence[str]) -> str:
    """Return a clause about a Thrack with what it is to do, as in "Bo casts it to trade hands with Ann"."""
    thrack, mode = aim["card"], aim["mode"]
    target = "" if aim["target"] is None else names[aim["target"]]
    second = name_of(aim["second"]) if aim["second"] else ""
    facts = {"play": play, "target": target, "second": second}
    if mode:
        play = _PILE_AIMS[mode] % (facts | {"pile": kind_name(PILE_KINDS[thrack])})
        if mode == "create" or not second:
            return play
        return _("%(play)s, showing %(second)s") % {"play": play, "second": second}
    if target and second:
        return _("%(play)s to give %(second)s to %(target)s") % facts
    if target and thrack == cards.HOOGEY_WA:
        return _("%(play)s to trade hands with %(target)s") % facts
    if target:
        return _("%(play)s to rob %(target)s of a card") % facts
    return _("%(play)s to play %(second)s too") % facts if second else play


@dataclass(frozen=True)
class _EventWords:
    """Gives an event's fields as words, such as a name for a seat, to fill a message."""

    data: Json
    names: Sequence[str]

    def __getitem__(self, field: str) -> str:
        value = self.data[field]
        if field in ("seat", "target", "winner", "loser", "first", "holder"):
            return str(self.names[value])
        if field in ("card", "against", "victim", "uncovered", "chi"):
            return name_of(value)
        if field in ("count", "gave", "got", "hand_size"):
            return card_count_text(value)
        if field == "cards":
            return listed([name_of(card) for card in value])
        if field == "place":
            return PLACES[value]
        return pile_name(value, self.names) if field == "pile" else str(value)


def _with_rule(line: str, id: str | None) -> str:
    card = catalogue().get(id or "")
    return f"{line} “{card_text(card)}”" if card and card.type == "physics" else line


def _played(words: _EventWords) -> str:
    return _with_rule(_("%(seat)s plays %(card)s on %(pile)s.") % words, words.data["card"])


def _pile_created(words: _EventWords) -> str:
    return _with_rule(_("%(seat)s starts %(pile)s with %(card)s.") % words, words.data["card"])


def _cast(words: _EventWords) -> str:
    data = words.data
    cast = (
        _("%(seat)s casts %(card)s") if data["pile"] == CHI else _("%(seat)s casts %(card)s on %(pile)s")
    ) % words
    if data["chi"]:
        cast = _("%(play)s, fuelled by %(chi)s,") % {"play": cast, "chi": words["chi"]}
    return as_sentence(with_aim(cast, data, words.names).rstrip(","))


def _reversed(words: _EventWords) -> str:
    data = words.data
    play = with_aim(_("%(seat)s Reverses %(card)s") % words, data, words.names)
    if data["holder"] == data["seat"]:
        return as_sentence(play)
    return _("%(play)s, which comes from %(holder)s’s hand.") % {"play": play, "holder": words["holder"]}


def _with_reason(draw: str, why: str) -> str:
    return _DRAW_REASONS.get(why, "%(draw)s") % {"draw": draw, "run": cards.BLACK_RUN}


def _drew(words: _EventWords) -> str:
    line = as_sentence(_with_reason(_("%(seat)s draws %(count)s") % words, words.data["why"]))
    return " ".join([line, _("Stalking Snoop was lying on top.")]) if words.data["stalked"] else line


def _ran_dry(words: _EventWords) -> str:
    draw, left = (
        _with_reason(_("%(seat)s must draw %(count)s") % words, words.data["why"]),
        words.data["factory"],
    )
    text = (
        _("%(draw)s, but the Factory has only %(left)d.")
        if left
        else _("%(draw)s, but the Factory is empty.")
    )
    return text % {"draw": draw, "left": left}


def _detached(words: _EventWords) -> str:
    data = words.data
    known = [name_of(card) for card in data["face_up"]]
    shares = []
    for seat in dict.fromkeys(data["to"]):
        numbers = [number for number, receiver in enumerate(data["to"]) if receiver == seat]
        given = [known[number] for number in numbers if number < len(known)]
        if unseen := len(numbers) - len(given):
            given.append(card_count_text(unseen))
        shares.append(
            _("%(cards)s to %(receiver)s") % {"cards": listed(given), "receiver": words.names[seat]}
        )
    facts = {field: words[field] for field in ("seat", "card", "pile")} | {"shares": "; ".join(shares)}
    return _("%(seat)s uses %(card)s to detach from %(pile)s: %(shares)s.") % facts


def _showered(words: _EventWords) -> str:
    if not words.data["to"]:
        return _("The Factory is empty, so nobody gets a card.")
    players = listed([words.names[seat] for seat in words.data["to"]])
    return _("The Factory sends a card to %(players)s.") % {"players": players}


def _physics_destroyed(words: _EventWords) -> str:
    uncovered = words.data["uncovered"]
    text = (
        _("%(card)s is destroyed. %(uncovered)s is back in play.")
        if uncovered
        else _("%(card)s is destroyed.")
    )
    return _with_rule(text % words, uncovered)


def _discarded(words: _EventWords) -> str:
    if words.data["why"] == cards.DRAIN:
        return _("%(seat)s discards %(card)s because of Drain.") % words
    return _("%(seat)s discards %(card)s for losing to a Mini Fisto.") % words


def _left(words: _EventWords) -> str:
    return _EXITS[words.data["how"]] % words


def _over(words: _EventWords) -> str:
    winners = [words.names[seat] for seat in words.data["ranking"][0]]
    text = (
        _("The game is over. %(who)s wins.")
        if len(winners) == 1
        else _("The game is over. %(who)s share first place.")
    )
    return text % {"who": listed(winners)}


_LINES: dict[str, str | Callable[[_EventWords], str]] = {
    "dealt": gettext_noop("Everyone is dealt %(hand_size)s. %(first)s goes first."),
    "played": _played,
    "cast": _cast,
    "burned": gettext_noop("%(seat)s Burns %(card)s on %(pile)s, so it has no effect."),
    "attacked": gettext_noop("%(seat)s attacks %(victim)s on %(pile)s with %(card)s."),
    "countered": gettext_noop("%(seat)s counters %(against)s with %(card)s!"),
    "counter_missed": gettext_noop("%(seat)s tries a blind counter and turns over %(card)s, which misses."),
    "battle_won": gettext_noop("%(winner)s wins the Fisto battle against %(loser)s with %(card)s."),
    "smashed": gettext_noop("%(seat)s Smashes %(card)s, so it does nothing."),
    "reversed": _reversed,
    "transferred": gettext_noop("%(seat)s Transfers %(card)s into %(target)s’s hand."),
    "fizzled": gettext_noop("%(card)s has no target, so it does nothing."),
    "physics_destroyed": _physics_destroyed,
    "physics_survived": gettext_noop("%(card)s stays in play."),
    "drew": _drew,
    "ran_dry": _ran_dry,
    "received": gettext_noop("%(seat)s gets %(cards)s."),
    "discarded": _discarded,
    "detached": _detached,
    "haunted": gettext_noop("%(seat)s covered Spectral Snoop, and has to take it."),
    "snoops_destroyed": gettext_noop("%(cards)s destroy each other."),
    "pile_created": _pile_created,
    "pile_stolen": gettext_noop("%(seat)s steals %(pile)s."),
    "pile_destroyed": gettext_noop("%(seat)s destroys %(pile)s."),
    "traded": gettext_noop("%(seat)s trades hands with %(target)s, giving %(gave)s and getting %(got)s."),
    "pinched": gettext_noop("%(seat)s pinches a card from %(target)s."),
    "gave": gettext_noop("%(seat)s gives %(card)s to %(target)s."),
    "showered": _showered,
    "flipped": gettext_noop("%(seat)s, playing blind, turns over %(card)s."),
    "missed": gettext_noop("That makes no play, so %(seat)s takes back %(cards)s."),
    "left": _left,
    "stopped": gettext_noop("After %(turns)s turns the game stops, and the fewest cards rank highest."),
    "over": _over,
}


def describe(event: Event, names: Sequence[str]) -> str | None:
    line, words = _LINES.get(event.kind), _EventWords(event.data, names)
    if line is None:
        return None
    return _(line) % words if isinstance(line, str) else line(words)
