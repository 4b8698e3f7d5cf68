"""The URLs of the pages for reporting and blocking."""

from django.urls import path, re_path

from accounts.usernames import USERNAME_IN_URL
from moderation.views import blocking, reporting

app_name = "moderation"
urlpatterns = [
    path("report/<slug:kind>/<int:pk>/", reporting.report, name="report"),
    path("report/profile/<int:pk>/removal/", reporting.ask_for_removal, name="removal"),
    re_path(rf"^players/(?P<username>{USERNAME_IN_URL})/block/$", blocking.block, name="block"),
    re_path(rf"^players/(?P<username>{USERNAME_IN_URL})/unblock/$", blocking.unblock, name="unblock"),
    path("account/blocked/", blocking.blocked_players, name="blocked"),
]
