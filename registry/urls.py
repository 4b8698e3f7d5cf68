from django.urls import URLPattern, URLResolver, include, path

app_name = "registry"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("registry.public.urls")),
    path("", include("registry.imports.urls")),
    path("my-card/", include("registry.mine.urls")),
]
