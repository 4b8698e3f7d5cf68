"""Compares two fighters: their figures side by side, their meetings and their common opponents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import Refused
from games.text import fold
from games.trading.enums import CardType
from registry.card_art.card_back import WinsBy
from registry.careers.queries import careers_of
from registry.enums import BoutKind
from registry.models import Card, Profile, RecordEntry
from registry.models.careers import NEWEST_FIRST, UNKNOWN_OPPONENT, still_to_come
from registry.models.profiles import RETIRED_FIGHTER
from registry.models.search_columns import search_key
from registry.public.backs import wins_by
from registry.public.records import PublicBout, PublicBouts

MOST_MEETINGS = 20
MOST_OPPONENTS = 20
MOST_BOUTS_WITH_EACH = 5
_NOBODY = {"", fold(RETIRED_FIGHTER), fold(UNKNOWN_OPPONENT)}


@dataclass(frozen=True, slots=True)
class Side:
    """One of the two fighters."""

    profile: Profile
    card: Card | None
    wins_by: WinsBy
    titles: int


@dataclass(frozen=True, slots=True)
class Meeting:
    """A bout between the two, as it reads on the record of the one who is `told_by`."""

    bout: PublicBout
    told_by: Profile
    by_name: bool
    """The record only has a typed name, which could be a namesake's."""


@dataclass(frozen=True, slots=True)
class CommonOpponent:
    name: str
    id: int | None
    by_name: bool
    """One of the records only has a typed name, which could be a namesake's."""
    red: list[PublicBout]
    blue: list[PublicBout]


@dataclass(frozen=True, slots=True)
class Comparison:
    red: Side
    blue: Side
    meetings: list[Meeting]
    common_opponents: list[CommonOpponent]
    """The common opponents whom the red corner met most recently."""
    common_opponent_count: int

    @property
    def has_typed_names(self) -> bool:
        return any(each.by_name for each in self.meetings) or any(
            each.by_name for each in self.common_opponents
        )


class _Contest(NamedTuple):
    """As much of a bout as it takes to tell who it was against."""

    entry_id: int
    opponent_id: int | None
    name: str
    """The opponent's folded name."""


def compare(red: Profile, blue: Profile) -> Comparison:
    """Compare two people from `public_fighter`. An opponent who is not public is left out."""
    if red == blue:
        raise Refused(_("Choose two different fighters."), code="same_profile")
    reds, blues = _contests(red), _contests(blue)
    meetings = _against(reds, blue)[:MOST_MEETINGS], _against(blues, red)[:MOST_MEETINGS]
    shared = list(_shared(_by_opponent(reds, blue), _by_opponent(blues, red)))
    shown = [[bouts[:MOST_BOUTS_WITH_EACH] for bouts in both] for both in shared[:MOST_OPPONENTS]]
    red_bouts, blue_bouts = (
        PublicBouts(person).by_entry(
            each.entry_id for bouts in (meetings[side], *(both[side] for both in shown)) for each in bouts
        )
        for side, person in enumerate((red, blue))
    )
    told = [
        [Meeting(bouts[each.entry_id], person, each.opponent_id is None) for each in contests]
        for person, contests, bouts in zip((red, blue), meetings, (red_bouts, blue_bouts), strict=True)
    ]
    opponents = [
        _common_opponent(
            [red_bouts[each.entry_id] for each in ours], [blue_bouts[each.entry_id] for each in theirs]
        )
        for ours, theirs in shown
    ]
    return Comparison(*_sides(red, blue), _once_each(*told), opponents, len(shared))


def recent_opponents(profile: Profile, most: int) -> list[int]:
    """Return the ids of the public people whom a fighter has met, the latest first."""
    return list(dict.fromkeys(each.opponent_id for each in _contests(profile) if each.opponent_id))[:most]


def _sides(red: Profile, blue: Profile) -> tuple[Side, Side]:
    careers = careers_of([red.pk, blue.pk]).by_profile

    def side(person: Profile) -> Side:
        card = next((card for card in person.cards.all() if card.type == CardType.FIGHTER), None)
        return Side(person, card, wins_by(careers[person.pk]), len(careers[person.pk].titles))

    return side(red), side(blue)


def _contests(profile: Profile) -> list[_Contest]:
    """Return a person's contests with anybody who can be named, newest first."""
    entries = RecordEntry.objects.verified().about(profile.pk).filter(kind=BoutKind.CONTEST)
    rows = list(
        entries.exclude(still_to_come())
        .order_by(*NEWEST_FIRST)
        .values_list("pk", "fighter", "opponent", "opponent_name")
    )
    linked = {pk for _pk, *both, _typed in rows for pk in both if pk}
    names = dict(Profile.objects.public().filter(pk__in=linked).values_list("pk", "search_name"))
    contests = []
    for pk, fighter, opponent, typed in rows:
        other = opponent if fighter == profile.pk else fighter
        name = names.get(other, "") if other else search_key(typed)
        if name not in _NOBODY:
            contests.append(_Contest(pk, other, name))
    return contests


def _is_against(contest: _Contest, person: Profile) -> bool:
    return contest.opponent_id == person.pk if contest.opponent_id else contest.name == person.search_name


def _against(contests: list[_Contest], person: Profile) -> list[_Contest]:
    return [each for each in contests if _is_against(each, person)]


def _once_each(reds: list[Meeting], blues: list[Meeting]) -> list[Meeting]:
    """Return the meetings newest first, without those of the blue corner's that the red corner tells too."""
    unmatched, meetings = [each for each in reds if each.by_name], list(reds)
    for meeting in (each for each in blues if each.by_name):
        if same := next((each for each in unmatched if each.bout.date.overlaps(meeting.bout.date)), None):
            unmatched.remove(same)
        else:
            meetings.append(meeting)
    return sorted(meetings, key=lambda each: each.bout.date.earliest, reverse=True)[:MOST_MEETINGS]


_ByOpponent = dict[str, dict[int | None, list[_Contest]]]


def _by_opponent(contests: Iterable[_Contest], other_corner: Profile) -> _ByOpponent:
    """Group contests by the opponent's name, and then by their id, which is None for a typed name."""
    grouped: _ByOpponent = defaultdict(lambda: defaultdict(list))
    for each in contests:
        if not _is_against(each, other_corner):
            grouped[each.name][each.opponent_id].append(each)
    return grouped


def _shared(reds: _ByOpponent, blues: _ByOpponent) -> Iterator[tuple[list[_Contest], list[_Contest]]]:
    """Yield both corners' contests with each opponent that they share.

    A typed name is taken for a profile of that name, unless the two have fought several such profiles.
    """
    for name, ours in reds.items():
        if not (theirs := blues.get(name)):
            continue
        if len((ours.keys() | theirs.keys()) - {None}) <= 1:
            yield _together(ours), _together(theirs)
        else:
            yield from ((ours[pk], theirs[pk]) for pk in ours if pk in theirs)


def _together(groups: dict[int | None, list[_Contest]]) -> list[_Contest]:
    return [each for contests in groups.values() for each in contests]


def _common_opponent(red: list[PublicBout], blue: list[PublicBout]) -> CommonOpponent:
    bouts = [*red, *blue]
    known = next((each for each in bouts if each.opponent_id), bouts[0])
    by_name = any(each.opponent_id is None for each in bouts)
    red, blue = (sorted(side, key=lambda each: each.date.earliest, reverse=True) for side in (red, blue))
    return CommonOpponent(known.opponent, known.opponent_id, by_name, red, blue)
