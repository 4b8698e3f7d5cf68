"""The `check_deck` command, which checks a deck list with or without a site."""

from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandParser
from django.db import DatabaseError, connection

from common import commands
from common.errors import Refused
from decks.presenters import assessment_json
from decks.services.legality import REGISTRY
from games.trading.decks.list_lines import MAX_BYTES
from games.trading.decks.lists import MAX_COUNT, NO_PEOPLE, BadDeck, PeopleLookup, parse_list
from games.trading.decks.rules import (
    FIGHT_TYPES,
    STANDARD,
    Assessment,
    Finding,
    FindingCode,
    Limits,
    copies,
    of_type,
)
from games.trading.enums import RuleSet, Tier
from registry.models import Card


class Command(commands.Command):
    help = "Check a deck list against the deck rules, and name every problem."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A deck list, or - for standard input.")
        parser.add_argument(
            "--rules", choices=list(map(str, RuleSet)), help="Warn of the cards that this rule set bans."
        )
        parser.add_argument(
            "--purse", type=commands.whole_number(1, 999), default=STANDARD.purse, help="Another Purse."
        )
        parser.add_argument(
            "--copies",
            type=commands.whole_number(1, MAX_COUNT),
            default=STANDARD.copies,
            help="Another limit on copies of a fight card; 30 lifts it.",
        )
        parser.add_argument("--top-tier", choices=list(map(str, Tier)), help="The highest tier of any card.")
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="The file's text encoding, if names are misread."
        )

    def report(self, **options: Any) -> commands.Report:
        rules, top_tier = options["rules"], options["top_tier"]
        limits = Limits(
            purse=options["purse"], copies=options["copies"], top_tier=top_tier and Tier(top_tier)
        )
        try:
            data = commands.read_input(options["file"], MAX_BYTES)
            deck_list = parse_list(data, _people(), options["encoding"])
            assessment = deck_list.assess(limits, rules and RuleSet(rules))
        except BadDeck as error:
            assessment = Assessment((), error.problems)
        return commands.Report(_text(assessment, limits), assessment_json(assessment), ok=assessment.legal)

    def refusal_data(self, error: Refused) -> Mapping[str, Any]:
        return assessment_json(Assessment((), (Finding(FindingCode.UNREADABLE, error.detail),)))


def _people() -> PeopleLookup:
    """Return the registry's cards of real people, or none if no site has been set up."""
    if commands.missing_database_file():
        return NO_PEOPLE
    try:
        return REGISTRY if Card._meta.db_table in connection.introspection.table_names() else NO_PEOPLE
    except DatabaseError as error:
        raise Refused(f"The database cannot be opened: {error}", code="no_database") from error


def _text(assessment: Assessment, limits: Limits) -> str:
    verdict = "Legal" if assessment.legal else "Not legal"
    fighter = assessment.fighter.name if assessment.fighter else "no Fighter"
    fight_cards = copies(of_type(assessment.entries, *FIGHT_TYPES))
    summary = f"{verdict}: {fighter}, {fight_cards} fight cards, Purse {assessment.purse} of {limits.purse}."
    lines = [summary if assessment.entries else "Not legal."]
    for heading, findings in (("Problems:", assessment.problems), ("Warnings:", assessment.warnings)):
        if findings:
            lines += ["", heading, *(f"  {finding}" for finding in findings)]
    return "\n".join(lines)
