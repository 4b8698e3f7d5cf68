"""The API for following fighters and gyms, and for the feed."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor
from binders.following import follows
from binders.following.feed import Feed, Story
from common.api.fields import PageField
from common.api.requests import read_query
from common.web import rate_limits
from registry.api.public_serializers import PublicBoutSerializer, PublicFighterSerializer, RiseSerializer
from registry.api.show_serializers import PosterBoutSerializer, ShowSerializer
from registry.models import Organisation, Profile
from registry.models.search_columns import search_key
from registry.public.bills import BilledBout
from registry.public.lookup import listed_fighters

STORY_KINDS = ["result", "rise"]


class StorySerializer(serializers.Serializer[Story]):
    kind = serializers.ChoiceField(STORY_KINDS)
    date = serializers.DateField(source="day", help_text="Its day, or the first that a partial date allows.")
    fighter = serializers.IntegerField(source="fighter_id")
    fighter_name = serializers.CharField()
    bout = PublicBoutSerializer(allow_null=True, help_text="For a result, from this fighter's side.")
    rise = RiseSerializer(allow_null=True)


class BilledBoutSerializer(serializers.Serializer[BilledBout]):
    show = ShowSerializer()
    bout = PosterBoutSerializer()


class FollowedGymSerializer(serializers.ModelSerializer[Organisation]):
    page = PageField()

    class Meta:
        model = Organisation
        fields = ["id", "name", "town", "page"]


class StoryQuery(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(STORY_KINDS, default=None)


class BillQuery(serializers.Serializer[Any]):
    show = serializers.IntegerField(default=None)


class NameQuery(serializers.Serializer[Any]):
    search = serializers.CharField(default="", max_length=120, help_text="Part of a name.")


class _OwnList(generics.ListAPIView[Any]):
    permission_classes = [IsAuthenticated]
    queryset = Profile.objects.none()
    filter_backends = []


@extend_schema(parameters=[StoryQuery])
class Stories(_OwnList):
    """The latest 30 results and rises of those whom the caller follows, newest first."""

    serializer_class = StorySerializer

    def get_queryset(self) -> Any:
        kind = read_query(StoryQuery, self.request)["kind"]
        return [story for story in Feed(actor(self.request)).stories() if kind in (None, story.kind)]


@extend_schema(parameters=[BillQuery])
class Upcoming(_OwnList):
    """The next 10 bouts for which those whom the caller follows are billed, soonest first."""

    serializer_class = BilledBoutSerializer

    def get_queryset(self) -> Any:
        show = read_query(BillQuery, self.request)["show"]
        return [each for each in Feed(actor(self.request)).upcoming() if show in (None, each.show.id)]


@extend_schema(parameters=[NameQuery])
class FollowedFighters(_OwnList):
    """The fighters whom the caller follows, by name."""

    serializer_class = PublicFighterSerializer

    def get_queryset(self) -> QuerySet[Profile]:
        followed = follows.followed_fighters(actor(self.request))
        part = search_key(read_query(NameQuery, self.request)["search"])
        found = listed_fighters().filter(pk__in=followed, search_name__contains=part)
        return found.order_by("search_name", "pk")


@extend_schema(parameters=[NameQuery])
class FollowedGyms(_OwnList):
    """The gyms that the caller follows, by name."""

    serializer_class = FollowedGymSerializer

    def get_queryset(self) -> QuerySet[Organisation]:
        part = read_query(NameQuery, self.request)["search"]
        return follows.followed_gyms(actor(self.request)).filter(name__icontains=part)


class FighterFollow(APIView):
    permission_classes = [IsAuthenticated]
    also_answers = (410,)

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Follow a fighter. Nobody under 18 can be followed."""
        rate_limits.spend(request, "follows")
        follows.follow(actor(request), follows.fighter_to_follow(id))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Stop following a fighter."""
        follows.unfollow(actor(request), Profile, id)
        return Response(status=204)


class GymFollow(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Follow a gym, and so every adult on its roster."""
        rate_limits.spend(request, "follows")
        follows.follow(actor(request), follows.gym_to_follow(id))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Stop following a gym."""
        follows.unfollow(actor(request), Organisation, id)
        return Response(status=204)


urlpatterns = [
    path("feed/", Stories.as_view()),
    path("feed/upcoming/", Upcoming.as_view()),
    path("following/fighters/", FollowedFighters.as_view()),
    path("following/gyms/", FollowedGyms.as_view()),
    path("fighters/<int:id>/follow/", FighterFollow.as_view()),
    path("organisations/<int:id>/follow/", GymFollow.as_view()),
]
