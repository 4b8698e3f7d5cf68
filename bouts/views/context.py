"""The template context that the pages about one bout share."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, Reign, Status, Unrated
from bouts.presenters import winner
from bouts.rankings import belts
from bouts.rankings.stakes import Stakes, if_conceded
from bouts.services.access import Viewpoint
from bouts.stage.links import poster_url
from common.web.links import public_url
from games.hosted import GAMES


def bout_context(viewpoint: Viewpoint) -> dict[str, Any]:
    bout = viewpoint.bout
    return stakes_context(viewpoint) | {
        "bout": bout,
        "viewpoint": viewpoint,
        "adapter": ADAPTERS[bout.game],
        "link": public_url(bout.get_absolute_url()),
        "poster": poster_url(bout),
        "invite_link": public_url(bout.invite_path) if viewpoint.seat else None,
    }


def stakes_context(viewpoint: Viewpoint) -> dict[str, Any]:
    """Return what the label and the question before conceding say of ratings and belts."""
    bout, stakes = viewpoint.bout, viewpoint.stakes
    undecided = bout.status in (Status.WAITING, Status.LIVE)
    for_the_belt = undecided and stakes.for_belt and belts.at_stake(bout, viewpoint.seats)
    belt = belts.belt_name(bout.game, bout.belt) if for_the_belt else None
    context = {"belt_at_stake": belt, "why_unrated": _why_unrated(bout, stakes)}
    if viewpoint.seat and bout.status == Status.LIVE:
        context["concede_question"] = _concede_question(if_conceded(bout, stakes, viewpoint.seat), belt)
    return context


def _why_unrated(bout: Bout, stakes: Stakes) -> str:
    """Return why a bout that was arranged as rated does not count, or "" if there is nothing to say."""
    reason = stakes.unrated_because
    if reason is None or reason == Unrated.CANCELLED or not bout.rated:
        return ""
    is_open_to_change = bout.status != Status.FINISHED and not bout.unrated_because
    if reason == Unrated.REPEAT and is_open_to_change and (bout.by_correspondence or bout.event_count):
        return _(
            "The same players get one rated result a day, so this counts only if it ends on a later day."
        )
    return str(reason.label)


def _concede_question(stakes: Stakes, belt: str | None) -> str:
    sentences = [_("Give up this bout?")]
    if stakes.rated:
        sentences.append(_("It counts as a rated loss."))
    if stakes.for_belt and belt:
        sentences.append(_("Your opponent will hold the %(belt)s.") % {"belt": belt})
    elif not stakes.rated:
        sentences.append(_("No rating or belt will change for you."))
    return " ".join(sentences)


def result_context(viewpoint: Viewpoint) -> dict[str, Any]:
    """Return the winner, the placings, the judges' cards and any new reign of a finished bout."""
    bout = viewpoint.bout
    won, judges = winner(viewpoint.seats), _judges_cards(bout)
    return {
        "winner": won,
        "placings": sorted(
            zip(viewpoint.seats, viewpoint.names, strict=True), key=lambda pair: pair[0].place or 0
        ),
        "judges": judges,
        "went_to_the_cards": bool(judges) and ("decision" in bout.ending or not won),
        "new_reign": Reign.objects.filter(won_in=bout).first() if bout.belt else None,
    }


def _judges_cards(bout: Bout) -> list[dict[str, Any]]:
    game = GAMES[bout.game]
    names = game.judges
    rows = sorted(bout.scorecards.all(), key=lambda row: (list(names).index(row.judge), row.round))
    cards = []
    for judge, group in groupby(rows, key=lambda row: row.judge):
        rounds = [replace(row.as_score(), reason=game.describe_score(row.as_score())) for row in group]
        red, blue = sum(row.red for row in rounds), sum(row.blue for row in rounds)
        cards.append({"name": names[judge], "rounds": rounds, "red": red, "blue": blue})
    return cards
