"""The `simulate` command, which plays bouts between bots and counts the results."""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from common import commands
from common.commands import Report, WrongCall, read_input, whole_number
from common.errors import Refused
from games.hosted import GAMES
from games.interface import Bot, Game, UnknownVersion
from games.own_bots import BotFailed, OwnBot
from games.simulation import Fixture, Results, StandardFixture, simulate
from games.trading.balance.matchup import DeckMatchup
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import reference_fighter
from games.trading.decks.deck import Deck
from games.trading.decks.list_lines import MAX_BYTES
from games.trading.decks.lists import BadDeck, read_deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet, Tier
from games.trading.game import STANDARD_DISCIPLINE, TradingGame

_TRADING_OPTIONS = ("rules", "title", "decks", "tiers")


class Command(commands.Command):
    help = "Play a game between bots many times, and count the results."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("--bouts", type=whole_number(1, 10_000_000), default=1000, metavar="N")
        parser.add_argument("--seed", default="0", help="The same seed gives the same results.")
        parser.add_argument(
            "--bots",
            nargs="+",
            metavar="BOT",
            help="One for each seat: a bot's name, or MODULE:FUNCTION for your own. Novices by default.",
        )
        parser.add_argument(
            "--rules-version", type=whole_number(1, 1000), metavar="N", help="The newest by default."
        )
        parser.add_argument(
            "--jobs", type=whole_number(1, 256), default=1, metavar="N", help="Processes to use."
        )
        trading = parser.add_argument_group("for the trading game")
        trading.add_argument(
            "--rules", choices=[rules.value for rules in RuleSet], help="By default, the first deck's own."
        )
        trading.add_argument("--title", action="store_true", help="Five rounds.")
        trading.add_argument(
            "--decks", nargs=2, metavar="DECK", help="Each a discipline or a deck list file."
        )
        trading.add_argument(
            "--tiers",
            nargs=2,
            choices=[tier.value for tier in Tier],
            metavar="TIER",
            help="Lead each deck with a reference fighter of this tier.",
        )

    def report(self, **options: Any) -> Report:
        game = GAMES[options["game"]]
        bots = _bots(game, options["bots"])
        version = _version(game, options["rules_version"])
        fixture = _fixture(game, bots, version, options)
        began = time.perf_counter()
        with tqdm(total=options["bouts"], unit="bout", disable=None, leave=False) as bar:
            try:
                results = simulate(fixture, options["bouts"], options["seed"], options["jobs"], bar.update)
            except BotFailed as error:
                raise Refused(str(error), code="bot_failed") from error
            except BrokenProcessPool as error:
                playing = ", ".join(map(str, bots))
                raise Refused(f"A process died while it played {playing}.", code="bot_failed") from error
        seconds = time.perf_counter() - began
        data = {
            "rules_version": version,
            "bouts": results.bouts,
            "wins": [results.wins[seat] for seat in range(len(bots))],
            "draws": results.draws,
            "endings": {key: results.endings[key] for key in game.endings if results.endings[key]},
            "round_scores": dict(sorted(results.round_scores.items(), key=lambda item: (-item[1], item[0]))),
            "decisions": results.decisions,
            "seconds": round(seconds, 4),
            "digest": results.digest,
        }
        return Report(_as_text(game, bots, results, data), data)


def _version(game: Game, named: int | None) -> int:
    version = named or game.versions[-1]
    try:
        game.check_version(version)
    except UnknownVersion as error:
        raise WrongCall(f"{error} Choose from {', '.join(map(str, game.versions))}.") from error
    return version


def _bot(game: Game, name: str) -> str | Bot:
    if name in game.bots:
        return name
    if ":" not in name:
        choices = f"Choose from {', '.join(game.bots)}, or name your own as MODULE:FUNCTION."
        raise WrongCall(f"There is no bot {name!r}. {choices}")
    bot = OwnBot(name)
    try:
        bot.load()
    except BotFailed as error:
        raise WrongCall(str(error)) from error
    return bot


def _bots(game: Game, named: Sequence[str] | None) -> Sequence[str | Bot]:
    bots = [_bot(game, name) for name in named or ["novice"] * game.seats[0]]
    if len(bots) not in game.seats:
        fewest, most = game.seats[0], game.seats[-1]
        seats = fewest if fewest == most else f"{fewest} to {most}"
        raise WrongCall(f"{game.name} has {seats} seats. Name one bot for each.")
    return bots


def _fixture(game: Game, bots: Sequence[str | Bot], version: int, options: Mapping[str, Any]) -> Fixture:
    if not isinstance(game, TradingGame):
        for name in _TRADING_OPTIONS:
            if options[name]:
                raise WrongCall(f"--{name} is only for the trading game.")
        return StandardFixture(game.key, bots, version)
    names = options["decks"] or [STANDARD_DISCIPLINE] * 2
    by_name = {name: _deck(name, version) for name in dict.fromkeys(names)}
    decks = [by_name[name] for name in names]
    if options["tiers"]:
        decks = [
            deck.with_fighter(reference_fighter(deck.fighter.disciplines[0], Tier(tier)))
            for deck, tier in zip(decks, options["tiers"], strict=True)
        ]
    rules = RuleSet(options["rules"] or home_rules(decks[0].fighter.disciplines[0]))
    return DeckMatchup(decks, rules, bots, options["title"], version)


def _deck(name: str, version: int) -> Deck:
    if name in list(Discipline):
        return starter_deck(Discipline(name), version)
    try:
        deck = read_deck(read_input(name, MAX_BYTES))
    except BadDeck as error:
        raise Refused(f"{name} cannot be played.\n{error}", code="illegal_deck") from error
    except Refused as error:
        hint = f"A deck is a file or one of {', '.join(Discipline)}."
        raise Refused(f"{error.detail} {hint}", code=error.code) from error
    # A list is read against the newest catalogue, whose numbers an earlier version did not have.
    cards = catalogue(version)
    if later := [card.name for card in deck.cards if card.id in catalogue().keys() - cards.keys()]:
        raise Refused(f"{name} has {later[0]}, which rules version {version} lacks.", code="illegal_deck")
    return Deck(tuple(cards.get(card.id, card) for card in deck.cards))


def _as_text(game: Game, bots: Sequence[str | Bot], results: Results, data: Mapping[str, Any]) -> str:
    def row(label: str, count: int, total: int) -> str:
        return f"  {label:<26}{count:>10,}{count / total:>8.1%}"

    lines = [f"{game.name}, rules version {data['rules_version']}: {results.bouts:,} played", "", "Wins"]
    lines += [row(f"Seat {seat} ({bot})", results.wins[seat], results.bouts) for seat, bot in enumerate(bots)]
    lines += [row("Draws", results.draws, results.bouts), "", "Endings"]
    lines += [row(game.endings[key], count, results.bouts) for key, count in data["endings"].items()]
    if rounds := results.round_scores.total():
        lines += ["", "Round scores"]
        lines += [row(score, count, rounds) for score, count in data["round_scores"].items()]
    lines += ["", f"{results.decisions:,} decisions in {data['seconds']:.1f} s. Digest {results.digest}"]
    return "\n".join(lines)
