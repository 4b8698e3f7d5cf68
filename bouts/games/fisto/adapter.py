"""The adapter for Super Fisto, where the only thing to settle before a game is who goes first."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from accounts.models import User
from accounts.services.lookup import user_named
from bouts.games.adapter import GameAdapter, Lineup
from bouts.games.fisto.rules_page import RULES_PAGE
from bouts.games.fisto.screen import FistoScreen
from bouts.models import Bout, Seat, Status
from games.dice import Dice
from games.fisto.engine.setup import build_setup
from games.hosted import GAMES
from games.interface import Json


class FistoEntry(serializers.Serializer[Any]):
    """Everybody plays from the one deck, so there is nothing to bring."""


class FistoTerms(serializers.Serializer[Any]):
    youngest = serializers.CharField(
        max_length=150,
        required=False,
        label=gettext_lazy("Youngest"),
        help_text="The account that goes first, if it takes a seat and these players have not met today.",
    )


class FistoAdapter(GameAdapter):
    game = GAMES["fisto"]
    tagline = gettext_lazy("Two to six players race to empty their hands, with a fist in every plan.")
    rules_page = RULES_PAGE
    terms_form = FistoTerms
    entry_form = FistoEntry
    screen = FistoScreen()

    def lineup(self, user: User, entry: Json, terms: Json, dice: Dice) -> Lineup:
        return Lineup({})

    def bot_lineup(self, terms: Json, dice: Dice, facing: Lineup | None = None) -> Lineup:
        return Lineup({})

    def terms(self, host: User, choices: Json, entry: Json, dice: Dice) -> Json:
        return {"youngest": user_named(choices["youngest"]).pk if "youngest" in choices else None}

    def setup(self, bout: Bout, seats: Sequence[Seat], version: int) -> Json:
        youngest = [seat for seat in seats if seat.user_id and seat.user_id == bout.terms["youngest"]]
        starters = _lost_last_today(bout, seats) or youngest
        return build_setup(len(seats), starters[0].number if starters else None, version)

    def describe_terms(self, terms: Json) -> list[str]:
        return []


def _lost_last_today(bout: Bout, seats: Sequence[Seat]) -> list[Seat]:
    """Return the seat of whoever came last when these same players last met today, if they did.

    Bots of one kind cannot be told apart, so if one of them came last, all their seats are returned.
    """
    someone = next((seat.user_id for seat in seats if seat.user_id), None)
    today = Bout.objects.filter(
        game=bout.game, status=Status.FINISHED, ended_at__date=timezone.localdate(), seats__user=someone
    )
    earlier = Seat.objects.filter(bout__in=today).order_by("-bout__ended_at", "-bout", "-place")
    here = Counter((seat.user_id, seat.bot) for seat in seats)
    for _, rows in groupby(earlier.values_list("bout", "user", "bot"), key=lambda row: row[0]):
        worst_first = [(user, bot) for _, user, bot in rows]
        if Counter(worst_first) == here:
            return [seat for seat in seats if (seat.user_id, seat.bot) == worst_first[0]]
    return []
