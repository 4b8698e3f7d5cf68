"""Computes a fighter's disciplines and six stats.

Each stat is the discipline's template, plus a shift from the record, plus points for the tier.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.trading.cards.people import TEMPLATES, tier_points
from games.trading.enums import STAT_LABELS, Discipline, Stats, Tier
from registry.careers.career import GRAPPLING, KNOCKOUTS, Career, CountedBout
from registry.careers.tiers import fighter_basis
from registry.enums import FightResult, Method

LOWEST, HIGHEST = 1, 10
MOST_SHIFT = 2
MOST_LEAN_FROM_TOTALS = Fraction(4)
MOST_DISCIPLINES = 3
BOUTS_FOR_A_DISCIPLINE = 3
ORDINARY_BOUTS = 6
"""Every career is weighed as if it also had this many ordinary bouts, which shrinks a short one's shifts."""
POINTS = Stats(power=4, speed=4, technique=4, defence=4, stamina=5, heart=4)
"""For each stat, this many percentage points above the ordinary rate are worth one stat point."""

STAT_EVIDENCE = {
    "power": gettext_lazy("Won by knockout in %(shown)s of %(of)s."),
    "speed": gettext_lazy("Finished the opponent in round 1 in %(shown)s of %(of)s."),
    "technique": gettext_lazy("Won by submission in %(shown)s of %(of)s."),
    "defence": gettext_lazy("Not beaten in %(shown)s of %(of)s."),
    "stamina": gettext_lazy("Went the distance in %(shown)s of %(of)s."),
    "heart": gettext_lazy("Not stopped in %(shown)s of %(of)s."),
}
"""For each stat, a sentence that says what a bout must show to count as evidence, and how many did."""
# These are the percentages of an ordinary fighter's bouts that show each stat. The template already says a
# boxer submits nobody, so a record is compared with others of its own kind.
_STRIKER = Stats(power=25, speed=10, technique=0, defence=62, stamina=55, heart=83)
_GRAPPLER = Stats(power=0, speed=15, technique=22, defence=60, stamina=60, heart=85)
_ALL_ROUNDER = Stats(power=20, speed=20, technique=14, defence=55, stamina=46, heart=77)
_ORDINARY: dict[str, Stats] = {
    Discipline.MMA: _ALL_ROUNDER,
    **dict.fromkeys(GRAPPLING, _GRAPPLER),
}


class TotalSign(NamedTuple):
    """What a career's totals say about a stat, in place of the bouts whose endings are not known."""

    figure: str
    """The name of the total in a `Tally`, such as `wins`."""
    ordinary: int
    step: int
    """This many more than the ordinary figure are worth a point or, if it is negative, this many fewer."""


# A short career leaves fresh legs and a long one builds lungs. Wins teach craft, and fighting on after
# losses takes heart.
TOTAL_SIGNS = {
    "speed": TotalSign("bouts", 28, -7),
    "technique": TotalSign("wins", 20, 6),
    "stamina": TotalSign("bouts", 36, 7),
    "heart": TotalSign("losses", 7, 2),
}


class StatSource(TypedDict):
    """Where one stat's points came from. The stat is the sum of the first three."""

    template: int
    record: int
    tier: int
    shown: int
    """This many bouts showed the stat's evidence."""
    of: int
    """Enough is known about this many bouts to tell whether they showed it."""
    untold: NotRequired[int]
    """Too little is known about this many bouts, so one of the career's totals was used instead."""
    total: NotRequired[int]
    """The value of that total. `TOTAL_SIGNS` says which it is."""


class StatLine(NamedTuple):
    """One row of the table that explains a card's stats."""

    name: str
    value: int
    template: int
    record: int
    tier: int
    evidence: str


def disciplines_of(career: Career) -> list[Discipline]:
    """Return a fighter's disciplines, the main one first.

    The main one is that of the best title if a title gives the tier, and otherwise the one with the most
    bouts.
    """
    bouts: Counter[str] = Counter()
    for bout, count in career.bouts.items():
        bouts[bout.discipline] += count
    titled = {title.discipline for title in career.titles}
    practised = [discipline for discipline in Discipline if bouts[discipline] or discipline in titled]
    if not practised:
        return []
    practised.sort(key=lambda discipline: (-bouts[discipline], discipline not in titled))
    main = practised[0]
    if (title := career.best_title()) and (basis := fighter_basis(career)) and basis["rule"] == "title":
        main = title.discipline
    others = [d for d in practised if d != main and (bouts[d] >= BOUTS_FOR_A_DISCIPLINE or d in titled)]
    return [main, *others][:MOST_DISCIPLINES]


def stat_sources(career: Career, discipline: Discipline, tier: Tier) -> dict[str, StatSource]:
    """Return where the points of each of a fighter's stats come from."""
    sources = {
        stat: StatSource(template=template, record=0, tier=earned, shown=0, of=0)
        for stat, template, earned in zip(
            Stats._fields, TEMPLATES[discipline], tier_points(discipline, tier), strict=True
        )
    }
    surplus: Counter[str] = Counter()
    for bout, count in career.bouts.items():
        ordinary = _ORDINARY.get(bout.discipline, _STRIKER)
        for stat, shown in _evidence_in(bout).items():
            sources[stat]["of"] += count
            sources[stat]["shown"] += count * shown
            surplus[stat] += count * (100 * shown - getattr(ordinary, stat))
    tally, leans = career.tally(), {}
    for stat, source in sources.items():
        points, bouts = Fraction(surplus[stat], getattr(POINTS, stat)), source["of"]
        untold = tally.bouts - tally.no_contests - bouts
        if untold and (sign := TOTAL_SIGNS.get(stat)):
            source["untold"], source["total"] = untold, getattr(tally, sign.figure)
            lean = Fraction(source["total"] - sign.ordinary, sign.step)
            points += untold * max(-MOST_LEAN_FROM_TOTALS, min(MOST_LEAN_FROM_TOTALS, lean))
            bouts += untold
        leans[stat] = points / (bouts + ORDINARY_BOUTS)
    _shift(sources, leans)
    return sources


def _evidence_in(bout: CountedBout) -> dict[str, bool]:
    """Return, for each stat that the bout says something about, whether it counts in that stat's favour."""
    if bout.result == FightResult.NO_CONTEST:
        return {}
    won, lost = bout.result == FightResult.WIN, bout.result == FightResult.LOSS
    signs = {"defence": not lost}
    if bout.has_known_ending:
        finished = bout.is_stoppage
        signs["power"] = won and bout.method in KNOCKOUTS
        signs["technique"] = won and bout.method == Method.SUBMISSION
        signs["stamina"] = not finished
        signs["heart"] = not (lost and finished)
        # A block could only count against Speed, since it never gives the round of a win.
        if not bout.attested and (bout.round or not (won and finished)):
            signs["speed"] = won and finished and bout.round == 1
    return signs


def _shift(sources: dict[str, StatSource], leans: dict[str, Fraction]) -> None:
    """Move points one at a time from the record's weakest stat to its strongest, so they sum to zero."""

    def unspent(stat: str) -> Fraction:
        return leans[stat] - sources[stat]["record"]

    def has_room(stat: str, step: int) -> bool:
        source = sources[stat]
        return abs(source["record"] + step) <= MOST_SHIFT and LOWEST <= _value(source) + step <= HIGHEST

    while True:
        gains = max((s for s in sources if leans[s] > 0 and has_room(s, 1)), key=unspent, default=None)
        gives = min((s for s in sources if has_room(s, -1)), key=unspent, default=None)
        if gains is None or gives is None or unspent(gains) - unspent(gives) < 2:
            return
        sources[gains]["record"] += 1
        sources[gives]["record"] -= 1


def _value(source: StatSource) -> int:
    return source["template"] + source["record"] + source["tier"]


def stats_from(sources: Mapping[str, StatSource]) -> Stats:
    """Add up each stat's points."""
    return Stats(*(_value(sources[stat]) for stat in Stats._fields))


def explain_stats(sources: Mapping[str, StatSource]) -> list[StatLine]:
    """Return each stat's points, with a sentence about the evidence for them."""
    lines = []
    for stat in Stats._fields:
        source = sources[stat]
        points = source["template"], source["record"], source["tier"]
        lines.append(StatLine(str(STAT_LABELS[stat]), _value(source), *points, _evidence_text(stat, source)))
    return lines


def _evidence_text(stat: str, source: StatSource) -> str:
    sentences = [STAT_EVIDENCE[stat] % source] if source["of"] else []
    if "untold" in source:
        sign = TOTAL_SIGNS[stat]
        figures = {"untold": source["untold"], "total": source["total"], "ordinary": sign.ordinary}
        sentences.append(_totals_text(stat) % figures)
    if sentences:
        return " ".join(sentences)
    if source["record"]:
        return _("No verified bout says anything about this, so it gave up points to the record's strengths.")
    return _("No verified bout says anything about this.")


def _totals_text(stat: str) -> str:
    return {
        "speed": _(
            "Bouts with little detail: %(untold)s. Fewer than %(ordinary)s in all is a sign "
            "of fresh legs, and this career has %(total)s."
        ),
        "technique": _(
            "Bouts with little detail: %(untold)s. More than %(ordinary)s wins is a sign "
            "of skill, and this career has %(total)s."
        ),
        "stamina": _(
            "Bouts with little detail: %(untold)s. More than %(ordinary)s in all is a sign "
            "of stamina, and this career has %(total)s."
        ),
        "heart": _(
            "Bouts with little detail: %(untold)s. Fighting on after more than %(ordinary)s losses is a sign "
            "of heart, and this career has %(total)s."
        ),
    }[stat]
