"""Holds the tier thresholds: the bouts or the title that each tier needs.

It also works out a career's tier, explains the rule that gave it, and says what the next tier needs.
"""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.text import listed
from games.trading.enums import Tier
from registry.careers.career import Career
from registry.enums import TitleLevel


class BoutThreshold(NamedTuple):
    """The verified bouts that a tier needs: how many, and whether winning or professional."""

    bouts: int
    winning: bool = False
    pro_only: bool = False
    """A threshold that counts only professional bouts needs a winning record too."""

    def __str__(self) -> str:
        if self.pro_only:
            words = _("%(count)s or more verified professional bouts with a winning record")
        elif self.winning:
            words = _("%(count)s or more verified bouts with a winning record")
        else:
            words = _("%(count)s or more verified bouts")
        return words % {"count": self.bouts}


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


_LEVELS_IN_A_SENTENCE = {
    TitleLevel.REGIONAL: pgettext_lazy("level of a title in a sentence", "regional"),
    TitleLevel.NATIONAL: pgettext_lazy("level of a title in a sentence", "national"),
    TitleLevel.MAJOR_STADIUM: pgettext_lazy("level of a title in a sentence", "major stadium"),
    TitleLevel.MAJOR_PROMOTION: pgettext_lazy("level of a title in a sentence", "major promotion"),
    TitleLevel.CONTINENTAL: pgettext_lazy("level of a title in a sentence", "continental"),
    TitleLevel.INTERNATIONAL: pgettext_lazy("level of a title in a sentence", "international"),
    TitleLevel.WORLD: pgettext_lazy("level of a title in a sentence", "world"),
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
    facts: dict[str, object] = {**basis, "tier": tier.label}
    match basis["rule"]:
        case "title":
            facts["level"] = _LEVELS_IN_A_SENTENCE[TitleLevel(basis["level"])]
            return _("%(tier)s is earned by a verified %(level)s title.") % facts
        case "bouts":
            facts["rule"] = rule = BOUT_THRESHOLDS[tier]
            if rule.winning:
                words = _(
                    "%(tier)s is earned by %(rule)s. "
                    "This career has %(bouts)s (%(wins)s won, %(losses)s lost)."
                )
                return words % facts
            return _("%(tier)s is earned by %(rule)s. This career has %(bouts)s.") % facts
        case "cornered":
            return _("%(tier)s is the tier of the best verified fighter cornered.") % facts
        case "crew":
            return _("Verified crew start at %(tier)s, until they corner a fighter of a higher tier.") % facts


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
    by_title = titles_for(tier) or _("any verified title")
    if rule is None:
        return NextTier(tier, [by_title], 0, 0)
    bouts = career.tally(pro_only=rule.pro_only).bouts
    return NextTier(tier, [_missing_bouts(career, rule), by_title], bouts, rule.bouts)


def titles_for(tier: Tier) -> str:
    """Return, in words, the titles that earn exactly this tier. There are none for a Prospect."""
    levels = [str(_LEVELS_IN_A_SENTENCE[level]) for level, earned in TITLE_TIERS.items() if earned is tier]
    return _("a verified %(levels)s title") % {"levels": listed(levels, "or")} if levels else ""


def _missing_bouts(career: Career, rule: BoutThreshold) -> str:
    tally = career.tally(pro_only=rule.pro_only)
    bouts = rule.bouts - tally.bouts
    wins = tally.losses + 1 - tally.wins if rule.winning else 0
    if wins >= bouts and rule.pro_only:
        words = ngettext(
            "%(count)s more verified professional win, for a winning record",
            "%(count)s more verified professional wins, for a winning record",
            wins,
        )
    elif wins >= bouts:
        words = ngettext(
            "%(count)s more verified win, for a winning record",
            "%(count)s more verified wins, for a winning record",
            wins,
        )
    elif rule.pro_only:
        words = ngettext(
            "%(count)s more verified professional bout, ending with more wins than losses",
            "%(count)s more verified professional bouts, ending with more wins than losses",
            bouts,
        )
    elif rule.winning:
        words = ngettext(
            "%(count)s more verified bout, ending with more wins than losses",
            "%(count)s more verified bouts, ending with more wins than losses",
            bouts,
        )
    else:
        words = ngettext("%(count)s more verified bout", "%(count)s more verified bouts", bouts)
    return words % {"count": max(wins, bouts)}
