"""Single and double elimination: a fixed tree, filled in from seeds and results."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from tournaments.formats.match import NOBODY, Bracket, Match, Sides, result_for

_SEED, _WINNER, _LOSER = "seed", "winner", "loser"
_Source = tuple[str, str]
_GRAND_FINAL, _RESET = "final", "reset"
_LAST_ROUNDS = {1: "final", 2: "semi-final", 4: "quarter-final"}


@dataclass(frozen=True, slots=True)
class _Node:
    """One position in a bracket's fixed tree, with the seeds, winners or losers that feed it."""

    key: str
    bracket: Bracket
    round: int
    position: int
    title: str
    sources: tuple[_Source, ...]
    depth: int
    """How far an entrant who goes out here has got. It is even, so that a winner can rank one above."""
    is_final: bool = False
    awaits: tuple[str, ...] = ()


def seed_order(size: int) -> list[int]:
    """Return the seeds from top to bottom of the first round of a bracket whose size is a power of two."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def bracket_size(field: int) -> int:
    """Return the smallest power of two that holds the field."""
    return max(2, 1 << (field - 1).bit_length())


class Knockout:
    """A bracket's `matches`, filled in from the seeds and from the stored results that still apply."""

    def __init__(
        self,
        seeds: Sequence[int],
        stored: Mapping[str, Match],
        absent: Set[int],
        *,
        double: bool,
        third_place: bool,
        reset: bool,
    ) -> None:
        size = bracket_size(len(seeds))
        self.matches: list[Match] = []
        self._reached: dict[int, int] = {}
        self._has_champion = False
        self._known: dict[_Source, int | None] = {
            (_SEED, str(seed)): seeds[seed - 1] if seed <= len(seeds) else NOBODY
            for seed in range(1, size + 1)
        }
        for node in (
            _double_elimination_tree(size, reset) if double else _single_elimination_tree(size, third_place)
        ):
            sides = self._reset_sides() if node.key == _RESET else tuple(map(self._known.get, node.sources))
            before = stored.get(node.key)
            # The same two keep their corners, and so their result. In a grand final the corner has a meaning.
            if before and all(sides) and before.sides == sides[::-1] and node.bracket != Bracket.FINAL:
                sides = before.sides
            result = result_for(sides, before, absent)
            match = Match(
                node.key,
                node.bracket,
                node.round,
                node.position,
                node.title,
                sides,
                result,
                ready=result is None and None not in sides,
                is_final=node.is_final,
                awaits=node.awaits,
            )
            self._follow(node, match)

    def places(self) -> dict[int, int | None]:
        """Return each entrant's place, which is None while they are still in.

        Those who went out in the same round share a place.
        """
        still_in = {entrant for match in self.matches if not match.result for entrant in match.entrants}
        depths = sorted((depth for who, depth in self._reached.items() if who not in still_in), reverse=True)
        first = 1 + (len(still_in) or not self._has_champion)
        place_at: dict[int, int] = {}
        for place, depth in enumerate(depths, first):
            place_at.setdefault(depth, place)
        return {who: None if who in still_in else place_at[depth] for who, depth in self._reached.items()}

    def _reset_sides(self) -> Sides:
        """Return the sides of the second grand final, played only if the unbeaten finalist lost the first."""
        first = self.matches[-1]
        if first.result is None:
            return None, None
        return first.sides if first.sides[0] and first.result.places[1] == 1 else (NOBODY, NOBODY)

    def _follow(self, node: _Node, match: Match) -> None:
        """Add the match, and note who goes on from it and how far its entrants have got."""
        self.matches.append(match)
        for entrant in match.entrants:
            self._reached[entrant] = node.depth
        winner, loser = None, NOBODY if NOBODY in match.sides else None
        if match.result:
            # After a double forfeit nobody goes on, to either bracket.
            winner = match.winner or NOBODY
            loser = match.sides[1 - match.sides.index(winner)] if winner else NOBODY
        self._known[_WINNER, node.key], self._known[_LOSER, node.key] = winner, loser
        if winner and (node.is_final or node.bracket == Bracket.THIRD):
            self._reached[winner] += 1
        if node.is_final and match.entrants:
            self._has_champion = bool(winner)


def _round_name(matches: int) -> str:
    """Name a round by its size, since the Swiss rounds before a cut have used the numbers."""
    return _LAST_ROUNDS.get(matches, f"round of {2 * matches}")


def _upper_key(matches: int, position: int) -> str:
    """Return a match's key, counted back from the final so that it holds if the bracket doubles."""
    return f"u{matches}-{position}"


def _upper_rounds(size: int) -> Iterator[tuple[int, int, int, tuple[_Source, ...]]]:
    """Yield each upper match's round, that round's number of matches, its position and its sources."""
    sources = [(_SEED, str(seed)) for seed in seed_order(size)]
    for round in range(1, size.bit_length()):
        count = len(sources) // 2
        for index in range(count):
            yield round, count, index + 1, tuple(sources[2 * index : 2 * index + 2])
        sources = [(_WINNER, _upper_key(count, index + 1)) for index in range(count)]


@lru_cache(maxsize=16)
def _single_elimination_tree(size: int, third_place: bool) -> list[_Node]:
    nodes = []
    for round, count, position, sources in _upper_rounds(size):
        if count == 1 and third_place and size > 2:
            losers = (_LOSER, _upper_key(2, 1)), (_LOSER, _upper_key(2, 2))
            awaits = ("Loser of a semi-final",) * 2
            nodes.append(
                _Node("third", Bracket.THIRD, round, 1, "Third place", losers, 4 * round - 2, awaits=awaits)
            )
        key, title = _upper_key(count, position), _round_name(count).capitalize()
        nodes.append(_Node(key, Bracket.MAIN, round, position, title, sources, 4 * round, count == 1))
    return nodes


@lru_cache(maxsize=16)
def _double_elimination_tree(size: int, reset: bool) -> list[_Node]:
    nodes = []
    for round, count, position, sources in _upper_rounds(size):
        title = f"Upper {_round_name(count)}"
        depth = 2 * max(1, 2 * round - 2)
        nodes.append(
            _Node(_upper_key(count, position), Bracket.UPPER, round, position, title, sources, depth)
        )
    rounds = size.bit_length() - 1
    lower = list(_lower_bracket(nodes, rounds))
    unbeaten = nodes[-1].key
    finalists = (_WINNER, unbeaten), (_WINNER, lower[-1].key) if lower else (_LOSER, unbeaten)
    awaits = "Upper bracket winner", "Lower bracket winner"
    finals = [
        _Node(_GRAND_FINAL, Bracket.FINAL, rounds + 1, 1, "Grand final", finalists, 4 * rounds, True, awaits),
        _Node(_RESET, Bracket.FINAL, rounds + 2, 1, "Reset", (), 4 * rounds + 2, True, ("If needed",) * 2),
    ]
    return nodes + lower + finals[: 1 + reset]


def _lower_bracket(upper: Sequence[_Node], upper_rounds: int) -> Iterator[_Node]:
    """Yield the matches of the lower bracket.

    Its rounds alternate: the survivors meet each other, then those who have just lost in the upper bracket.
    """
    last = 2 * upper_rounds - 2
    names = {node.key: f"Loser of {node.title.lower()}, match {node.position}" for node in upper[:-1]}
    names[upper[-1].key] = "Loser of the upper final"
    survivors = [(_LOSER, node.key) for node in upper if node.round == 1]
    for round in range(1, last + 1):
        if round % 2:
            pairs = list(zip(survivors[::2], survivors[1::2], strict=True))
        else:
            dropping = [(_LOSER, node.key) for node in upper if node.round == round // 2 + 1]
            pairs = list(zip(_crossed(dropping, round // 2), survivors, strict=True))
        title = "Lower final" if round == last else f"Lower round {round}"
        survivors = []
        for position, sources in enumerate(pairs, 1):
            key = f"l{last - round}-{position}"
            awaits = tuple(names[source] if kind == _LOSER else "" for kind, source in sources)
            yield _Node(key, Bracket.LOWER, round, position, title, sources, 2 * round, awaits=awaits)
            survivors.append((_WINNER, key))


def _crossed(dropping: list[_Source], wave: int) -> list[_Source]:
    """Send each wave of losers to another part of the lower bracket, to put rematches off."""
    half = len(dropping) // 2
    swapped = dropping[half:] + dropping[:half]
    return [dropping, dropping[::-1], swapped[::-1], swapped][wave % 4]
