"""Looks for a deck that is too strong, by trying one-trick plans and hill-climbing from the best.

Experts play both sides, and each deck that goes forward is led by the career's card that suits it best.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.balance import Bench, Estimate, Series, each, pooled
from games.dice import Dice
from games.trading.balance.decks import STARTERS_BY_RULES, all_rounder, is_legal, replaced, suited_cards
from games.trading.balance.matchup import DeckMatchup
from games.trading.balance.one_trick_decks import Challenger, challengers
from games.trading.cards import Card, FightCard, FighterCard
from games.trading.cards.people import career_cards, reference_fighter
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, RuleSet, Stats, Tier

STEPS = 6
_BOUTS_A_VARIANT = 12
_TRIES = 20
"""How many replacements are tried for a card, to find one that leaves the deck legal."""

Change = tuple[Card, Card]
"""A change to a deck, in which every copy of the first card gives way to the second."""


@dataclass(frozen=True, slots=True)
class Finalist:
    """A deck that the search ended with, and how it did against its toughest opponent."""

    challenger: Challenger
    toughest: Discipline
    """The starter deck against which it did worst."""
    win_rate: Estimate
    """Its win rate against that deck, in fresh bouts."""


def planned_bouts(rules: RuleSet, bouts: int) -> int:
    """Return how many bouts `search` will play, for the progress bar."""
    field = len(STARTERS_BY_RULES[rules])
    screening = len(challengers(rules)) * field * each(bouts // 4 + 1, field)
    climbing = STEPS * _variants(bouts) * 2 * _BOUTS_A_VARIANT
    met, count = _career_trials(rules, bouts)
    careers = 2 * len(career_cards(Discipline.MMA, Tier.PROSPECT)) * len(met) * count
    return screening + careers + climbing + 2 * (field * each(bouts, 6) + each(bouts, 1))


def search(bench: Bench, rules: RuleSet, bouts: int, seed: str) -> tuple[Finalist, Finalist]:
    """Return the best one-trick plan, and the deck that hill-climbing ended on."""
    field = STARTERS_BY_RULES[rules]
    rates = {}
    for challenger in challengers(rules):
        series = [_series(challenger, rules, d, each(bouts // 4 + 1, len(field)), seed) for d in field]
        rates[challenger] = pooled(bench.run(series)).win_rate.value
    ranked = sorted(rates, key=lambda challenger: -rates[challenger])
    best = next(challenger for challenger in ranked if challenger.bot == "expert")
    deck = _with_best_career(bench, best, rules, bouts, seed).deck
    for step in range(STEPS):
        deck = climb(bench, deck, rules, bouts, f"{seed}/step-{step}")
    one_trick = next(challenger for challenger in ranked if challenger.one_trick)
    one_trick = _with_best_career(bench, one_trick, rules, bouts, seed)
    climbed = Challenger("the climbed deck", deck, one_trick=False)
    return _final(bench, one_trick, rules, bouts, seed), _final(bench, climbed, rules, bouts, seed)


def _with_best_career(
    bench: Bench, challenger: Challenger, rules: RuleSet, bouts: int, seed: str
) -> Challenger:
    """Return a challenger led by the career-shaped Fighter card that does best with its deck."""
    fighter = challenger.deck.fighter
    field, count = _career_trials(rules, bouts)
    leads = [
        replace(fighter, stats=card.stats, signature=card.signature)
        for card in career_cards(fighter.disciplines[0], fighter.tier)
    ]

    def win_rate(led: Challenger) -> float:
        return pooled(
            bench.run([_series(led, rules, d, count, f"{seed}/careers") for d in field])
        ).win_rate.value

    return max((replace(challenger, deck=challenger.deck.with_fighter(lead)) for lead in leads), key=win_rate)


def _career_trials(rules: RuleSet, bouts: int) -> tuple[Sequence[Discipline], int]:
    """Return the starters against which each career's card is tried, and the bouts against each."""
    total = bouts // 12 + 1
    field = STARTERS_BY_RULES[rules][:total]
    return field, each(total, len(field))


def climb(bench: Bench, deck: Deck, rules: RuleSet, bouts: int, seed: str) -> Deck:
    """Improve a deck by one step: try a replacement for every card, and keep those that clearly help.

    One card moves a win rate too little to measure alone. So each variant makes a random half of the changes,
    its twin makes the other half on the same dice, and every bout tells something about every change.
    """
    dice = Dice(seed, "changes")
    changes = _propose(deck, rules, dice)
    field = STARTERS_BY_RULES[rules]
    series, made = [], []
    for number in range(_variants(bouts)):
        dice.shuffle(changes)
        for half in (changes[::2], changes[1::2]):
            variant, taken = _changed(deck, half)
            opponent = field[number % len(field)]
            series.append(
                _series(Challenger("", variant), rules, opponent, _BOUTS_A_VARIANT, f"{seed}/{number}")
            )
            made.append(taken)
    rates = [sample.win_rate.value for sample in bench.run(series)]
    gains = dict.fromkeys(changes, 0.0)
    for index, taken in enumerate(made):
        for change in taken:
            gains[change] += rates[index] - rates[index ^ 1]
    noise = sum((one - twin) ** 2 for one, twin in zip(rates[::2], rates[1::2], strict=True)) ** 0.5
    helpful = sorted((change for change in changes if gains[change] > noise / 2), key=lambda c: -gains[c])
    return _changed(deck, helpful)[0]


def _variants(bouts: int) -> int:
    return -(-bouts // (2 * _BOUTS_A_VARIANT))


def _propose(deck: Deck, rules: RuleSet, dice: Dice) -> list[Change]:
    unused = [card for card in suited_cards(deck.fighter, rules) if card not in deck.cards]
    changes = []
    for old in dict.fromkeys(deck.cards):
        for _ in range(_TRIES):
            if isinstance(old, FighterCard):
                new: Card = _another_fighter(old, dice)
            else:
                kind = FightCard if isinstance(old, FightCard) else type(old)
                new = dice.pick([card for card in unused if isinstance(card, kind)])
            if new != old and _changed(deck, [(old, new)])[1]:
                changes.append((old, new))
                break
    return changes


def _another_fighter(fighter: FighterCard, dice: Dice) -> FighterCard:
    """Return a fighter with the same career's shape, who differs in tier or in one of their disciplines."""
    disciplines, tier = list(fighter.disciplines), fighter.tier
    match dice.below(3):
        case 0:
            tier = dice.pick(list(Tier))
        case 1:
            dice.shuffle(disciplines)
        case _:
            disciplines[-1] = dice.pick([other for other in Discipline if other not in disciplines])
    plain, other = reference_fighter(fighter.disciplines[0], fighter.tier), all_rounder(disciplines, tier)
    stats = (
        new + old - usual for new, old, usual in zip(other.stats, fighter.stats, plain.stats, strict=True)
    )
    return replace(other, stats=Stats(*stats), signature=fighter.signature)


def _changed(deck: Deck, changes: Sequence[Change]) -> tuple[Deck, list[Change]]:
    """Make each change that leaves the deck legal, and return the deck and the changes made."""
    copies = Counter(deck.cards)
    made = []
    for old, new in changes:
        if is_legal(changed := replaced(deck, old, new, copies[old])):
            deck = changed
            made.append((old, new))
    return deck, made


def _final(bench: Bench, challenger: Challenger, rules: RuleSet, bouts: int, seed: str) -> Finalist:
    # The lowest of several noisy figures is too low, so the toughest opponent is met again on new seeds.
    field = STARTERS_BY_RULES[rules]
    samples = bench.run([_series(challenger, rules, d, each(bouts, 6), f"{seed}/heat") for d in field])
    toughest = min(zip(field, samples, strict=True), key=lambda pair: pair[1].win_rate.value)[0]
    [final] = bench.run([_series(challenger, rules, toughest, each(bouts, 1), f"{seed}/final")])
    return Finalist(challenger, toughest, final.win_rate)


def _series(challenger: Challenger, rules: RuleSet, opponent: Discipline, bouts: int, seed: str) -> Series:
    matchup = DeckMatchup((challenger.deck, starter_deck(opponent)), rules, (challenger.bot, "expert"))
    return Series(matchup, bouts, f"{seed}/{opponent}")
