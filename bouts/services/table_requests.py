"""Reads a request for a new bout, whether it came from a page or the API."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import User
from accounts.services.lookup import user_named
from bouts.games.adapter import GameAdapter
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from bouts.models.table import CORRESPONDENCE_SECONDS, LIVE_SECONDS
from common.api.fields import ListField
from common.api.requests import validated
from common.errors import Refused
from games.interface import Json
from games.translation import in_english

MAX_OTHER_SEATS = max(adapter.game.seats[-1] for adapter in ADAPTERS.values()) - 1
BOTS = list(dict.fromkeys(bot for adapter in ADAPTERS.values() for bot in adapter.game.bots))
_HABITS = " ".join(
    f"{bot}: {about}"
    for adapter in ADAPTERS.values()
    for bot, about in in_english(dict)(adapter.game.bot_habits).items()
)
FEWEST_SECONDS = 10


class TableForm(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(ADAPTERS), default=MAIN_GAME)
    bots = ListField(
        child=serializers.ChoiceField(BOTS),
        default=list,
        max_length=MAX_OTHER_SEATS,
        help_text=f"One seat each. Only the trading game has more than random, novice and expert. {_HABITS}",
    )
    opponents = ListField(
        child=serializers.CharField(max_length=150),
        default=list,
        max_length=MAX_OTHER_SEATS,
        help_text="Accounts to challenge, by name.",
    )
    open_seats = serializers.IntegerField(
        min_value=0,
        max_value=MAX_OTHER_SEATS,
        required=False,
        help_text="By default, as few as the game needs.",
    )
    link_seats = serializers.IntegerField(
        min_value=0,
        max_value=MAX_OTHER_SEATS,
        default=0,
        help_text="Further seats that need the `invite`, even if the table is listed.",
    )
    listed = serializers.BooleanField(
        default=True, help_text="Show open seats in the lobby. If false, taking one needs the `invite`."
    )
    clock_seconds = serializers.IntegerField(
        min_value=FEWEST_SECONDS,
        max_value=CORRESPONDENCE_SECONDS,
        required=False,
        help_text=f"For each choice. By default {LIVE_SECONDS}, or against bots alone "
        f"{CORRESPONDENCE_SECONDS}, which is play by correspondence.",
    )
    rated = serializers.BooleanField(default=True, help_text="A bout with a bot or a guest is never rated.")


@dataclass(frozen=True)
class TableRequest:
    """A valid request for a new bout. `choices` is the host's terms form, and `entry` their entry form."""

    adapter: GameAdapter
    bots: list[str]
    opponents: list[User]
    open_seats: int
    link_seats: int
    listed: bool
    clock_seconds: int
    rated: bool
    choices: Json
    entry: Json


def read_table_request(data: object) -> TableRequest:
    form = validated(TableForm, data)
    adapter = ADAPTERS[form["game"]]
    game, bots = adapter.game, form["bots"]
    if strangers := [bot for bot in bots if bot not in game.bots]:
        text = _("%(game)s has no %(bot)s bot. Choose from %(bots)s.")
        facts = {"game": game.name, "bot": strangers[0], "bots": ", ".join(game.bots)}
        raise Refused(text % facts, code="invalid")
    opponents = [user_named(name) for name in form["opponents"]]
    filled = 1 + len(bots) + len(opponents) + form["link_seats"]
    open_seats = form.get("open_seats", max(0, game.seats[0] - filled))
    if filled + open_seats not in game.seats:
        text = _("%(game)s seats %(fewest)d, and that makes %(count)d.")
        if len(game.seats) > 1:
            text = _("%(game)s seats %(fewest)d to %(most)d, and that makes %(count)d.")
        sizes = {"fewest": game.seats[0], "most": game.seats[-1], "count": filled + open_seats}
        raise Refused(text % {"game": game.name, **sizes}, code="table_size")
    usual_clock = LIVE_SECONDS if opponents or open_seats or form["link_seats"] else CORRESPONDENCE_SECONDS
    return TableRequest(
        adapter=adapter,
        bots=bots,
        opponents=opponents,
        open_seats=open_seats,
        link_seats=form["link_seats"],
        listed=form["listed"] and open_seats > 0,
        clock_seconds=form.get("clock_seconds", usual_clock),
        rated=form["rated"] and not bots,
        choices=validated(adapter.terms_form, data),
        entry=validated(adapter.entry_form, data),
    )
