"""What the compatibility page offers to bots, as a user's bot would use it."""

import pkgutil
import re

import pytest

from games.dice import Dice
from games.hosted import GAMES
from games.interface import Bot, Event, Json, Prompt
from games.own_bots import OwnBot
from games.simulation import StandardFixture, simulate
from tests.support.site import ROOT

KEPT = {
    "games.interface.Bot": [],
    "games.interface.Json": [],
    "games.interface.Prompt": ["id", "kind", "choices", "default", "hurried"],
    "games.interface.Event": ["kind", "data"],
    "games.dice.Dice": ["below", "roll", "pick", "shuffle"],
    "games.hosted.GAMES": ["bots"],
}
BOT = """
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Bot, Event, Json, Prompt

def choose(view: Json, prompt: Prompt, events: list[Event], dice: Dice) -> Json:
    assert (type(prompt), type(events[0]), type(dice)) == (Prompt, Event, Dice)
    assert prompt.id and prompt.kind and prompt.choices and prompt.hurried in (True, False)
    assert events[0].kind and events[0].data and view["seat"] == 0
    helper: Bot = GAMES[{game!r}].bots[dice.pick(["random", "novice", "expert"])]
    return prompt.default if dice.roll(6) == 1 else helper(view, prompt, events, dice)
"""


def test_the_page_still_offers_each_name():
    page = (ROOT / "docs/reference/compatibility.md").read_text()
    rows = re.findall(r"^\| (`games.*?) \| (.*) \|$", page.partition("## Bots")[2], re.MULTILINE)
    offered = {
        name: re.findall(r"`(\w+)`", kept) for names, kept in rows for name in re.findall(r"`(.+?)`", names)
    }

    assert offered == KEPT
    assert [pkgutil.resolve_name(name) for name in KEPT] == [Bot, Json, Prompt, Event, Dice, GAMES]


@pytest.mark.parametrize("game", ["trading", "fightcard", "fisto"])
def test_a_bot_that_uses_them_all_plays_each_game(game, tmp_path, monkeypatch):
    (tmp_path / f"kept_{game}.py").write_text(BOT.format(game=game))
    monkeypatch.syspath_prepend(tmp_path)
    bots = [OwnBot(f"kept_{game}:choose"), *["novice"] * (GAMES[game].seats[0] - 1)]

    assert simulate(StandardFixture(game, bots), 1, "kept").decisions > 2


def test_the_dice_give_what_they_gave():
    dice, cards = Dice("kept", "bot", 0), list("abcde")
    dice.shuffle(cards)

    assert ("".join(cards), dice.below(100), dice.roll(100), dice.pick(cards)) == ("dbeac", 19, 91, "d")
