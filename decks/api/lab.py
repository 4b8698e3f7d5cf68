"""The API for starting lab runs and reading their results."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.fields import ID, IdFilter, ListField, PageField, id_field
from common.api.requests import read_body
from common.web import rate_limits
from decks.lab import runs
from decks.lab.advice import AdviceCode, advice_for
from decks.lab.results import LabResults, results_of
from decks.models import LabRun, LabStatus
from games.trading.decks.playtest import CardVerdict
from games.trading.enums import Discipline, RuleSet


class WinRateSerializer(serializers.Serializer[Any]):
    """A draw is half a win. `low` and `high` bound the 95% interval."""

    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    rate = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class LabOpponentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    starter = serializers.ChoiceField(Discipline.choices(), allow_null=True)
    win_rate = WinRateSerializer()


class LabRuleSetSerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(RuleSet.choices())
    win_rate = WinRateSerializer()
    opponents = LabOpponentSerializer(many=True)


class LabEndingSerializer(serializers.Serializer[Any]):
    ending = serializers.CharField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class LabLiftSerializer(serializers.Serializer[Any]):
    """The win rate with the card in the opening hand, less that without it, and the 95% interval."""

    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class LabCardSerializer(serializers.Serializer[Any]):
    """`dealt` and `taken` are the average damage in the exchanges in which the card was played."""

    id = serializers.CharField(source="worth.id")
    name = serializers.CharField()
    count = serializers.IntegerField()
    played_when_drawn = serializers.FloatField(source="worth.played_when_drawn")
    dealt = serializers.FloatField(source="worth.dealt")
    taken = serializers.FloatField(source="worth.taken")
    lift = LabLiftSerializer(source="worth.lift", allow_null=True)
    verdict = serializers.ChoiceField(CardVerdict.choices(), source="worth.verdict")


class LabAdviceSerializer(serializers.Serializer[Any]):
    code = serializers.ChoiceField(AdviceCode.choices)
    text = serializers.CharField()
    card = serializers.CharField(allow_null=True, help_text="The id of the card that it is about.")


class LabResultsSerializer(serializers.Serializer[Any]):
    win_rate = WinRateSerializer()
    rule_sets = LabRuleSetSerializer(many=True)
    endings = LabEndingSerializer(many=True)
    cards = LabCardSerializer(many=True)
    pairings = serializers.IntegerField(help_text="Planned. A pairing is one opponent under one rule set.")
    pairings_played = serializers.IntegerField(help_text="Those that the figures come from.")
    advice = serializers.SerializerMethodField(help_text="What to try next.")

    @extend_schema_field(LabAdviceSerializer(many=True))
    def get_advice(self, results: LabResults) -> object:
        return LabAdviceSerializer(advice_for(results), many=True).data


class LabRunSerializer(serializers.ModelSerializer[LabRun]):
    page = PageField()

    class Meta:
        model = LabRun
        fields = [
            "id",
            "page",
            "deck",
            "deck_version",
            "opponent",
            "seed",
            "status",
            "bouts",
            "played",
            "created_at",
        ]


class LabReportSerializer(LabRunSerializer):
    results = serializers.SerializerMethodField(
        help_text="Of the bouts played so far; null before the first."
    )

    class Meta:
        model = LabRun
        fields = [*LabRunSerializer.Meta.fields, "results"]

    @extend_schema_field(LabResultsSerializer(allow_null=True))
    def get_results(self, run: LabRun) -> object:
        results = results_of(run)
        return results and LabResultsSerializer(results).data


class NewLabRunSerializer(serializers.Serializer[Any]):
    deck = id_field(source="deck_id", help_text="Your own, or a published one.")
    opponent = id_field(
        source="opponent_id", required=False, allow_null=True, help_text="A deck. The starters by default."
    )
    rule_sets = ListField(
        child=serializers.ChoiceField(RuleSet.choices()),
        required=False,
        max_length=len(RuleSet),
        help_text="By default, those that suit the deck.",
    )
    bouts = serializers.IntegerField(
        min_value=runs.FEWEST_BOUTS,
        max_value=runs.MOST_BOUTS,
        default=runs.USUAL_BOUTS,
        help_text="Rounded down, so that every opponent gets the same even number.",
    )
    seed = serializers.SlugField(
        max_length=32, required=False, help_text="The same seed gives the same results."
    )


class LabRunFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=LabStatus.choices)
    deck = IdFilter(label="A deck's id.")


class LabRuns(mixins.ListModelMixin, viewsets.GenericViewSet[LabRun]):
    """The caller's lab runs, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = LabRun.objects.none()
    serializer_class = LabRunSerializer
    filterset_class = LabRunFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[LabRun]:
        return LabRun.objects.filter(owner_id=self.request.user.pk or 0).defer("cards", "opponent_cards")

    @extend_schema(request=NewLabRunSerializer, responses={201: LabReportSerializer})
    def create(self, request: Request) -> Response:
        """Start a run. A second at the same time is answered 409, and one past the daily limit 429."""
        rate_limits.spend(request, "lab")
        run = runs.start_run(actor(request), **read_body(NewLabRunSerializer, request))
        return Response(LabReportSerializer(run).data, status=201)

    @extend_schema(responses=LabReportSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """A run's progress, and what it has found so far."""
        return Response(LabReportSerializer(runs.run_of(actor(request), int(pk))).data)

    @extend_schema(request=None, responses=LabReportSerializer)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop a run, keeping the bouts already played."""
        return Response(LabReportSerializer(runs.cancel_run(actor(request), int(pk))).data)
