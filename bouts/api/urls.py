from django.urls import path
from rest_framework.routers import SimpleRouter

from bouts.api.bouts import Bouts
from bouts.api.standing import Belts, Leaderboard, Player

router = SimpleRouter()
router.register("bouts", Bouts)
urlpatterns = [
    *router.urls,
    path("leaderboard/", Leaderboard.as_view(), name="leaderboard"),
    path("belts/", Belts.as_view(), name="belts"),
    path("players/<str:username>/", Player.as_view(), name="player"),
]
