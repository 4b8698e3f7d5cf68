from django.urls import URLPattern, URLResolver, include, path

app_name = "registry"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("registry.faces.urls")),
    path("my-card/", include("registry.mine.urls")),
]
