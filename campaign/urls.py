"""The URLs of the pages of the campaign and of the daily bout."""

from django.urls import path

from campaign import converters  # noqa: F401 (it registers `date`)
from campaign.views import daily, poster

app_name = "campaign"
urlpatterns = [
    path("campaign/", poster.poster, name="campaign"),
    path("campaign/start/", poster.start, name="start"),
    path("campaign/fight/", poster.fight, name="fight"),
    path("daily/", daily.daily, name="daily"),
    path("daily/try/", daily.try_daily, name="try"),
    path("daily/<date:when>/", daily.daily, name="day"),
]
