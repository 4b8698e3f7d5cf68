"""Decides what is on the back of a person's card, for its page, its image, the API and print alike."""

from collections.abc import Iterator
from itertools import chain, islice

from django.utils import timezone
from django.utils.translation import gettext as _

from common import dates
from registry.card_art.card_back import BackLine, CardBack, Figure, WinsBy
from registry.careers.career import Career
from registry.careers.dates import PartialDate, years_text
from registry.careers.queries import career_of
from registry.careers.signatures import feats_of
from registry.enums import TitleLevel, result_mark
from registry.models import AttestedBlock, Card, CardRevision, Profile
from registry.public.records import PublicBout, VerifiedRecord, verified_record

MOST_LINES = 5
MOST_TITLES = 2


def back_of(card: Card) -> CardBack | None:
    """Return the back of a published card, or None if it is from the catalogue and shows nobody."""
    profile, revision = card.profile, card.revision
    if profile is None or revision is None:
        return None
    record = verified_record(profile)
    home = " · ".join(filter(None, (profile.public_gym, profile.country_name)))
    return _of_crew(revision, record, home) if revision.role else _of_fighter(profile, revision, record, home)


def wins_by(career: Career) -> WinsBy:
    """Return how many of a career's wins came by each method."""
    feats = feats_of(career)
    known = feats.knockouts, feats.submissions, feats.decision_wins
    return WinsBy(*known, other=feats.wins - sum(known))


def _of_fighter(profile: Profile, revision: CardRevision, record: VerifiedRecord, home: str) -> CardBack:
    career = career_of(profile)
    wins = wins_by(career)
    fights = map(_fight_line, record.bouts.latest_counted(MOST_LINES))
    return CardBack(
        home=home,
        figures=tuple(_figures(career, record.attested)),
        wins_by=wins if sum(wins) > wins.other else None,
        titles=tuple(islice(_titles(record), MOST_TITLES)),
        signature=revision.signature.shown_name if revision.signature else "",
        signature_why=revision.signature_rule,
        heading=_("Latest fights") if career.results else _("Attested bouts"),
        lines=tuple(islice(chain(fights, map(_block_line, record.attested)), MOST_LINES)),
    )


def _of_crew(revision: CardRevision, record: VerifiedRecord, home: str) -> CardBack:
    lines = (
        BackLine(
            "", fighter.record, fighter.name, fighter.get_discipline_display(), fighter.get_tier_display()
        )
        for fighter in record.cornered[:MOST_LINES]
    )
    figures = (
        Figure(_("Role"), revision.get_role_display()),
        Figure(_("Fighters cornered"), str(len(record.cornered))),
    )
    return CardBack(home, figures, None, (), "", "", _("In the corner of"), tuple(lines))


def _figures(career: Career, blocks: list[AttestedBlock]) -> Iterator[Figure]:
    tally = career.tally()
    yield Figure(_("Won"), str(tally.wins))
    yield Figure(_("Lost"), str(tally.losses))
    yield Figure(_("Drawn"), str(tally.draws))
    years = {day.year for day, _result in career.results}
    years.update(year for block in blocks for year in (block.first_year, block.last_year))
    if years:
        yield Figure(_("Fought"), years_text(min(years), max(years)))


def _titles(record: VerifiedRecord) -> Iterator[str]:
    """Yield the titles won, the best first. Each begins with its level, as its name may claim more."""
    today, levels = timezone.localdate(), TitleLevel.values
    for title in sorted(record.titles, key=lambda title: -levels.index(title.level)):
        if title.date.earliest <= today:
            words = {"level": title.get_level_display(), "year": dates.year(title.year), "name": title.name}
            yield _("%(level)s title, %(year)s · %(name)s") % words


def _fight_line(bout: PublicBout) -> BackLine:
    ended = _("Round %(number)s") % {"number": bout.round} if bout.round else ""
    how = " · ".join(filter(None, (bout.method, ended)))
    where = bout.event or bout.location
    return BackLine(bout.result, result_mark(bout.result), bout.opponent, how, _month(bout.date), where)


def _block_line(block: AttestedBlock) -> BackLine:
    attested = _("Attested by %(name)s") % {"name": block.attested_by}
    return BackLine("", block.record, attested, block.get_discipline_display(), block.years)


def _month(day: PartialDate) -> str:
    return dates.date_format(day.earliest, "M Y") if day.month else str(day)
