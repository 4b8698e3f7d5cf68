"""The `rehearse` command, which plays a format through with invented results."""

from itertools import groupby
from typing import Any

from django.core.management.base import CommandParser

from common import commands
from common.commands import Report, WrongCall, whole_number
from tournaments.api.request_serializers import LARGEST_TABLE
from tournaments.formats.match import Match
from tournaments.formats.plan import MAX_FIELD, Format, Plan
from tournaments.formats.rehearsal import at_random, favourites, rehearse


class Command(commands.Command):
    help = "Plays out a format with the real pairing code, to plan an event."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        count = whole_number(1, MAX_FIELD)
        parser.add_argument("format", choices=Format.values)
        parser.add_argument("--entrants", type=int, required=True)
        parser.add_argument(
            "--rounds", type=count, default=0, help="Of Swiss. By default, enough for a winner."
        )
        parser.add_argument("--seed", default="0", help="For random results.")
        parser.add_argument("--results", choices=["favourites", "random"], default="favourites")
        parser.add_argument("--groups", type=count, default=1, help="Of a round robin.")
        parser.add_argument("--cut", type=count, default=0, help="How many go on to a knockout.")
        parser.add_argument("--table-size", type=whole_number(2, LARGEST_TABLE), default=2, help="In Swiss.")
        parser.add_argument("--third-place", action="store_true", help="In single elimination.")
        parser.add_argument("--no-reset", action="store_true", help="In double elimination.")

    def report(self, **options: Any) -> Report:
        format = Format(options["format"])
        if options["rounds"] and format != Format.SWISS:
            raise WrongCall("--rounds is for swiss. Other formats have as many rounds as they need.")
        chosen = {name: options[name] for name in ("rounds", "groups", "cut", "table_size", "third_place")}
        plan = Plan(format=format, reset=not options["no_reset"], **chosen)
        decide = favourites if options["results"] == "favourites" else at_random(str(options["seed"]))
        rehearsal = rehearse(plan, options["entrants"], decide)
        matches = [match for match in rehearsal.state.matches if match.entrants]
        standings = rehearsal.state.standings
        played = sum(len(match.entrants) > 1 for match in matches)
        lines = [
            f"{title}: {', '.join(map(_describe, round))}"
            for title, round in groupby(matches, key=lambda match: match.title)
        ]
        lines += [
            f"Place {place}: seed {', '.join(str(row.entrant) for row in rows)}"
            for place, rows in groupby(standings, key=lambda row: row.place)
        ]
        lines.append(f"Matches to play: {played:,}. Slowest pairing: {rehearsal.pairing_seconds:.3f} s.")
        data = {
            "matches": list(map(_as_json, matches)),
            "standings": [
                {"seed": row.entrant, "place": row.place, "points": row.points} for row in standings
            ],
            "pairing_seconds": rehearsal.pairing_seconds,
        }
        return Report("\n".join(lines), data)


def _as_json(match: Match) -> dict[str, object]:
    red, blue, *_ = *match.entrants, None
    return {
        "round": match.round,
        "bracket": match.bracket.value,
        "red": red,
        "blue": blue,
        "winner": match.winner,
        "seeds": match.entrants,
    }


def _describe(match: Match) -> str:
    others = " and ".join(str(entrant) for entrant in match.entrants if entrant != match.winner)
    if match.winner is None:
        return f"{others} draw"
    return f"{match.winner} beats {others}" if others else f"{match.winner} has a bye"
