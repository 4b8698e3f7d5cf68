"""The serializers that check a request about a league, whether it came from a page or the API."""

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.serializers import CharField, ChoiceField, IntegerField

from common.api.fields import ListField, id_field
from tournaments.api.request_serializers import Consent, PlainSerializer
from tournaments.formats.plan import Format
from tournaments.leagues.enrolment import MOST_MEMBERS
from tournaments.models import League

MOST_EVENTS = 100
MOST_POINTS = 1000
MOST_PLACES = 64
USUAL_FINAL = 8


class LeagueSettings(serializers.ModelSerializer[League]):
    place_points = ListField(
        child=IntegerField(min_value=0, max_value=MOST_POINTS),
        min_length=1,
        max_length=MOST_PLACES,
        required=False,
        label=_("Points for each place"),
        help_text=_("From first place down. Any later place scores none."),
    )

    class Meta:
        model = League
        fields = [
            *("name", "description", "scoring", "place_points", "win_points", "draw_points"),
            *("attendance_points", "best_nights"),
        ]
        extra_kwargs = {
            "name": {"label": _("Name")},
            "description": {"label": _("Description")},
            "scoring": {"label": _("Points are given")},
            "win_points": {"min_value": 0, "max_value": MOST_POINTS, "label": _("For a match won")},
            "draw_points": {"min_value": 0, "max_value": MOST_POINTS, "label": _("For a match drawn")},
            "attendance_points": {"min_value": 0, "max_value": MOST_POINTS, "label": _("For turning up")},
            "best_nights": {
                "min_value": 1,
                "max_value": MOST_EVENTS,
                "label": _("Best nights that count"),
                "help_text": _("Leave it empty to count them all."),
            },
        }

    def validate_place_points(self, points: list[int]) -> list[int]:
        if points != sorted(points, reverse=True):
            raise serializers.ValidationError(_("A place cannot score more than the one above it."))
        return points


class NewLeague(LeagueSettings):
    first_night = id_field(required=False, help_text="An event of yours, whose entrants begin the roster.")
    roster_from = id_field(required=False, help_text="A league of yours. Its guests keep their links.")

    class Meta(LeagueSettings.Meta):
        fields = [*LeagueSettings.Meta.fields, "first_night", "roster_from"]


class LeagueChange(LeagueSettings):
    name = CharField(max_length=100, required=False)


class NewNight(PlainSerializer):
    tournament = id_field(
        source="event_id", required=False, help_text="One of yours. Without one, the last night is copied."
    )


class NewEventQuery(PlainSerializer):
    league = id_field(required=False)


class RemoveNight(PlainSerializer):
    tournament = id_field(source="event_id")


class NewFinal(PlainSerializer):
    size = IntegerField(
        min_value=2, max_value=MOST_MEMBERS, default=USUAL_FINAL, help_text="How many, from the top."
    )
    members = ListField(
        child=id_field(), max_length=MOST_MEMBERS, required=False, help_text="Who plays, in place of `size`."
    )
    format = ChoiceField(Format.choices, default=Format.SINGLE_ELIMINATION)


class FromRoster(Consent):
    members = ListField(
        child=id_field(), max_length=MOST_MEMBERS, default=list, help_text="Of the event's league."
    )


class MemberMerge(PlainSerializer):
    into = id_field(help_text="The member who stays, and gets the results of both.")
