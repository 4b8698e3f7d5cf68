from django.urls import path

from operations.views import pages as views
from operations.views import personal_data

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("setup/<str:token>/", views.setup, name="setup"),
    path("account/export/", personal_data.export, name="export_account"),
    path("account/delete/", personal_data.delete, name="delete_account"),
]
