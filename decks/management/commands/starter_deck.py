"""The `starter_deck` command, which prints a starter as a deck list."""

from typing import Any

from django.core.management.base import CommandParser

from common import commands
from decks.presenters import assessment_json
from decks.services.editing import starter_name
from games.text import fold
from games.trading.decks.lists import format_list
from games.trading.decks.rules import assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline


def _as_key(text: str) -> str:
    """Turn a discipline as typed, such as "Muay Thai" or "muay-thai", into its key, muay_thai."""
    return fold(text).replace(" ", "_").replace("-", "_")


class Command(commands.Command):
    help = "Print a discipline's starter deck as a deck list, or with no argument the disciplines."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("discipline", nargs="?", type=_as_key, choices=list(map(str, Discipline)))

    def report(self, **options: Any) -> commands.Report:
        if not options["discipline"]:
            return commands.Report("\n".join(Discipline), {"disciplines": list(Discipline)})
        discipline = Discipline(options["discipline"])
        assessment = assess_cards(starter_deck(discipline).cards)
        text = format_list(assessment.entries, starter_name(discipline))
        return commands.Report(text, {"discipline": discipline, "list": text, **assessment_json(assessment)})
