"""The URLs of the API for bouts, rankings and rules."""

from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from accounts.usernames import USERNAME_IN_URL
from bouts.api.bouts import Bouts
from bouts.api.rankings import Belts, Leaderboard, Player
from bouts.api.rules import Rules
from bouts.games.trading.lesson.api import Lesson
from bouts.games.trading.usage.api import CardUsage, DeckUsage
from bouts.matchmaking.api import Queue
from bouts.review.api import Review
from common.api.fields import ID

router = SimpleRouter()
router.register("bouts", Bouts)
urlpatterns = [
    *router.urls,
    path("queue/", Queue.as_view(), name="queue"),
    re_path(rf"^bouts/(?P<pk>{ID})/review/$", Review.as_view(), name="bout-review"),
    path("lesson/", Lesson.as_view(), name="lesson"),
    path("leaderboard/", Leaderboard.as_view(), name="leaderboard"),
    path("belts/", Belts.as_view(), name="belts"),
    re_path(rf"^players/(?P<username>{USERNAME_IN_URL})/$", Player.as_view(), name="player"),
    path("rules/<slug:game>/", Rules.as_view(), name="rules"),
    path("cards/<slug:id>/usage/", CardUsage.as_view(), name="card-usage"),
    path("decks/<int:id>/usage/", DeckUsage.as_view(), name="deck-usage"),
]
