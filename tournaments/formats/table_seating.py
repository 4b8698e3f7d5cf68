"""Seating a Swiss round at tables of three or more."""

from collections.abc import Sequence

from tournaments.formats.swiss_pairing import Player, Tables

SMALLEST_TABLE = 3
_TABLES_AWAY = 8


def seat(players: Sequence[Player], size: int) -> Tables:
    """Seat players by their standing, then swap seats for as long as that parts people who have met."""
    count = -(-len(players) // size)
    if len(players) // count < SMALLEST_TABLE:
        count = max(1, len(players) // SMALLEST_TABLE)
    if any(player.met for player in players):
        edges = [-(-len(players) * index // count) for index in range(count + 1)]
        tables = [list(players[edges[index] : edges[index + 1]]) for index in range(count)]
    else:
        tables = [list(players[index::count]) for index in range(count)]
    while sum(_reseat(tables, home, chair) for home in range(count) for chair in range(len(tables[home]))):
        pass
    return [tuple(player.id for player in table) for table in tables]


def _reseat(tables: list[list[Player]], home: int, chair: int) -> bool:
    """Make the nearest swap for this chair that leaves fewer repeat meetings, if there is one."""
    here, player = tables[home], tables[home][chair]
    repeats = _repeats(player, here, player)
    if not repeats:
        return False
    nearby = range(max(0, home - _TABLES_AWAY), min(len(tables), home + _TABLES_AWAY + 1))
    for away in sorted(nearby, key=lambda index: abs(index - home))[1:]:
        there = tables[away]
        for other_chair, other in enumerate(there):
            after = _repeats(player, there, other) + _repeats(other, here, player)
            if after < repeats + _repeats(other, there, other):
                here[chair], there[other_chair] = other, player
                return True
    return False


def _repeats(player: Player, table: Sequence[Player], instead_of: Player) -> int:
    """Count those at the table whom the player has met, leaving out the one whose seat they would take."""
    return sum(other.id in player.met for other in table if other is not instead_of)
