"""The serializers that check a request about an event, whether it came from a page or the API."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField

from accounts.models import GUEST_NAME_LENGTH
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from bouts.models.table import CORRESPONDENCE_SECONDS
from bouts.services.table_requests import BOTS, FEWEST_SECONDS
from common.api.fields import ListField, id_field
from tabular import ENCODINGS
from tournaments.formats.plan import KNOCKOUTS, MAX_FIELD, MAX_ROUNDS, Tiebreak
from tournaments.models import Tournament
from tournaments.models.league import CLUB_LENGTH

LARGEST_TABLE = max(adapter.game.seats[-1] for adapter in ADAPTERS.values())
SCORED_ROUNDS = 5
MOST_BOUTS = 5
CUT_FORMATS = [(format.value, format.label) for format in KNOCKOUTS]
LONGEST_ROUND = 600


# This has no docstring, since every serializer built on it would inherit that in the OpenAPI schema.
class PlainSerializer(serializers.Serializer[Any]):
    pass


class Settings(serializers.ModelSerializer[Tournament]):
    game = ChoiceField(list(ADAPTERS), default=MAIN_GAME)
    best_of = ChoiceField(
        [1, 3, 5], required=False, label=_("Best of"), help_text=_("Bouts in a match between two.")
    )
    cut_format = ChoiceField(CUT_FORMATS, required=False, label=_("The cut is played as"))
    tiebreaks = ListField(
        child=ChoiceField(Tiebreak.choices),
        label=_("Tiebreaks"),
        required=False,
        max_length=len(Tiebreak),
        help_text=_(
            "In order. Leave them empty for the usual ones. The higher seed settles whatever is left."
        ),
    )

    class Meta:
        model = Tournament
        fields = [
            *("name", "description", "starts_at", "game", "mode", "format", "best_of", "rounds"),
            *("table_size", "groups", "cut", "cut_format", "third_place", "reset", "tiebreaks"),
            *("automatic", "by_invitation"),
            *("cap", "seeding", "clubs_apart", "lists_shown", "clock_seconds", "rated", "round_minutes"),
        ]
        extra_kwargs = {
            "name": {"label": _("Name")},
            "description": {"label": _("Description")},
            "format": {"label": pgettext_lazy("tournament", "Format")},
            "seeding": {"label": _("Seeding")},
            "starts_at": {
                "label": _("Starts"),
                "help_text": _(
                    "Optional. An online event starts by itself then, unless you set Automatic to No."
                ),
            },
            "mode": {"label": pgettext_lazy("online or in person", "Played")},
            "rounds": {
                "label": pgettext_lazy("tournament", "Rounds"),
                "min_value": 1,
                "max_value": MAX_ROUNDS,
                "help_text": _("Leave it empty to play enough to find a winner."),
            },
            "table_size": {
                "label": _("Table size"),
                "min_value": 2,
                "max_value": LARGEST_TABLE,
                "help_text": _("Players at each table."),
            },
            "groups": {"label": _("Groups"), "min_value": 1, "max_value": MAX_FIELD // 2},
            "cut": {
                "min_value": 2,
                "max_value": MAX_FIELD,
                "label": _("Top cut"),
                "help_text": _("How many of the best go on to a knockout. Leave it empty for none."),
            },
            "third_place": {"label": _("Single elimination has a third-place match")},
            "reset": {"label": _("Double elimination resets if the unbeaten finalist loses")},
            "automatic": {
                "label": _("Automatic"),
                "help_text": _(
                    "The event starts on time, and publishes each round without waiting for you. "
                    "Online events do by default."
                ),
            },
            "by_invitation": {"label": _("By invitation only")},
            "cap": {
                "label": _("Most entrants"),
                "min_value": 2,
                "max_value": MAX_FIELD,
                "help_text": _("Optional. Any more join a waiting list."),
            },
            "clubs_apart": {
                "label": _("Keep clubmates apart"),
                "help_text": _("In the first round, and in different groups, as far as can be."),
            },
            "lists_shown": {
                "label": _("Line-ups become public"),
                "help_text": _("A line-up is the deck or the fighters that somebody enters."),
            },
            "clock_seconds": {
                "min_value": FEWEST_SECONDS,
                "max_value": CORRESPONDENCE_SECONDS,
                "label": _("Seconds for each choice"),
                "help_text": _("Three missed in a row forfeit the match."),
            },
            "rated": {"label": _("Bouts between accounts are rated")},
            "round_minutes": {"min_value": 1, "max_value": LONGEST_ROUND, "label": _("Minutes for a match")},
        }

    def validate_tiebreaks(self, order: list[str]) -> list[str]:
        return list(dict.fromkeys(order))


class ChangedSettings(Settings):
    name = CharField(max_length=100, required=False)
    game = ChoiceField(list(ADAPTERS), required=False)


class Consent(PlainSerializer):
    confirm = CharField(
        required=False,
        max_length=40,
        help_text="The token from a 409 `unconfirmed`, whose `fields.voids` lists the matches that this "
        "would undo, and `fields.effects` what else would follow. `ask` gets that reply unless both are "
        "empty. `preview` always gets it.",
    )


class TakeBack(Consent):
    start = BooleanField(default=False, help_text="Go straight back to sign-up, past any Swiss round.")


class Guests(Consent):
    text = CharField(required=False, allow_blank=True, trim_whitespace=False, help_text="Pasted names.")
    file = serializers.FileField(required=False, help_text="CSV or XLSX, as a multipart upload.")
    encoding = ChoiceField(ENCODINGS, required=False, help_text="Of a CSV file. By default, it is detected.")


class Bots(Consent):
    bot = ChoiceField(BOTS)
    count = IntegerField(min_value=1, default=1)


class Account(PlainSerializer):
    username = CharField(max_length=150)


class Accounts(PlainSerializer):
    usernames = ListField(child=CharField(max_length=150), min_length=1, max_length=200)


class Name(PlainSerializer):
    name = CharField(max_length=GUEST_NAME_LENGTH)


class Club(PlainSerializer):
    club = CharField(max_length=CLUB_LENGTH, allow_blank=True, help_text="Empty for none.")


class Presence(PlainSerializer):
    present = BooleanField(default=True)


class Seeds(PlainSerializer):
    order = ListField(child=id_field(), max_length=MAX_FIELD, help_text="Entries, top seed first.")


class Seed(PlainSerializer):
    seed = IntegerField(min_value=1, max_value=MAX_FIELD)


class Pair(PlainSerializer):
    allow_rematches = BooleanField(default=False, help_text="Only if there is no pairing without one.")


class Pairings(Consent):
    tables = ListField(child=ListField(child=id_field(), max_length=LARGEST_TABLE), max_length=MAX_FIELD)


class Seating(Consent):
    entry = id_field(help_text="Who has no seat in this round.")
    opponent = id_field(required=False, help_text="An entry. Without one, it is a bye.")


class Swap(Consent):
    first = id_field()
    second = id_field()


class Timer(PlainSerializer):
    minutes = IntegerField(min_value=0, max_value=LONGEST_ROUND, required=False)


class MatchScorecard(PlainSerializer):
    judge = CharField(max_length=30)
    round = IntegerField(min_value=1, max_value=SCORED_ROUNDS)
    red = IntegerField(min_value=0, max_value=10)
    blue = IntegerField(min_value=0, max_value=10)


class MatchVersion(PlainSerializer):
    version = id_field(
        required=False, help_text="The match's, as you saw it. If it has changed, the reply is 409."
    )


class Score(MatchVersion):
    winner = id_field(required=False, help_text="An entry.")
    wins = ListField(
        child=IntegerField(min_value=0, max_value=MOST_BOUTS),
        min_length=2,
        max_length=2,
        required=False,
        help_text="Bouts won by each side, in the order of `sides`.",
    )
    draws = IntegerField(min_value=0, max_value=MOST_BOUTS, required=False, help_text="Drawn bouts.")
    places = ListField(
        child=IntegerField(min_value=0, max_value=LARGEST_TABLE),
        max_length=LARGEST_TABLE,
        required=False,
        help_text="At a table of three or more, each side's finishing place. 0 is absent.",
    )
    absent = ListField(
        child=id_field(), max_length=LARGEST_TABLE, required=False, help_text="Entries that forfeit."
    )


class JudgedScore(Score):
    scorecards = ListField(
        child=MatchScorecard(),
        max_length=10 * SCORED_ROUNDS,
        required=False,
        help_text="They decide a best of one, unless a winner is named, as after a stoppage.",
    )


class Slip(JudgedScore, Consent):
    drop = ListField(
        child=id_field(), max_length=LARGEST_TABLE, required=False, help_text="Entries that leave after it."
    )


class Correction(JudgedScore, Consent):
    pass


class Reopening(MatchVersion, Consent):
    pass
