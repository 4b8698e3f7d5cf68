"""The addresses of the pages for collecting."""

from django.urls import URLPattern, URLResolver

app_name = "binders"
urlpatterns: list[URLPattern | URLResolver] = []
