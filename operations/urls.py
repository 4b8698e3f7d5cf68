"""The addresses of the front page, the health check, first set-up and personal data."""

from django.urls import path

from operations.views import pages, personal_data

urlpatterns = [
    path("", pages.home, name="home"),
    path("healthz", pages.health, name="health"),
    path("setup/<str:token>/", pages.setup, name="setup"),
    path("account/export/", personal_data.export, name="export_account"),
    path("account/delete/", personal_data.delete, name="delete_account"),
]
