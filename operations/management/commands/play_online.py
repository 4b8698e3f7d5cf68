"""The `play_online` command, which plays a user's own bot on a site."""

import logging
import os
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from botkit.client import Client, SiteRefused
from botkit.opponents import Challenges, Opponents, Queue, Tables
from botkit.playing import Player
from common import commands
from common.commands import Report, WrongCall, whole_number
from common.errors import Refused
from games.hosted import GAMES
from games.own_bots import BotFailed, OwnBot


class Command(commands.Command):
    help = (
        "Play your own bot on a site, as the bot account whose token is in RINGSIDE_TOKEN. "
        "Unless told whom to play, it accepts every challenge until it is stopped."
    )
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("bot", metavar="MODULE:FUNCTION", help="As for `simulate --bots`.")
        parser.add_argument("--site", metavar="URL", help="By default RINGSIDE_URL, or else port 8000 here.")
        parser.add_argument("--against", nargs="+", default=[], metavar="BOT", help="The site's own bots.")
        parser.add_argument("--challenge", nargs="+", default=[], metavar="NAME", help="Accounts.")
        parser.add_argument("--queue", action="store_true", help="Be matched with other bot accounts.")
        parser.add_argument(
            "--bouts",
            type=whole_number(1, 1_000_000),
            metavar="N",
            help="Stop after N. By default 1 with --against or --challenge, and otherwise never.",
        )
        parser.add_argument(
            "--deck", help="In the trading game: a deck's id, or a discipline for its starter."
        )
        parser.add_argument("--art", help="In Fight Card!: the art to fight with.")
        parser.add_argument("--seed", default="0", help="For the bot's own dice.")

    def report(self, **options: Any) -> Report:
        opponents = _opponents(options)
        player = Player(_client(options["site"]), _bot(options["bot"]), opponents, options["seed"])
        logging.getLogger("botkit").setLevel(logging.INFO)
        try:
            player.play(options["bouts"] or (1 if isinstance(opponents, Tables) else None))
        except BotFailed as error:
            advice = "Run this again to take the bout up where it stopped."
            raise Refused(f"{error}\n{advice}", code="bot_failed") from error
        except SiteRefused as error:
            raise Refused(str(error), code=error.code) from error
        counts = Counter(result.outcome for result in player.results)
        data = {outcome: counts[outcome] for outcome in ("won", "lost", "drawn")}
        text = "Won {won}, lost {lost}, drawn {drawn}.".format(**data)
        return Report(text, data | {"bouts": [result._asdict() for result in player.results]})


def _client(site: str | None) -> Client:
    url, token = site or settings.SITE_URL, os.environ.get("RINGSIDE_TOKEN", "").strip()
    if not url.startswith(("http://", "https://")):
        raise WrongCall("Give --site as a whole address, such as https://cards.example.org")
    if not (token.isascii() and token.isalnum()):
        raise WrongCall(f"Set RINGSIDE_TOKEN to a token of the bot's account, from {url}/account/tokens/")
    return Client(url, token)


def _bot(name: str) -> OwnBot:
    bot = OwnBot(name)
    try:
        bot.load()
    except BotFailed as error:
        raise WrongCall(str(error)) from error
    return bot


def _opponents(options: Mapping[str, Any]) -> Opponents:
    game = options["game"]
    for name, its_game in (("deck", "trading"), ("art", "fightcard")):
        if options[name] and game != its_game:
            raise WrongCall(f"--{name} is only for the game {its_game}.")
    entry = {name: options[name] for name in ("deck", "art") if options[name]}
    if not (options["against"] or options["challenge"]):
        return (Queue if options["queue"] else Challenges)(game, entry)
    if options["queue"]:
        raise WrongCall("The queue chooses the opponent, so leave out --against and --challenge.")
    return Tables(game, entry, options["against"], options["challenge"])
