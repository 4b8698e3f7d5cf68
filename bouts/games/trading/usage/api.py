"""The API for how often people play a card or a published deck, and win with it."""

from rest_framework import generics, serializers

from accounts.services.lookup import viewer
from bouts.games.trading.usage import counts
from bouts.models import Usage
from decks.services.editing import visible_deck
from registry.public.lookup import public_card


class UsageSerializer(serializers.ModelSerializer[Usage]):
    played = serializers.IntegerField()
    play_rate = serializers.FloatField(allow_null=True, help_text="From 0 to 1. Null with no sample.")
    win_rate = serializers.FloatField(
        allow_null=True, help_text="From 0 to 1, with a draw as half a win. Null if it was not played."
    )

    class Meta:
        model = Usage
        fields = ["sample", "played", "wins", "draws", "losses", "play_rate", "win_rate"]


class CardUsage(generics.RetrieveAPIView[Usage]):
    """How the public decks that hold a card have done in the latest bouts between people."""

    serializer_class = UsageSerializer
    also_answers = (301, 410)

    def get_object(self) -> Usage:
        return counts.of_card(public_card(self.kwargs["id"]).pk)


class DeckUsage(generics.RetrieveAPIView[Usage]):
    """How a published deck's list has done in the latest bouts between people, whoever played it."""

    serializer_class = UsageSerializer

    def get_object(self) -> Usage:
        return counts.of_deck(visible_deck(viewer(self.request), self.kwargs["id"]))
