"""The shapes of the API's replies about leagues, and the query parameters that filter its lists."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    SerializerMethodField,
)

from common.api.fields import PageField, id_field, search_field
from tournaments.api.request_serializers import PlainSerializer
from tournaments.leagues.request_serializers import LeagueSettings
from tournaments.leagues.season import Season
from tournaments.models import League, LeagueMember, Phase


class LeagueSummarySerializer(serializers.ModelSerializer[League]):
    page = PageField()

    class Meta:
        model = League
        fields = ["id", "page", "name", "scoring", "best_nights"]


class LeagueNightSerializer(PlainSerializer):
    number = IntegerField(help_text="From 1, in order of date.")
    tournament = IntegerField(source="event.pk")
    name = CharField(source="event.name")
    status = ChoiceField(Phase.choices, source="event.status", help_text="Only a finished night counts.")
    starts_at = serializers.DateTimeField(source="event.starts_at", allow_null=True)


class LeagueSerializer(LeagueSettings):
    page = PageField()
    organisers = SerializerMethodField()
    nights = SerializerMethodField()
    final = SerializerMethodField(help_text="A tournament's id.")

    class Meta(LeagueSettings.Meta):
        fields = ["id", "page", *LeagueSettings.Meta.fields, "organisers", "nights", "final"]

    def get_organisers(self, league: League) -> list[str]:
        return list(league.organisers.order_by("username").values_list("username", flat=True))

    @extend_schema_field(LeagueNightSerializer(many=True))
    def get_nights(self, league: League) -> Any:
        return LeagueNightSerializer(Season(league).nights, many=True).data

    def get_final(self, league: League) -> int | None:
        finals = league.events.filter(is_league_final=True).exclude(status=Phase.CANCELLED)
        return finals.values_list("pk", flat=True).first()


class LeagueMemberSerializer(serializers.ModelSerializer[LeagueMember]):
    # The context says whether the caller `organises`.

    page = PageField()
    name = CharField()
    user = CharField(source="user.username")
    guest = BooleanField(source="is_guest")
    link = SerializerMethodField(help_text="A guest's private link. Only organisers get it.")

    class Meta:
        model = LeagueMember
        fields = ["id", "page", "name", "club", "user", "guest", "merged_into", "link"]

    def get_link(self, member: LeagueMember) -> str | None:
        return member.link if self.context["organises"] else None


class LeagueScoreSerializer(PlainSerializer):
    night = IntegerField(source="night.number")
    tournament = IntegerField(source="night.event.pk")
    entry = IntegerField(source="score.finish.entry")
    place = IntegerField(source="score.finish.place")
    wins = IntegerField(source="score.finish.wins")
    draws = IntegerField(source="score.finish.draws")
    losses = IntegerField(source="score.finish.losses")
    disqualified = BooleanField(source="score.finish.disqualified")
    for_place = IntegerField(source="score.for_place")
    for_wins = IntegerField(source="score.for_wins")
    for_draws = IntegerField(source="score.for_draws")
    for_attending = IntegerField(source="score.for_attending")
    points = IntegerField(source="score.points", help_text="The sum of the four above.")
    counted = BooleanField(help_text="Whether it is among the member's best nights.")


class LeagueRowSerializer(PlainSerializer):
    place = IntegerField(source="row.place", help_text="Those who cannot be parted share one.")
    member = IntegerField(source="member.pk")
    name = CharField(source="member.name")
    points = IntegerField(source="row.points")
    nights = LeagueScoreSerializer(source="played", many=True, help_text="The workings of `points`.")


class LeagueTableQuery(PlainSerializer):
    search = search_field("Part of a name.")
    member = id_field(required=False)


class LeagueRosterQuery(PlainSerializer):
    search = search_field("Part of a name.")
