from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api")),
    path("", include("registry.api.urls")),
    path("", include("decks.api.urls")),
    path("", include("bouts.api.urls")),
    path("", include("tournaments.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
]

urlpatterns = [
    path("", include("operations.urls")),
    path("", include("accounts.urls")),
    path("", include("registry.urls")),
    path("", include("decks.urls")),
    path("", include("bouts.urls")),
    path("", include("tournaments.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
]

handler400 = "common.error_pages.bad_request"
handler403 = "common.error_pages.forbidden"
handler404 = "common.error_pages.not_found"
handler500 = "common.error_pages.server_error"
