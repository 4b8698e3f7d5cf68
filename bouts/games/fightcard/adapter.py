"""The adapter for Fight Card!, whose host chooses the health total, and whose players each choose an art."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from rest_framework import serializers

from accounts.models import User
from bouts.games.adapter import GameAdapter, Lineup, pick_avoiding_mirror
from bouts.games.fightcard.rules_page import RULES_PAGE, art_profiles
from bouts.games.fightcard.screen import FightCardScreen
from bouts.models import Bout, Seat
from games.dice import Dice
from games.fightcard.catalogue import arts
from games.fightcard.engine.setup import HEALTH_TOTALS, LONG_HEALTH, build_setup
from games.hosted import GAMES
from games.interface import Json

ART_CHOICES = [(key, pgettext_lazy("card name", art.name)) for key, art in arts().items()]


class FightCardEntry(serializers.Serializer[Any]):
    art = serializers.ChoiceField(ART_CHOICES, required=False, help_text="Your deck. By default, any.")


class FightCardTerms(serializers.Serializer[Any]):
    health = serializers.ChoiceField(HEALTH_TOTALS, default=LONG_HEALTH, help_text="10 for a quick game.")
    bot_art = serializers.ChoiceField(
        ART_CHOICES, required=False, help_text="The bot's deck. By default, any."
    )


class FightCardAdapter(GameAdapter):
    game = GAMES["fightcard"]
    tagline = gettext_lazy("Three cards face down, turned over one at a time.")
    rules_page = RULES_PAGE
    terms_form = FightCardTerms
    entry_form = FightCardEntry
    screen = FightCardScreen()

    def lineup(self, user: User, entry: Json, terms: Json, dice: Dice) -> Lineup:
        return Lineup({"art": entry.get("art") or dice.pick(list(arts()))})

    def bot_lineup(self, terms: Json, dice: Dice, facing: Lineup | None = None) -> Lineup:
        allowed = [terms["bot_art"]] if terms["bot_art"] else list(arts())
        return pick_avoiding_mirror(facing, [Lineup({"art": art}) for art in allowed], dice)

    def terms(self, host: User, choices: Json, entry: Json, dice: Dice) -> Json:
        return {"health": choices["health"], "bot_art": choices.get("bot_art")}

    def setup(self, bout: Bout, seats: Sequence[Seat], version: int) -> Json:
        return build_setup(
            [seat.lineup["art"] for seat in seats if seat.lineup], bout.terms["health"], version
        )

    def describe_terms(self, terms: Json) -> list[str]:
        return [_("%(health)d health") % terms]

    def name_lineup(self, user: User, entry: Json) -> str:
        return arts()[entry["art"]].shown_name

    def form_context(self, user: User | None, terms: Json | None) -> dict[str, Any]:
        return {"arts": art_profiles()}
