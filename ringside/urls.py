"""Every address of the site, gathered from the apps."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from common.api import reference

api: list[URLPattern | URLResolver] = [
    path("", include("operations.api.audit_log")),
    path("", include("accounts.api.urls")),
    path("", include("operations.api.personal_data")),
    path("", include("operations.api.site_pages")),
    path("", include("registry.api.urls")),
    path("", include("decks.api.urls")),
    path("", include("bouts.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("binders.api.urls")),
    path("", include("campaign.api.urls")),
    path("", include("webhooks.api")),
    path("", include("moderation.api.urls")),
    path("", RedirectView.as_view(pattern_name="api:docs", http_method_names=["get", "head"])),
    path("schema/", reference.schema, name="schema"),
    path("docs/", reference.docs, name="docs"),
]

urlpatterns = [
    # Patterns are tried in turn, so those that a prefix rules out at once go first, and then the busiest.
    path("api/v1/", include((api, "api"))),
    path("admin/", admin.site.urls),
    path("", include("bouts.urls")),
    path("", include("operations.urls")),
    path("", include("accounts.urls")),
    path("", include("registry.urls")),
    path("", include("decks.urls")),
    path("", include("tournaments.urls")),
    path("", include("binders.urls")),
    path("", include("campaign.urls")),
    path("", include("webhooks.urls")),
    path("", include("moderation.urls")),
    path("", include("embeds.urls")),
    path("accounts/", include("allauth.urls")),
]

handler400 = "common.web.error_pages.bad_request"
handler403 = "common.web.error_pages.forbidden"
handler404 = "common.web.error_pages.not_found"
handler429 = "accounts.services.rate_limits.too_many"
handler500 = "common.web.error_pages.server_error"
