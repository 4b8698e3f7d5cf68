"""The shapes of the API's replies about events, and the query parameters that filter its lists."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
    SerializerMethodField,
)

from bouts.games.hosted import ADAPTERS
from bouts.services.table_requests import BOTS
from common.api.fields import NullableChoiceField, PageField, id_field, search_field
from tournaments import presenters
from tournaments.api.request_serializers import MatchScorecard, PlainSerializer, Settings
from tournaments.formats.event import Step
from tournaments.formats.match import Bracket, How
from tournaments.models import BoutState, Entry, EntryStatus, Tournament
from tournaments.reports.tiebreak_explanations import explain_standing
from tournaments.services import access


class TournamentSummarySerializer(serializers.ModelSerializer[Tournament]):
    page = PageField()
    game = ChoiceField(list(ADAPTERS))
    field_size = IntegerField()

    class Meta:
        model = Tournament
        fields = ["id", "page", "name", "game", "format", "mode", "status", "starts_at", "cap", "field_size"]


class EntrantSerializer(serializers.ModelSerializer[Entry]):
    # The context says whether the caller `organises`.

    name = CharField()
    user = CharField(source="user.username", default=None, allow_null=True)
    bot = NullableChoiceField(BOTS)
    guest = BooleanField(source="is_guest")
    link = SerializerMethodField(help_text="A guest's private link. Only organisers get it.")

    class Meta:
        model = Entry
        fields = ["id", "name", "club", "user", "bot", "guest", "status", "checked_in", "seed", "link"]

    def get_link(self, entry: Entry) -> str | None:
        return entry.link if self.context.get("organises") else None


class WorkingTermSerializer(PlainSerializer):
    text = CharField()
    value = CharField()


class WorkingSerializer(PlainSerializer):
    key = CharField()
    title = CharField()
    value = CharField()
    rule = CharField()
    terms = WorkingTermSerializer(many=True)


class EntrantDetailSerializer(EntrantSerializer):
    # The context also has the `event` and the `viewer`.

    lineup = SerializerMethodField(help_text="Null if none was entered, or it is not yet public.")
    lineup_name = SerializerMethodField(help_text="Such as the deck's. For the entrant and the organisers.")
    warnings = SerializerMethodField(help_text="What is legal but unwise about the line-up.")
    workings = SerializerMethodField(help_text="How each number in the standings was reached.")

    class Meta(EntrantSerializer.Meta):
        fields = [*EntrantSerializer.Meta.fields, "lineup", "lineup_name", "warnings", "workings"]

    def get_lineup(self, entry: Entry) -> list[str] | None:
        return presenters.lineup_of(self.context["event"], entry, self.context["viewer"])

    def get_lineup_name(self, entry: Entry) -> str | None:
        return presenters.lineup_name_of(self.context["event"], entry, self.context["viewer"])

    def get_warnings(self, entry: Entry) -> list[str]:
        caution = presenters.caution_for(self.context["event"], entry, self.context["viewer"])
        return [caution] if caution else []

    @extend_schema_field(WorkingSerializer(many=True))
    def get_workings(self, entry: Entry) -> Any:
        return WorkingSerializer(explain_standing(self.context["event"], entry), many=True).data


class TournamentSerializer(Settings):
    # The context has the `viewer`, and says whether the caller `organises`.

    page = PageField()
    league_final = BooleanField(source="is_league_final", help_text="Whether it is its league's final.")
    step = NullableChoiceField(Step.choices, help_text="What it needs next. Null before the start.")
    organisers = SerializerMethodField()
    entry = SerializerMethodField(help_text="The caller's own.")
    draft = SerializerMethodField(help_text="The next round's tables, as entries. Only organisers get it.")
    problem = SerializerMethodField(help_text="Why it cannot go on by itself. Only organisers get it.")
    warnings = SerializerMethodField(
        help_text="Such as clubmates who are not kept apart. Only organisers get it."
    )
    cut_rule = SerializerMethodField(
        help_text="Once the cut is made, how it was seeded. 1 parts group-mates in its first round, and 2 "
        "for as long as the bracket allows."
    )

    class Meta(Settings.Meta):
        fields = [
            "id",
            "page",
            *Settings.Meta.fields,
            *("terms", "organisers", "status", "step", "round", "draft", "problem", "lists_open"),
            *("timer_ends_at", "version", "entry", "warnings", "cut_rule", "rules_version"),
            *("league", "league_final"),
        ]

    def get_organisers(self, event: Tournament) -> list[str]:
        return list(event.organisers.order_by("username").values_list("username", flat=True))

    def get_entry(self, event: Tournament) -> int | None:
        entry = access.own_entry(event, self.context["viewer"])
        return entry.pk if entry else None

    def get_draft(self, event: Tournament) -> list[list[int]] | None:
        return event.draft if self.context["organises"] else None

    def get_warnings(self, event: Tournament) -> list[str]:
        return presenters.draw_warnings(event) if self.context["organises"] else []

    def get_cut_rule(self, event: Tournament) -> int | None:
        return None if event.cut_without is None else event.cut_rule

    def get_problem(self, event: Tournament) -> str:
        return event.problem if self.context["organises"] else ""


class MatchSideSerializer(PlainSerializer):
    entry = IntegerField(
        source="entry.pk", default=None, allow_null=True, help_text="Null if nobody, or not yet."
    )
    name = CharField(source="text")
    seed = IntegerField(allow_null=True, help_text="In a cut, the place at which they made it.")


class MatchResultSerializer(PlainSerializer):
    places = ListField(child=IntegerField(), help_text="By side, from 1. 0 is absent.")
    how = ChoiceField(How.choices)
    wins = ListField(child=IntegerField())
    draws = IntegerField()


class MatchBoutSerializer(PlainSerializer):
    id = IntegerField(source="bout_id")
    state = ChoiceField(BoutState.choices)


class DrawnMatchSerializer(PlainSerializer):
    key = CharField(source="match.key", help_text="As the log names it.")
    bracket = ChoiceField(Bracket.choices, source="match.bracket")
    group = IntegerField(source="match.group")
    round = IntegerField(source="match.round")
    position = IntegerField(source="match.position")
    title = CharField(source="match.title")
    sides = MatchSideSerializer(many=True)


class MatchSerializer(DrawnMatchSerializer):
    id = IntegerField(source="row.pk")
    ready = BooleanField(source="match.ready")
    table = IntegerField(source="row.table", allow_null=True)
    result = MatchResultSerializer(source="match.result", allow_null=True)
    winner = IntegerField(source="match.winner", allow_null=True)
    summary = CharField(source="line", allow_blank=True)
    scorecards = MatchScorecard(source="row.scorecards", many=True)
    disputed = BooleanField(source="row.disputed")
    bouts = MatchBoutSerializer(many=True)
    version = IntegerField(source="row.version")


class MatchReportSerializer(PlainSerializer):
    entry = IntegerField(source="entry_id")
    result = MatchResultSerializer()


class MatchDetailSerializer(MatchSerializer):
    reports = SerializerMethodField(help_text="For its players and the organisers.")

    @extend_schema_field(MatchReportSerializer(many=True))
    def get_reports(self, shown: presenters.ShownMatch) -> Any:
        reports = presenters.reports_on(self.context["event"], shown, self.context["viewer"])
        return MatchReportSerializer([report for report, _ in reports], many=True).data


class PlacingSerializer(PlainSerializer):
    place = IntegerField(
        source="standing.place", allow_null=True, help_text="Null while still in a knockout."
    )
    entry = IntegerField(source="entry.pk")
    name = CharField(source="entry.name")
    group = IntegerField(source="standing.group")
    rank = IntegerField(source="standing.rank", help_text="Within the group or the Swiss. 0 without one.")
    points = IntegerField(source="standing.points")
    wins = IntegerField(source="standing.wins")
    draws = IntegerField(source="standing.draws")
    losses = IntegerField(source="standing.losses")
    tiebreaks = serializers.DictField(child=serializers.FloatField())


class TournamentLogSerializer(PlainSerializer):
    at = serializers.DateTimeField()
    actor = CharField(source="actor.username", allow_null=True)
    action = CharField()
    text = CharField()
    facts = serializers.DictField()


class SkippedGuestSerializer(PlainSerializer):
    line = IntegerField()
    reason = CharField()


class AddedGuestsSerializer(PlainSerializer):
    added = EntrantSerializer(many=True)
    skipped = SkippedGuestSerializer(many=True)
    warnings = ListField(child=CharField())


class TournamentExportSerializer(PlainSerializer):
    tournament = TournamentSerializer()
    entries = EntrantSerializer(many=True)
    matches = MatchSerializer(many=True)
    standings = PlacingSerializer(many=True)


class EntrantQuery(PlainSerializer):
    search = search_field("Part of a name.")
    status = ChoiceField(EntryStatus.choices, required=False)
    checked_in = BooleanField(required=False)


class StandingsQuery(PlainSerializer):
    group = IntegerField(required=False)
    entry = id_field(source="entrant", required=False)


class LogQuery(PlainSerializer):
    action = CharField(required=False, max_length=60, help_text="Such as `event.corrected`.")
    actor = CharField(required=False, max_length=150, help_text="A username.")


class DrawQuery(PlainSerializer):
    bracket = ChoiceField(Bracket.choices, required=False)
    round = IntegerField(min_value=1, max_value=1000, required=False)


class MatchQuery(DrawQuery):
    entry = id_field(required=False)
    ready = BooleanField(allow_null=True, default=None, help_text="Those that can be played now.")
    mine = BooleanField(required=False, help_text="Whether the caller is in it.")


def export(event: Tournament) -> Any:
    """Return the whole event as a stranger sees it, whoever asks, so that the file is safe to pass on."""
    parts = {
        "tournament": event,
        "entries": presenters.roster(event),
        "matches": presenters.shown_matches(event, presenters.matches_in_order(event)),
        "standings": presenters.shown_standings(event, event.ranking),
    }
    return TournamentExportSerializer(parts, context={"viewer": None, "organises": False}).data
