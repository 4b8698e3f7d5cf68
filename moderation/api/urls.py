"""The URLs of the API for reports, measures, suspensions and blocks."""

from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from accounts.usernames import USERNAME_IN_URL
from moderation.api.blocks import BlockedPlayers, Blocking
from moderation.api.measures import Measures, Suspension
from moderation.api.reports import Reports

router = SimpleRouter()
router.register("reports", Reports)
router.register("measures", Measures)
urlpatterns = [
    *router.urls,
    re_path(rf"^accounts/(?P<username>{USERNAME_IN_URL})/suspend/$", Suspension.as_view(), name="suspend"),
    re_path(rf"^players/(?P<username>{USERNAME_IN_URL})/block/$", Blocking.as_view(), name="block"),
    path("me/blocked/", BlockedPlayers.as_view(), name="blocked"),
]
