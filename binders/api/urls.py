"""The addresses of the API for collecting."""

from django.urls import URLPattern, URLResolver, include, path, re_path
from rest_framework.routers import SimpleRouter

from accounts.usernames import USERNAME_IN_URL
from binders.api import binders, copies, packs

_BINDER = rf"^binders/(?P<username>{USERNAME_IN_URL})/"

router = SimpleRouter()
router.register("copies", copies.Copies)
urlpatterns: list[URLPattern | URLResolver] = [
    *router.urls,
    path("packs/", packs.WaitingPacks.as_view(), name="packs"),
    path("packs/open/", packs.OpenPack.as_view(), name="open_pack"),
    path("packs/odds/", packs.Odds.as_view(), name="pack_odds"),
    re_path(rf"{_BINDER}$", binders.BinderView.as_view(), name="binder"),
    re_path(rf"{_BINDER}sets/$", binders.Sets.as_view(), name="sets"),
    re_path(rf"{_BINDER}sets/(?P<kind>\w+)/(?P<key>\w+)/$", binders.OneSet.as_view(), name="set"),
    re_path(rf"{_BINDER}wants/$", binders.Wants.as_view(), name="wants"),
    path("wants/", binders.AddWants.as_view(), name="add_wants"),
    path("wants/<slug:card>/", binders.RemoveWant.as_view(), name="remove_want"),
    path("profiles/<int:pk>/collectors/", copies.Collectors.as_view(), name="collectors"),
    path("", include("binders.following.api")),
    path("", include("binders.trades.api")),
    path("", include("binders.print_runs.api")),
]
