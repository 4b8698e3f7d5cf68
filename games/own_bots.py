"""Lets a simulation play a bot that its user wrote, and says what went wrong if the bot fails.

This imports and runs whatever it is told to, so only the command line may use it, and never the site.
"""

import json
import pickle
import sys
import sysconfig
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from textwrap import shorten

from games.dice import Dice
from games.interface import Bot, Event, Json, Prompt
from games.translation import gettext as _

_LONGEST_QUOTE = 400


class BotFailed(Exception):
    """A user's bot cannot be imported, raised an error or broke the rules. The message says which."""


@dataclass(frozen=True)
class OwnBot:
    """The bot that is named MODULE:FUNCTION. Each process that plays it imports it."""

    name: str

    def __str__(self) -> str:
        return self.name

    def load(self) -> Bot:
        return _imported(self.name)

    def __call__(self, view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
        function = self.load()
        # An engine shares these between bouts, and a bot may well sort or empty a list in them.
        view, prompt = pickle.loads(pickle.dumps((view, prompt)))
        try:
            # Standard output is for the report.
            with redirect_stdout(sys.stderr):
                action = function(view, prompt, list(events), dice)
        except (Exception, SystemExit) as error:
            raise BotFailed(_("It raised %(error)s") % {"error": _described(error)}) from error
        try:
            as_a_client_would_send_it: Json = json.loads(json.dumps(action))
        except (TypeError, ValueError, RecursionError) as error:
            text = _("It returned %(value)s, which is not JSON.")
            raise BotFailed(text % {"value": quoted(repr(action))}) from error
        return as_a_client_would_send_it


def quoted(text: str) -> str:
    """Return a bot's own text on one line, cut to a length that suits a message."""
    return shorten(text, _LONGEST_QUOTE, placeholder="…")


@cache
def _imported(name: str) -> Bot:
    try:
        with redirect_stdout(sys.stderr):
            function: Bot = resolve_name(name)
    except (Exception, SystemExit) as error:
        text = _("The bot %(bot)s cannot be imported as MODULE:FUNCTION from PYTHONPATH: %(error)s")
        raise BotFailed(text % {"bot": name, "error": _described(error)}) from error
    if not callable(function):
        raise BotFailed(_("The bot %(bot)s is not a function.") % {"bot": name})
    return function


def _described(error: BaseException) -> str:
    """Return an error's kind and message, and the line of the user's code that it came from."""
    text = quoted(f"{type(error).__name__}: {error}")
    frames = traceback.extract_tb(error.__traceback__)[1:]
    library = sysconfig.get_path("stdlib")
    theirs = [frame for frame in frames if not frame.filename.startswith((library, "<frozen"))]
    return f"{text} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else text
