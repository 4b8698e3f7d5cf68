"""Lists a player's legal plays, as options.

An option names a verb in `do` and lists the values allowed for each of that verb's fields. Any combination
within one option is legal, so values that depend on each other get separate options.
"""

from collections.abc import Sequence
from typing import Any

from games.fisto.cards import MELLOW, SHADOW, SNOOP, SPECTRAL, STALKING, active_physics, chibi_fits
from games.fisto.engine import thrack_aims
from games.fisto.engine.piles import CHI, FACTORY, MAIN_PILES, PHYSICS, PHYSICS_KEYS, private_key
from games.fisto.engine.table import FistoTable

Option = dict[str, Any]
ByType = dict[str, list[str]]


def plays(table: FistoTable, seat: int, hand: Sequence[str]) -> list[Option]:
    """Return every way to use a turn's one play with these cards."""
    kinds = table.in_order(set(hand))
    held = _by_type(table, seat, kinds)
    if not table.piles[CHI].cards:
        return [{"do": "play", "card": held["chibi"], "pile": [CHI]}] if "chibi" in held else []
    keys = chi_piles(table, seat)
    options = _placements(table, seat, held, keys)
    if "thrack" in held:
        for key in keys:
            options += _thracks(table, seat, hand, kinds, held, key)
    if "fisto" in held:
        live = []
        for key in physics_piles(table):
            if active_physics(table.piles[key].cards):
                live.append(key)
        if live:
            options.append({"do": "attack", "card": held["fisto"], "pile": live})
    if "snoop" in held and len(held["snoop"]) == len(SNOOP):
        options.insert(0, {"do": "three_snoop"})
    return options


def placements(table: FistoTable, seat: int, card: str) -> list[Option]:
    """Return the uses of one card that open no battle, which are all that Lando's extra card may have."""
    return _placements(table, seat, _by_type(table, seat, [card]), chi_piles(table, seat))


def chi_piles(table: FistoTable, seat: int) -> list[str]:
    """Return the keys of the Chi-Piles that this seat may play on."""
    own = private_key(CHI, seat)
    return [CHI, own] if own in table.piles else [CHI]


def physics_piles(table: FistoTable) -> list[str]:
    """Return the keys of all the Physics piles, since anyone may play on any of them."""
    if len(table.piles) == len(MAIN_PILES):
        return [PHYSICS]
    return sorted(table.piles.keys() & PHYSICS_KEYS)


def _by_type(table: FistoTable, seat: int, kinds: Sequence[str]) -> ByType:
    held: ByType = {}
    cards = table.cards
    for card in kinds:
        if card != STALKING or not table.players[seat].locked_until:
            if (type := cards[card].type) in held:
                held[type].append(card)
            else:
                held[type] = [card]
    return held


def _placements(table: FistoTable, seat: int, held: ByType, chi_keys: list[str]) -> list[Option]:
    options: list[Option] = []
    for key in chi_keys:
        pile, cards = table.piles[key].cards, held.get("chibi", [])
        if pile:
            top = table.cards[pile[-1]]
            if cards and top.type == "chibi" and not table.is_under(MELLOW, seat):
                cards = [chibi for chibi in cards if chibi_fits(chibi, top)]
            if "fisto" in held:
                cards = cards + held["fisto"]
        if cards:
            options.append({"do": "play", "card": cards, "pile": [key]})
    if "physics" in held:
        options.append({"do": "play", "card": held["physics"], "pile": physics_piles(table)})
    for snoop in held.get("snoop", ()):
        options.append({"do": "play", "card": [snoop], "pile": _snoop_piles(table, seat, snoop)})
    for chi in held.get("chi", ()):
        options += _detachments(table, seat, chi)
    return options


def _snoop_piles(table: FistoTable, seat: int, snoop: str) -> list[str]:
    """Return the keys of the piles that a Snoop may go on: its own kind, or any with a Snoop on top."""
    chi, physics = [key for key in chi_piles(table, seat) if table.piles[key].cards], physics_piles(table)
    home = {SPECTRAL: chi, SHADOW: physics, STALKING: [FACTORY]}[snoop]
    return [
        key
        for key in (*chi, *physics, FACTORY)
        if key in home or not SNOOP.isdisjoint(table.piles[key].cards[-1:])
    ]


def _detachments(table: FistoTable, seat: int, chi: str) -> list[Option]:
    by_most: dict[int, list[str]] = {}
    for key in (FACTORY, CHI, PHYSICS, private_key(CHI, seat), private_key(PHYSICS, seat)):
        if key in table.piles:
            size = table.factory_size if key == FACTORY else len(table.piles[key].cards)
            by_most.setdefault(min(size, table.cards[chi].level), []).append(key)
    receivers = [*table.opponents(seat), seat]
    return [
        {"do": "detach", "card": [chi], "pile": keys, "to": receivers, "most": most}
        for most, keys in by_most.items()
        if most
    ]


def _thracks(
    table: FistoTable, seat: int, hand: Sequence[str], kinds: list[str], held: ByType, key: str
) -> list[Option]:
    pile = table.piles[key].cards
    if not pile:
        return []
    options: list[Option] = []
    top = table.cards[pile[-1]].type
    fuels = held.get("chi", ())
    for chi in (None, *fuels) if top == "chibi" else fuels:
        for thrack in held["thrack"]:
            spare = kinds.copy()
            if hand.count(thrack) == 1:
                spare.remove(thrack)
            if chi and hand.count(chi) == 1:
                spare.remove(chi)
            for aim in thrack_aims.aims(table, seat, thrack, spare):
                options.append({"do": "cast", "card": [thrack], "pile": [key], "chi": [chi], **aim})
    if top == "fisto" and (burnable := [card for card in held["thrack"] if not table.cards[card].super]):
        options.append({"do": "burn", "card": burnable, "pile": [key]})
    return options
