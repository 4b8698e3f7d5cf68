"""What each Thrack does when it resolves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from games.fisto import cards
from games.fisto.engine.decisions import Flow, ask_unless_forced
from games.fisto.engine.options import placements
from games.fisto.engine.piles import CHI, Pile, private_key
from games.fisto.engine.placing import lay, place, play_card
from games.fisto.engine.table import FistoTable
from games.fisto.engine.thrack_aims import PILE_KINDS


@dataclass(frozen=True, slots=True)
class Spell:
    """A Thrack as it takes effect, for its caster or for whoever Reversed it."""

    seat: int
    card: str
    pile: str
    mode: str | None
    target: int | None
    second: str | None
    holder: int
    """The seat whose hand the second card is in."""


def resolve(table: FistoTable, spell: Spell) -> Flow[None]:
    if spell.target is not None and spell.target not in table.playing:
        table.add_event("fizzled", card=spell.card)
    elif spell.card != cards.LANDO:
        _EFFECTS[spell.card](table, spell)
    elif spell.second:
        options = partial(placements, table, spell.seat, _claim_second(table, spell))
        if move := (yield from ask_unless_forced(spell.seat, "place", options)):
            place(table, spell.seat, move)


def _claim_second(table: FistoTable, spell: Spell) -> str:
    assert spell.second
    if spell.holder != spell.seat:
        table.give(spell.seat, table.take(spell.holder, spell.second))
    return spell.second


def _chi_pool(table: FistoTable, spell: Spell) -> None:
    play_card(table, spell.seat, _claim_second(table, spell), spell.pile)


def _private_pile(table: FistoTable, spell: Spell) -> None:
    assert spell.target is not None
    kind, seat = PILE_KINDS[spell.card], spell.seat
    key = private_key(kind, spell.target)
    if spell.mode == "create":
        table.piles[key] = Pile()
        table.add_event("pile_created", seat=seat, pile=key, card=spell.second)
        lay(table, seat, _claim_second(table, spell), key)
    elif spell.mode == "destroy":
        table.to_dustbin(*table.piles.pop(key).cards)
        table.add_event("pile_destroyed", seat=seat, pile=key)
    else:
        stolen = table.piles[private_key(kind, seat)] = table.piles.pop(key)
        table.add_event("pile_stolen", seat=seat, pile=key)
        if kind == CHI and not stolen.cards:
            play_card(table, seat, _claim_second(table, spell), private_key(kind, seat))


def _hoogey_wa(table: FistoTable, spell: Spell) -> None:
    assert spell.target is not None
    one, other = table.players[spell.seat], table.players[spell.target]
    one.hand, other.hand = other.hand, one.hand
    one.locked_until = other.locked_until = 0
    table.changed_hands |= {spell.seat, spell.target}
    table.add_event("traded", seat=spell.seat, target=spell.target, gave=len(other.hand), got=len(one.hand))


def _pinchy(table: FistoTable, spell: Spell) -> None:
    assert spell.target is not None
    hand = table.in_order(table.players[spell.target].hand)
    if not hand:
        table.add_event("fizzled", card=spell.card)
        return
    card = table.take(spell.target, table.dice.pick(hand))
    table.give(spell.seat, card)
    table.add_event("pinched", seat=spell.seat, target=spell.target)
    table.show_privately(spell.seat, [card], spell.target)


def _fob_off(table: FistoTable, spell: Spell) -> None:
    assert spell.target is not None
    table.give(spell.target, table.take(spell.seat, _claim_second(table, spell)))
    table.add_event("gave", seat=spell.seat, target=spell.target, card=spell.second)


def _kablooey(table: FistoTable, spell: Spell) -> None:
    receivers = table.opponents(spell.seat)[: table.factory_size]
    table.add_event("showered", to=receivers)
    for receiver in receivers:
        card = table.top_of_factory()
        table.give(receiver, card)
        table.show_privately(receiver, [card])


_EFFECTS: dict[str, Callable[[FistoTable, Spell], None]] = {
    cards.CHI_POOL: _chi_pool,
    cards.THUMB_NA: _private_pile,
    cards.SLIP_NA: _private_pile,
    cards.HOOGEY_WA: _hoogey_wa,
    cards.PINCHY: _pinchy,
    cards.FOB_OFF: _fob_off,
    cards.KABLOOEY: _kablooey,
}
