"""The balance targets of the trading game, and the bouts that measure them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from games.balance import Bench, Part, Sample, Series, Target, Topics, each, pooled, record_of, share
from games.interface import Bot
from games.trading.balance import search
from games.trading.balance.baselines import by_default, by_habit, never_uses_corner, uses_whole_corner
from games.trading.balance.careers import best_against_worst, shape_of
from games.trading.balance.decks import STARTERS_BY_RULES, spend_purse
from games.trading.balance.matchup import DeckMatchup
from games.trading.bots.master import WORK, master
from games.trading.cards.people import reference_fighter
from games.trading.decks.deck import Deck
from games.trading.decks.lists import format_list
from games.trading.decks.rules import Entry
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet, Stats, Tier

# A target with a narrow range needs this many times the usual number of bouts.
_TIMES_FOR_A_STAT = 5
_TIMES_FOR_THE_RED_CORNER = 4
_TIMES_FEWER_FOR_THE_MASTER = 20
_STOPPAGES = ("ko", "tko_knockdowns", "tko_doctor")
_DECISIONS = ("unanimous_decision", "split_decision", "majority_decision")


def _tiers(bouts: int, seed: str) -> list[Part]:
    duel = partial(_duel, bouts=bouts, seed=seed)
    return [
        duel("World Champion against Prospect, same cards", 52, 60, lambda deck: (_champion(deck), deck)),
        duel(
            "World Champion against Prospect, same cards, between experts",
            52,
            60,
            lambda deck: (_champion(deck), deck),
            bots=("expert", "expert"),
        ),
        duel("World Champion against Prospect, whole Purse", 50, 60, _both_spending),
        _better_played_prospects(bouts, seed),
    ]


def _better_played_prospects(bouts: int, seed: str) -> Part:
    name = "Expert Prospect against novice World Champion"
    series = _ten_series(
        lambda deck: (deck, _champion(deck)), ("expert", "novice"), each(bouts, 1), f"{seed}/{name}"
    )

    def measure(bench: Bench) -> list[Target]:
        samples = bench.run(series)
        singly = zip(Discipline, samples, strict=True)
        return [
            Target(name, 55, 100, pooled(samples).win_rate),
            *(Target(f"{name}, {discipline.label}", 58, 100, one.win_rate) for discipline, one in singly),
        ]

    return Part(sum(one.bouts for one in series), measure)


def _bots(bouts: int, seed: str) -> list[Part]:
    duel = partial(_duel, bouts=bouts, seed=seed)
    return [
        duel("Expert against novice", 60, 100, _mirror, bots=("expert", "novice")),
        duel("Novice against random", 65, 100, _mirror, bots=("novice", "random")),
        duel("Novice against expert", 0, 28, _mirror, bots=("novice", "expert")),
        duel("Random against expert", 0, 12, _mirror, bots=("random", "expert")),
        duel("Default against expert", 0, 8, _mirror, bots=(by_default, "expert")),
        duel("Habit against expert", 0, 18, _mirror, bots=(by_habit, "expert")),
    ]


def master_targets(bouts: int, seed: str, work: int = WORK) -> list[Part]:
    """Return the master's targets, on fewer bouts than the others since each takes a second or two."""
    duel = partial(_duel, bouts=-(-bouts // _TIMES_FEWER_FOR_THE_MASTER), seed=seed)
    bot = partial(master, work=work)
    return [
        duel("Master against expert", 58, 100, _mirror, bots=(bot, "expert")),
        duel("Random against master", 0, 8, _mirror, bots=("random", bot)),
    ]


def _crew(bouts: int, seed: str) -> list[Part]:
    """Measure whether Corner cards are a decision: choosing must beat both always and never using them."""
    duel = partial(_duel, bouts=bouts, seed=seed)
    return [
        duel(
            "Expert against one that uses every Corner card",
            51,
            100,
            _mirror,
            bots=("expert", uses_whole_corner),
        ),
        duel(
            "Expert against one that uses no Corner card",
            51,
            100,
            _mirror,
            bots=("expert", never_uses_corner),
        ),
    ]


def _careers(bouts: int, seed: str) -> list[Part]:
    """Measure the cards of real careers, which are all from MMA."""
    trials = ((Tier.PROSPECT, "novice"), (Tier.PROSPECT, "expert"), (Tier.WORLD_CHAMPION, "novice"))
    return [best_against_worst(Discipline.MMA, tier, bot, bouts, seed) for tier, bot in trials]


def _stats(bouts: int, seed: str) -> list[Part]:
    duel = partial(_duel, bouts=bouts * _TIMES_FOR_A_STAT, seed=seed)
    return [
        duel(f"One more point of {stat.title()}", 50.5, 55, partial(_one_more, stat))
        for stat in Stats._fields
    ]


def _corners(bouts: int, seed: str) -> list[Part]:
    bouts *= _TIMES_FOR_THE_RED_CORNER
    return [_duel("Red corner in a mirror match", 48, 52, _mirror, bouts=bouts, seed=seed, swap=False)]


def _searches(bouts: int, seed: str) -> list[Part]:
    return [
        Part(search.planned_bouts(rules, bouts), partial(_search, rules, bouts, seed))
        for rules in STARTERS_BY_RULES
    ]


def _mirror(deck: Deck) -> tuple[Deck, Deck]:
    return deck, deck


def _champion(deck: Deck) -> Deck:
    return deck.with_fighter(reference_fighter(deck.fighter.disciplines[0], Tier.WORLD_CHAMPION))


def _both_spending(deck: Deck) -> tuple[Deck, Deck]:
    rules = home_rules(deck.fighter.disciplines[0])
    return spend_purse(_champion(deck), rules), spend_purse(deck, rules)


def _one_more(stat: str, deck: Deck) -> tuple[Deck, Deck]:
    stats = deck.fighter.stats
    better = stats._replace(**{stat: getattr(stats, stat) + 1})
    return deck.with_fighter(replace(deck.fighter, stats=better)), deck


def _duel(
    name: str,
    low: float,
    high: float,
    decks: Callable[[Deck], tuple[Deck, Deck]],
    *,
    bouts: int,
    seed: str,
    bots: Sequence[str | Bot] = ("novice", "novice"),
    swap: bool = True,
) -> Part:
    """Measure two versions of a starter deck against each other, for all ten, each under its own rules."""
    count = each(bouts, len(Discipline))

    def measure(bench: Bench) -> list[Target]:
        series = _ten_series(decks, bots, count, f"{seed}/{name}", swap)
        return [Target(name, low, high, pooled(bench.run(series)).win_rate)]

    return Part(count * len(Discipline), measure)


def _ten_series(
    decks: Callable[[Deck], tuple[Deck, Deck]],
    bots: Sequence[str | Bot],
    count: int,
    seed: str,
    swap: bool = True,
) -> list[Series]:
    matchups = {d: DeckMatchup(decks(starter_deck(d)), home_rules(d), bots) for d in Discipline}
    return [Series(m, count, f"{seed}/{d}", swap=swap, paired=swap) for d, m in matchups.items()]


def _starters(bouts: int, seed: str) -> list[Part]:
    """Measure the starters in round robins under Striking and MMA rules, and how the bouts end.

    Each other rule set has a mirror match between starters of the discipline that it is named for.
    """
    series: dict[tuple[RuleSet, Discipline, Discipline], Series] = {}
    for rules in RuleSet:
        field = STARTERS_BY_RULES.get(rules) or [Discipline(rules)] * 2
        for one, other in combinations(field, 2):
            matchup = DeckMatchup((starter_deck(one), starter_deck(other)), rules)
            count = each(bouts, len(field) - 1)
            series[rules, one, other] = Series(matchup, count, f"{seed}/{rules}/{one}/{other}")

    def measure(bench: Bench) -> list[Target]:
        samples = dict(zip(series, bench.run(list(series.values())), strict=True))
        targets = []
        for rules, field in STARTERS_BY_RULES.items():
            met = [(pair, sample) for (under, *pair), sample in samples.items() if under == rules]
            targets += [
                Target(f"{deck.label} starter under {rules.label}", 42, 58, record_of(deck, met).win_rate)
                for deck in field
            ]
        by_rules = {
            rules: pooled(sample for key, sample in samples.items() if key[0] == rules) for rules in RuleSet
        }
        return [*targets, *_endings(by_rules)]

    return [Part(sum(one.bouts for one in series.values()), measure)]


def _endings(samples: dict[RuleSet, Sample]) -> Iterator[Target]:
    for rules, sample in samples.items():
        results, under = sample.results, f"under {rules.label}"
        bouts, endings = results.bouts, results.endings
        stoppages, decisions = (sum(endings[key] for key in keys) for keys in (_STOPPAGES, _DECISIONS))
        submissions = (10, 25) if rules is RuleSet.MMA else (0, 0)
        rounds = share(results.round_scores["10-9"], results.round_scores.total(), independent=bouts)
        yield Target(f"KO or TKO {under}", 20, 45, share(stoppages, bouts))
        yield Target(f"Submissions {under}", *submissions, share(endings["submission"], bouts))
        yield Target(f"Split share of decisions {under}", 10, 30, share(endings["split_decision"], decisions))
        yield Target(f"Draws {under}", 0, 4, share(results.draws, bouts))
        yield Target(f"Rounds scored 10-9 {under}", 85, 100, rounds)
    for name, ending in (("Three knockdowns", "tko_knockdowns"), ("Doctor's stoppages", "tko_doctor")):
        rates = {rules: share(s.results.endings[ending], s.results.bouts) for rules, s in samples.items()}
        most = max(rates, key=lambda rules: rates[rules].value)
        yield Target(f"{name} under some rule set", 0.2, 100, rates[most], most.label)


def _search(rules: RuleSet, bouts: int, seed: str, bench: Bench) -> list[Target]:
    names = ("Best one-note plan", "Hill-climbed deck")
    return [
        Target(
            f"{name} against its toughest starter under {rules.label}",
            0,
            70,
            found.win_rate,
            f"{found.challenger.name}, led by {shape_of(found.challenger.deck.fighter)}, "
            f"against {found.toughest.label}",
            format_list(map(Entry, found.challenger.deck.cards)),
        )
        for name, found in zip(names, search.search(bench, rules, bouts, f"{seed}/search"), strict=True)
    ]


TOPICS: Topics = {
    "tiers": _tiers,
    "bots": _bots,
    "master": master_targets,
    "crew": _crew,
    "stats": _stats,
    "careers": _careers,
    "corners": _corners,
    "starters": _starters,
    "search": _searches,
}
