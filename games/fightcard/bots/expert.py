"""The expert bot, which counts cards, guesses the rows that it may face, and plays its best against them.

It weighs each row by the chance of winning from the health that would be left, and by what the two
cards it keeps might make next turn. Its guesses are sampled, which keeps it from being predictable.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from games.dice import Dice
from games.fightcard.bots.playbook import Cards, Playbook, ScoredRow, as_action, cards_kept, playbook
from games.fightcard.engine.knockouts import knockout_rule
from games.fightcard.engine.scoring import HAND_SIZE, SLOTS
from games.interface import Event, Json, Prompt

_GUESSES = 48
_RECENT_ROWS = 8
"""How many of the opponent's latest rows join the guesses."""
_DRAWS = 10
_WIN = 10_000
_TENTHS = 10
_DAMAGE_WORTH, _GUARD_WORTH = 6, 3
"""The worth, in tenths of health, of a point of damage and of one guarded level in next turn's hand."""


def expert(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    book = playbook(view["sides"][view["seat"]]["art"])
    return as_action(
        best_of(book.rows(prompt.choices["cards"]), book, view, events, dice), view, prompt, dice
    )


def best_of(
    rows: Sequence[ScoredRow], book: Playbook, view: Json, events: Sequence[Event], dice: Dice
) -> ScoredRow:
    """Return the row that does best against the rows that the opponent is likely to play."""
    seat = view["seat"]
    mine, theirs = view["sides"][seat], view["sides"][1 - seat]
    their_book = playbook(theirs["art"])
    faced = _guesses(their_book, theirs["discards"], view["turn"], dice)
    faced += map(their_book.row, _rows_played(events, 1 - seat)[-_RECENT_ROWS:])
    edges = _kept_card_worths(rows, book, view["hand"], mine["discards"], dice)
    health, their_health = mine["health"], theirs["health"]
    knockouts = knockout_rule(view["rules_version"])

    def prospects(row: ScoredRow) -> int:
        edge, guards, attacks, damage = edges[row], row.guards, row.attacks, row.damage
        total = 0
        for other in faced:
            stops, stopped = other.attacks & guards, attacks & other.guards
            own, their = health - other.damage[stops], their_health - damage[stopped]
            if own > 0 and their > 0:
                total += _advantage(own, their, edge)
            else:
                (own, their), _ = knockouts.land(
                    (health, their_health), row.blows[stopped], other.blows[stops]
                )
                total += _WIN * (knockouts.is_out(their, own) - knockouts.is_out(own, their))
        return total

    shuffled = list(rows)
    dice.shuffle(shuffled)
    return max(shuffled, key=prospects)


def _guesses(book: Playbook, discards: Sequence[str], turn: int, dice: Dice) -> list[ScoredRow]:
    """Return rows that an opponent who goes for damage would play from the cards not yet seen."""
    unseen = _without(book, discards)
    rows: list[ScoredRow] = []
    while len(rows) < _GUESSES:
        dice.shuffle(unseen)
        pile = unseen.copy()
        hand: list[str] = []
        while len(pile) + len(hand) >= HAND_SIZE:
            hand += [pile.pop() for _ in range(HAND_SIZE - len(hand))]
            rows.append(dice.pick(book.hardest(hand)))
            # After the first turn, two of a hand's cards are ones that were passed over.
            hand = cards_kept(hand, rows[-1]) if turn > 1 else []
    return rows


def _rows_played(events: Sequence[Event], seat: int) -> list[Cards]:
    cards = [event.data["plays"][seat]["card"] for event in events if event.kind == "slot"]
    return [tuple(cards[start : start + SLOTS]) for start in range(0, len(cards), SLOTS)]


def _kept_card_worths(
    rows: Sequence[ScoredRow], book: Playbook, hand: Sequence[str], discards: Sequence[str], dice: Dice
) -> dict[ScoredRow, int]:
    """Return what the two cards that each row keeps are worth above the worst pair, in tenths of health."""
    pile = _without(book, [*hand, *discards])
    if len(pile) < SLOTS:
        pile = _without(book, hand)
    draws = [[dice.pick(pile) for _ in range(SLOTS)] for _ in range(_DRAWS)]
    pairs = {row: tuple(sorted(cards_kept(hand, row))) for row in rows}
    worth = {
        pair: sum(_worth(book.hardest([*pair, *drawn])[0]) for drawn in draws) // _DRAWS
        for pair in set(pairs.values())
    }
    least = min(worth.values())
    return {row: worth[pair] - least for row, pair in pairs.items()}


def _worth(row: ScoredRow) -> int:
    return _DAMAGE_WORTH * row.unopposed + _GUARD_WORTH * row.guards.bit_count()


def _without(book: Playbook, cards: Sequence[str]) -> list[str]:
    return list((Counter(book.art.deck()) - Counter(cards)).elements())


@cache
def _advantage(health: int, their_health: int, edge: int) -> int:
    """Return roughly how well placed a player is, from -_WIN to _WIN. A lead counts more near the end."""
    lead = _TENTHS * (health - their_health) + edge
    doubt = 35 + 2 * (health + their_health)
    return _WIN * lead // (abs(lead) + doubt)
