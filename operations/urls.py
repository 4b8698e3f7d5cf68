from django.urls import path

from operations import views
from operations.personal import pages

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("setup/<str:token>/", views.setup, name="setup"),
    path("account/export/", pages.export, name="export_account"),
    path("account/delete/", pages.delete, name="delete_account"),
]
