"""Says what happened in a game of Super Fisto, and why, from its events alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.fisto import cards
from games.fisto.cards import catalogue
from games.fisto.engine.piles import CHI, kind_name, pile_name
from games.fisto.engine.thrack_aims import PILE_KINDS
from games.fisto.text.card_text import card_text
from games.interface import Event, Json
from games.text import listed

ENDINGS = {
    "went_out": "First to go out",
    "three_snoop": "Three Snoop",
    "last_standing": "Last one standing",
    "turn_limit": "Fewest cards at the turn limit",
    "forfeit": "Forfeit",
}
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")

_DRAW_REASONS = {
    "choice": "",
    "no_play": " for making no play",
    "battle": " for losing the battle",
    cards.WHITE: " for a White Chibi that is not on a Rainbow",
    cards.BLACK: f" for a Black Chibi that is not on {cards.BLACK_RUN} of one colour",
    cards.SHADOW: " for covering Shadow Snoop",
    cards.CHARGE: " because of Charge",
}
_EXITS = {
    "went_out": "has no cards left, and takes",
    "three_snoop": "plays all three Snoop, and takes",
    "eliminated": "is out of the game, in",
    "concede": "resigns, and takes",
    "forfeit": "forfeits, and takes",
}


def card_name(card: str) -> str:
    return catalogue()[card].name if card in catalogue() else card.replace("-", " ").title()


def card_count_text(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def aim_words(aim: Json, names: Sequence[str]) -> str:
    """Return the words for what a declared Thrack is to do, as in " to trade hands with Ann"."""
    thrack, mode = aim["card"], aim["mode"]
    target = "" if aim["target"] is None else names[aim["target"]]
    second = card_name(aim["second"]) if aim["second"] else ""
    if mode == "create":
        return f" to give {target} a private {kind_name(PILE_KINDS[thrack])}, starting with {second}"
    if mode:
        showing = f", showing {second}" if second else ""
        return f" to {mode} {target}’s private {kind_name(PILE_KINDS[thrack])}{showing}"
    if target and second:
        return f" to give {second} to {target}"
    if target:
        return (
            f" to trade hands with {target}" if thrack == cards.HOOGEY_WA else f" to rob {target} of a card"
        )
    return f" to play {second} too" if second else ""


@dataclass(frozen=True)
class _EventWords:
    """Gives an event's fields as words, such as a name for a seat, to `str.format_map`."""

    data: Json
    names: Sequence[str]

    def __getitem__(self, field: str) -> str:
        value = self.data[field]
        if field in ("seat", "target", "winner", "loser", "first", "holder"):
            return str(self.names[value])
        if field in ("card", "against", "victim", "uncovered", "chi"):
            return card_name(value)
        if field in ("count", "gave", "got", "hand_size"):
            return card_count_text(value)
        if field == "cards":
            return listed([card_name(card) for card in value])
        return pile_name(value, self.names) if field == "pile" else str(value)

    def fill(self, template: str) -> str:
        return template.format_map(self)


def _with_rule(line: str, id: str | None) -> str:
    card = catalogue().get(id or "")
    return f"{line} “{card_text(card)}”" if card and card.type == "physics" else line


def _played(words: _EventWords) -> str:
    return _with_rule(words.fill("{seat} plays {card} on {pile}."), words.data["card"])


def _pile_created(words: _EventWords) -> str:
    return _with_rule(words.fill("{seat} starts {pile} with {card}."), words.data["card"])


def _cast(words: _EventWords) -> str:
    where = "" if words.data["pile"] == CHI else " on {pile}"
    fuel = ", fuelled by {chi}," if words.data["chi"] else ""
    line = words.fill("{seat} casts {card}" + where + fuel) + aim_words(words.data, words.names)
    return f"{line.rstrip(',')}."


def _reversed(words: _EventWords) -> str:
    data = words.data
    source = words.fill(", which comes from {holder}’s hand") if data["holder"] != data["seat"] else ""
    return f"{words.fill('{seat} Reverses {card}')}{aim_words(data, words.names)}{source}."


def _drew(words: _EventWords) -> str:
    stalked = " Stalking Snoop was lying on top." if words.data["stalked"] else ""
    return f"{words.fill('{seat} draws {count}')}{_DRAW_REASONS[words.data['why']]}.{stalked}"


def _ran_dry(words: _EventWords) -> str:
    left = f"has only {words.data['factory']}" if words.data["factory"] else "is empty"
    return (
        f"{words.fill('{seat} must draw {count}')}{_DRAW_REASONS[words.data['why']]}, but the Factory {left}."
    )


def _detached(words: _EventWords) -> str:
    data = words.data
    known = [card_name(card) for card in data["face_up"]]
    shares = []
    for seat in dict.fromkeys(data["to"]):
        numbers = [number for number, receiver in enumerate(data["to"]) if receiver == seat]
        given = [known[number] for number in numbers if number < len(known)]
        if unseen := len(numbers) - len(given):
            given.append(card_count_text(unseen))
        shares.append(f"{listed(given)} to {words.names[seat]}")
    return f"{words.fill('{seat} uses {card} to detach from {pile}')}: {'; '.join(shares)}."


def _showered(words: _EventWords) -> str:
    if not words.data["to"]:
        return "The Factory is empty, so nobody gets a card."
    return f"The Factory sends a card to {listed([words.names[seat] for seat in words.data['to']])}."


def _physics_destroyed(words: _EventWords) -> str:
    back = " {uncovered} is back in play." if words.data["uncovered"] else ""
    return _with_rule(words.fill("{card} is destroyed." + back), words.data["uncovered"])


def _discarded(words: _EventWords) -> str:
    why = "because of Drain" if words.data["why"] == cards.DRAIN else "for losing to a Mini Fisto"
    return f"{words.fill('{seat} discards {card}')} {why}."


def _left(words: _EventWords) -> str:
    return f"{words['seat']} {_EXITS[words.data['how']]} {PLACES[words.data['place'] - 1]} place."


def _over(words: _EventWords) -> str:
    winners = [words.names[seat] for seat in words.data["ranking"][0]]
    verb = "wins" if len(winners) == 1 else "share first place"
    return f"The game is over. {listed(winners)} {verb}."


_LINES: dict[str, str | Callable[[_EventWords], str]] = {
    "dealt": "Everyone is dealt {hand_size}. {first} goes first.",
    "played": _played,
    "cast": _cast,
    "burned": "{seat} Burns {card} on {pile}, so it has no effect.",
    "attacked": "{seat} attacks {victim} on {pile} with {card}.",
    "countered": "{seat} counters {against} with {card}!",
    "counter_missed": "{seat} tries a blind counter and turns over {card}, which misses.",
    "battle_won": "{winner} wins the Fisto battle against {loser} with {card}.",
    "smashed": "{seat} Smashes {card}, so it does nothing.",
    "reversed": _reversed,
    "transferred": "{seat} Transfers {card} into {target}’s hand.",
    "fizzled": "{card} has no target, so it does nothing.",
    "physics_destroyed": _physics_destroyed,
    "physics_survived": "{card} stays in play.",
    "drew": _drew,
    "ran_dry": _ran_dry,
    "received": "{seat} gets {cards}.",
    "discarded": _discarded,
    "detached": _detached,
    "haunted": "{seat} covered Spectral Snoop, and has to take it.",
    "snoops_destroyed": "{cards} destroy each other.",
    "pile_created": _pile_created,
    "pile_stolen": "{seat} steals {pile}.",
    "pile_destroyed": "{seat} destroys {pile}.",
    "traded": "{seat} trades hands with {target}, giving {gave} and getting {got}.",
    "pinched": "{seat} pinches a card from {target}.",
    "gave": "{seat} gives {card} to {target}.",
    "showered": _showered,
    "flipped": "{seat}, playing blind, turns over {card}.",
    "missed": "That makes no play, so {seat} takes back {cards}.",
    "left": _left,
    "stopped": "After {turns} turns the game stops, and the fewest cards rank highest.",
    "over": _over,
}


def describe(event: Event, names: Sequence[str]) -> str | None:
    line, words = _LINES.get(event.kind), _EventWords(event.data, names)
    if line is None:
        return None
    return words.fill(line) if isinstance(line, str) else line(words)
