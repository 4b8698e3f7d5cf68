"""The URLs of the API for the campaign and the daily bout."""

from django.urls import path

from campaign import converters  # noqa: F401 (it registers `date`)
from campaign.api import views

urlpatterns = [
    path("campaign/", views.OwnCampaign.as_view(), name="campaign"),
    path("campaign/fight/", views.NextFight.as_view(), name="campaign-fight"),
    path("daily/", views.Today.as_view(), name="daily"),
    path("daily/<date:date>/", views.OneDay.as_view(), name="daily-day"),
    path("daily/<date:date>/results/", views.DayResults.as_view(), name="daily-results"),
]
