"""The addresses of the pages for collecting."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.usernames import USERNAME_IN_URL
from binders.views import binders, copies, packs

_BINDER = rf"^binders/(?P<username>{USERNAME_IN_URL})/"

app_name = "binders"
urlpatterns: list[URLPattern | URLResolver] = [
    path("packs/", packs.waiting, name="packs"),
    path("packs/open/", packs.open_pack, name="open_pack"),
    path("packs/odds/", packs.odds, name="odds"),
    path("packs/<int:pk>/", packs.opened_pack, name="pack"),
    path("binder/", binders.mine, name="mine"),
    path("binder/privacy/", binders.privacy, name="privacy"),
    path("binder/wants/", binders.change_wants, name="change_wants"),
    path("binder/sets/<slug:kind>/<slug:key>/", binders.one_set, name="own_set"),
    re_path(rf"{_BINDER}$", binders.binder, name="binder"),
    re_path(rf"{_BINDER}preview\.jpg$", binders.preview, name="preview"),
    re_path(rf"{_BINDER}wants/$", binders.wants, name="wants"),
    re_path(rf"{_BINDER}sets/$", binders.all_sets, name="sets"),
    re_path(rf"{_BINDER}sets/(?P<kind>\w+)/(?P<key>\w+)/$", binders.one_set, name="set"),
    path("copies/<int:pk>/", copies.copy, name="copy"),
    path("copies/<int:pk>/showcase/", copies.showcase, name="showcase"),
    path("fighters/<int:pk>/collectors/", copies.collectors, name="collectors"),
    path("", include("binders.following.urls")),
    path("", include("binders.trades.urls")),
    path("", include("binders.print_runs.urls")),
]
