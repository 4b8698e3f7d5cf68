from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from bouts.api.bouts import Bouts
from bouts.api.rules import Rules
from bouts.api.standing import Belts, Leaderboard, Player
from bouts.hosting.hosted import HANDBOOKS

router = SimpleRouter()
router.register("bouts", Bouts)
urlpatterns = [
    *router.urls,
    path("leaderboard/", Leaderboard.as_view(), name="leaderboard"),
    path("belts/", Belts.as_view(), name="belts"),
    re_path(r"^players/(?P<username>[\w.@+-]+)/$", Player.as_view(), name="player"),
    *(path(f"rules/{game}/", Rules.as_view(game=game)) for game in HANDBOOKS),
]
