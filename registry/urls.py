"""The URLs of the registry's pages."""

from django.urls import URLPattern, URLResolver, include, path

app_name = "registry"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("registry.views.public.urls")),
    path("", include("registry.views.imports.urls")),
    path("", include("registry.views.guardians")),
    path("", include("registry.views.shows.urls")),
    path("", include("registry.views.organisations.urls")),
    path("my-card/", include("registry.views.my_card.urls")),
]
