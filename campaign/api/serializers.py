"""A campaign and a daily bout as the API shows them, and the requests that start either."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.daily import days, results
from campaign.models import Day, Outcome, Try
from campaign.progress import Progress, Step, titles_won
from common.api.fields import PageField
from decks.models import CARD_ID_LENGTH
from games.trading.cards import FighterCard
from games.trading.enums import Discipline, RuleSet, Tier

OUTCOMES = [outcome.name.lower() for outcome in Outcome]
LEADERS_SHOWN = 10


class NewCampaignSerializer(serializers.Serializer[Any]):
    fighter = serializers.CharField(
        max_length=CARD_ID_LENGTH, help_text="The id of any Fighter card, such as `house-boxing`."
    )


class CampaignFightSerializer(serializers.Serializer[Any]):
    deck = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="One of your decks that your fighter leads, or null for the ready-made one. "
        "By default, the last that you used.",
    )


class SoloFighterSerializer(serializers.Serializer[FighterCard]):
    id = serializers.CharField()
    name = serializers.CharField()
    tier = serializers.ChoiceField(Tier.choices())
    disciplines = serializers.ListField(child=serializers.ChoiceField(Discipline.choices()))
    house = serializers.BooleanField(help_text="Whether the fighter is fictional.")


class CampaignStepSerializer(serializers.Serializer[Step]):
    number = serializers.IntegerField(source="rung.number")
    bill = serializers.CharField(source="rung.bill.name")
    title = serializers.BooleanField(source="rung.is_title", help_text="Five rounds instead of three.")
    card = SoloFighterSerializer(source="opponent", help_text="The card that the bot plays.")
    played_by = serializers.CharField(source="rung.bot", help_text="The bot.")
    habit = serializers.CharField(source="rung.habit")
    advice = serializers.CharField(allow_null=True, help_text="Once you have lost or drawn this fight.")
    setbacks = serializers.IntegerField(help_text="Attempts that were lost or drawn.")
    won_in = serializers.IntegerField(source="won_in.pk", allow_null=True, help_text="The bout's id.")


class CampaignSerializer(serializers.Serializer[Progress]):
    page = PageField()
    fighter = SoloFighterSerializer(allow_null=True, help_text="Null until the caller starts a campaign.")
    rules = serializers.ChoiceField(RuleSet.choices())
    deck = serializers.IntegerField(
        source="last_deck.pk", allow_null=True, help_text="The last used. Null for the ready-made one."
    )
    wins = serializers.IntegerField()
    next_fight = serializers.IntegerField(source="next_step.rung.number", allow_null=True)
    bout = serializers.IntegerField(source="live_bout.pk", allow_null=True, help_text="The one under way.")
    champion = serializers.BooleanField(source="is_champion")
    titles = serializers.SerializerMethodField(help_text="In all the caller's campaigns.")
    ladder = CampaignStepSerializer(source="steps", many=True)

    def get_titles(self, progress: Progress) -> int:
        return titles_won(self.context["user"])


class DailyResultSerializer(serializers.Serializer[Try]):
    place = serializers.SerializerMethodField(help_text="Equal results share one. Null with no result.")
    user = serializers.CharField(source="user.username")
    outcome = serializers.SerializerMethodField(help_text="Null while the bout is under way.")
    margin = serializers.IntegerField(help_text="The player's Condition at the end, less the bot's.")
    bout = serializers.IntegerField(source="bout_id", help_text="Only its player sees it until the day ends.")

    def get_place(self, one: Try) -> int | None:
        return getattr(one, "place", None) or results.place_of(one)

    @extend_schema_field(serializers.ChoiceField(OUTCOMES, allow_null=True))
    def get_outcome(self, one: Try) -> str | None:
        return None if one.outcome is None else OUTCOMES[one.outcome]


class StreakSerializer(serializers.Serializer[results.Streak]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()


class DailySerializer(serializers.Serializer[Day]):
    date = serializers.DateField()
    page = PageField()
    ends_at = serializers.DateTimeField(help_text="A try must be finished by then to count.")
    terms = serializers.DictField()
    played_by = serializers.CharField(source="bot", help_text="The bot.")
    fighters = serializers.SerializerMethodField(help_text="Yours and the bot's. Each leads their starter.")
    seed_hash = serializers.CharField(allow_null=True, help_text="Null until somebody has tried.")
    seed = serializers.CharField(source="public_seed", allow_null=True, help_text="Once the day has ended.")
    own_try = serializers.SerializerMethodField(help_text="The caller's.")
    streak = serializers.SerializerMethodField(help_text="The caller's, as it stands now.")
    leaders = serializers.SerializerMethodField(help_text=f"The first {LEADERS_SHOWN} of the day's results.")

    @extend_schema_field(SoloFighterSerializer(many=True))
    def get_fighters(self, day: Day) -> Any:
        return [SoloFighterSerializer(fighter).data for fighter in days.fighters_of(day)]

    @extend_schema_field(DailyResultSerializer(allow_null=True))
    def get_own_try(self, day: Day) -> Any:
        own = results.own_try(day, self.context["user"])
        return own and DailyResultSerializer(own).data

    @extend_schema_field(StreakSerializer(allow_null=True))
    def get_streak(self, day: Day) -> Any:
        user = self.context["user"]
        return user and asdict(results.streak_of(user))

    @extend_schema_field(DailyResultSerializer(many=True))
    def get_leaders(self, day: Day) -> Any:
        return [DailyResultSerializer(one).data for one in results.table_of(day)[:LEADERS_SHOWN]]
