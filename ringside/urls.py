from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from common import reference

api: list[URLPattern | URLResolver] = [
    path("", include("operations.audit_log.api")),
    path("", include("accounts.api")),
    path("", include("accounts.own_api")),
    path("", include("operations.personal.api")),
    path("", include("registry.api.urls")),
    path("", include("decks.api.urls")),
    path("", include("bouts.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", RedirectView.as_view(pattern_name="api:docs", http_method_names=["get", "head"])),
    path("schema/", reference.schema, name="schema"),
    path("docs/", reference.docs, name="docs"),
]

urlpatterns = [
    path("", include("bouts.urls")),  # First, since most requests are for these.
    path("", include("operations.urls")),
    path("", include("accounts.urls")),
    path("", include("registry.urls")),
    path("", include("decks.urls")),
    path("", include("tournaments.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
]

handler400 = "common.error_pages.bad_request"
handler403 = "common.error_pages.forbidden"
handler404 = "common.error_pages.not_found"
handler429 = "accounts.limits.too_many"
handler500 = "common.error_pages.server_error"
