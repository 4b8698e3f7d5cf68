"""What every page about one bout needs."""

from itertools import groupby
from typing import Any

from bouts.access import Sight
from bouts.hosting.hosted import HOSTINGS
from bouts.models import Bout, Reign, Status
from bouts.standing import belts
from bouts.wording import winner
from common.links import absolute
from games.hosted import GAMES


def bout_context(sight: Sight) -> dict[str, Any]:
    bout = sight.bout
    undecided = bout.status in (Status.WAITING, Status.LIVE)
    for_the_belt = undecided and bout.belt and belts.at_stake(bout, sight.seats)
    return {
        "bout": bout,
        "sight": sight,
        "hosting": HOSTINGS[bout.game],
        "belt_at_stake": belts.belt_name(bout.game, bout.belt) if for_the_belt else None,
        "link": absolute(bout.get_absolute_url()),
        "invite_link": absolute(bout.invite_path) if sight.seat else None,
    }


def result_context(sight: Sight) -> dict[str, Any]:
    bout = sight.bout
    return {
        "winner": winner(sight.seats),
        "placings": sorted(zip(sight.seats, sight.names, strict=True), key=lambda pair: pair[0].place or 0),
        "judges": _judges_cards(bout),
        "new_reign": Reign.objects.filter(won_in=bout).first() if bout.belt else None,
    }


def _judges_cards(bout: Bout) -> list[dict[str, Any]]:
    names = GAMES[bout.game].judges
    rows = sorted(bout.scorecards.all(), key=lambda row: (list(names).index(row.judge), row.round))
    cards = []
    for judge, group in groupby(rows, key=lambda row: row.judge):
        rounds = list(group)
        red, blue = sum(row.red for row in rounds), sum(row.blue for row in rounds)
        cards.append({"name": names[judge], "rounds": rounds, "red": red, "blue": blue})
    return cards
