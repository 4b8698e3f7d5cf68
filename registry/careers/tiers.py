"""Holds the tier thresholds: the bouts or the title that each tier needs.

It also works out a career's tier, explains the rule that gave it, and says what the next tier needs.
"""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from django.template.defaultfilters import pluralize

from games.text import listed
from games.trading.enums import Tier
from registry.careers.career import Career
from registry.enums import TitleLevel


class BoutThreshold(NamedTuple):
    """The verified bouts that a tier needs: how many, and whether winning or professional."""

    bouts: int
    winning: bool = False
    pro_only: bool = False

    def __str__(self) -> str:
        bouts = f"{self.bouts} or more verified {'professional ' if self.pro_only else ''}bouts"
        return f"{bouts} with a winning record" if self.winning else bouts


BOUT_THRESHOLDS = {
    Tier.PROSPECT: BoutThreshold(3),
    Tier.CONTENDER: BoutThreshold(10),
    Tier.ELITE: BoutThreshold(25, winning=True),
    Tier.LEGEND: BoutThreshold(50, winning=True, pro_only=True),
}
TITLE_TIERS = {
    TitleLevel.REGIONAL: Tier.CONTENDER,
    TitleLevel.NATIONAL: Tier.ELITE,
    TitleLevel.MAJOR_STADIUM: Tier.ELITE,
    TitleLevel.MAJOR_PROMOTION: Tier.ELITE,
    TitleLevel.CONTINENTAL: Tier.LEGEND,
    TitleLevel.INTERNATIONAL: Tier.LEGEND,
    TitleLevel.WORLD: Tier.WORLD_CHAMPION,
}


class TierBasis(TypedDict):
    """The rule and the numbers that gave a card its tier. Each revision stores one, so it holds no names."""

    tier: str
    rule: Literal["bouts", "title", "cornered", "crew"]
    bouts: NotRequired[int]
    wins: NotRequired[int]
    losses: NotRequired[int]
    level: NotRequired[str]
    title_id: NotRequired[int]
    fighter_id: NotRequired[int]


def tier_of(career: Career) -> Tier | None:
    basis = fighter_basis(career)
    return Tier(basis["tier"]) if basis else None


def fighter_basis(career: Career) -> TierBasis | None:
    """Return the basis of the highest tier that a career earns, or None if it earns none.

    Where a title and the bouts give the same tier, the title is named.
    """
    met: list[TierBasis] = []
    if title := career.best_title():
        met.append(
            TierBasis(tier=TITLE_TIERS[title.level], rule="title", level=title.level, title_id=title.title_id)
        )
    tallies = {pro_only: career.tally(pro_only=pro_only) for pro_only in (False, True)}
    for tier, rule in BOUT_THRESHOLDS.items():
        tally = tallies[rule.pro_only]
        if tally.bouts >= rule.bouts and (tally.wins > tally.losses or not rule.winning):
            met.append(
                TierBasis(tier=tier, rule="bouts", bouts=tally.bouts, wins=tally.wins, losses=tally.losses)
            )
    return max(met, key=lambda basis: Tier(basis["tier"]).rank, default=None)


def crew_basis(cornered: dict[int, Tier]) -> TierBasis:
    """Return the basis of a Corner card's tier, given the tier of each fighter cornered by their id.

    Verified crew start as Prospects.
    """
    if not cornered:
        return TierBasis(tier=Tier.PROSPECT, rule="crew")
    best = max(sorted(cornered), key=lambda fighter_id: cornered[fighter_id].rank)
    return TierBasis(tier=cornered[best], rule="cornered", fighter_id=best)


def explain_tier(basis: TierBasis) -> str:
    """Return a sentence or two that say how the tier was earned."""
    tier = Tier(basis["tier"])
    match basis["rule"]:
        case "title":
            return f"{tier.label} is earned by a verified {TitleLevel(basis['level']).label.lower()} title."
        case "bouts":
            rule = BOUT_THRESHOLDS[tier]
            record = f" ({basis['wins']} won, {basis['losses']} lost)" if rule.winning else ""
            return f"{tier.label} is earned by {rule}. This career has {basis['bouts']}{record}."
        case "cornered":
            return f"{tier.label} is the tier of the best verified fighter cornered."
        case "crew":
            return f"Verified crew start at {tier.label}, until they corner a fighter of a higher tier."


class NextTier(NamedTuple):
    """The tier above a career's present one, and what it takes to get there."""

    tier: Tier
    ways: list[str]
    """Any one of these ways is enough to reach the tier."""
    bouts: int
    bouts_needed: int
    """This is 0 if no number of bouts reaches the tier."""


def next_tier(career: Career) -> NextTier | None:
    """Return what a career still needs for the next tier, or None if it is at the top."""
    now = tier_of(career)
    if now is Tier.WORLD_CHAMPION:
        return None
    tier = list(Tier)[now.rank + 1 if now else 0]
    rule = BOUT_THRESHOLDS.get(tier)
    by_title = titles_for(tier) or "any verified title"
    if rule is None:
        return NextTier(tier, [by_title], 0, 0)
    bouts = career.tally(pro_only=rule.pro_only).bouts
    return NextTier(tier, [_missing_bouts(career, rule), by_title], bouts, rule.bouts)


def titles_for(tier: Tier) -> str:
    """Return, in words, the titles that earn exactly this tier. There are none for a Prospect."""
    levels = [level.label.lower() for level, earned in TITLE_TIERS.items() if earned is tier]
    return f"a verified {listed(levels, 'or')} title" if levels else ""


def _missing_bouts(career: Career, rule: BoutThreshold) -> str:
    tally = career.tally(pro_only=rule.pro_only)
    verified = "verified professional" if rule.pro_only else "verified"
    bouts = rule.bouts - tally.bouts
    wins = tally.losses + 1 - tally.wins if rule.winning else 0
    if wins >= bouts:
        return f"{wins} more {verified} win{pluralize(wins)}, for a winning record"
    ending = ", ending with more wins than losses" if rule.winning else ""
    return f"{bouts} more {verified} bout{pluralize(bouts)}{ending}"
