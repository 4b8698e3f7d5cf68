from django.urls import path

from operations import views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("setup/<str:token>/", views.setup, name="setup"),
]
