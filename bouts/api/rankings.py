"""The API for the leaderboard, the belts and a player's record."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from accounts.models import User
from accounts.services.lookup import user_or_404
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from bouts.models import Rating, Reign
from bouts.rankings import belts, ratings
from bouts.rankings.win_loss import Tally, tally
from common.api.requests import read_query


class GameQuery(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(ADAPTERS), default=MAIN_GAME)


class LeaderboardQuery(GameQuery):
    provisional = serializers.BooleanField(
        default=False, help_text="Instead, those who have met too few opponents to be ranked."
    )
    bots = serializers.BooleanField(default=False, help_text="The table of bot accounts, and not of people.")


class RatingSerializer(serializers.ModelSerializer[Rating]):
    user = serializers.CharField(source="user.username")
    deviation = serializers.FloatField(source="deviation_now", help_text="It grows while the player is idle.")

    class Meta:
        model = Rating
        fields = ["user", "game", "rating", "deviation", "volatility", "bouts", "opponents"]


class ReignSerializer(serializers.ModelSerializer[Reign]):
    holder = serializers.CharField(source="holder.username")

    class Meta:
        model = Reign
        fields = ["game", "division", "holder", "won_in", "began_at", "defences", "ended_at", "vacated"]


class BeltSerializer(serializers.Serializer[belts.Belt]):
    game = serializers.CharField()
    division = serializers.CharField()
    name = serializers.CharField()
    reign = ReignSerializer(allow_null=True, help_text="Null while it is vacant.")
    answer_due = serializers.DateTimeField(
        allow_null=True, help_text="When it will be vacated, unless it is defended."
    )


class PlayerSerializer(serializers.ModelSerializer[User]):
    bot = serializers.BooleanField(source="is_bot", help_text="A program plays this account.")
    tally = serializers.SerializerMethodField()
    ratings = RatingSerializer(many=True)
    reigns = ReignSerializer(many=True)

    class Meta:
        model = User
        fields = ["username", "bot", "tally", "ratings", "reigns"]

    def get_tally(self, player: User) -> Tally:
        return tally(player)


@extend_schema(parameters=[LeaderboardQuery])
class Leaderboard(generics.ListAPIView[Rating]):
    """Ranked players, best first."""

    serializer_class = RatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        asked = read_query(LeaderboardQuery, self.request)
        table = ratings.provisional if asked["provisional"] else ratings.leaderboard
        return table(asked["game"], bots=asked["bots"])


@extend_schema(parameters=[GameQuery])
class Belts(generics.ListAPIView[Any]):
    """Each belt of a game, with its holder."""

    serializer_class = BeltSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        return belts.all_belts(read_query(GameQuery, self.request)["game"])


class Player(generics.RetrieveAPIView[User]):
    """A player's standing. `bouts/?player=` has their history."""

    serializer_class = PlayerSerializer

    def get_object(self) -> User:
        return user_or_404(self.kwargs["username"])
