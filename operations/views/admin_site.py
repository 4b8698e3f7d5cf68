"""The admin's front page and menu, which are arranged by task rather than by app."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext as _

from accounts.services.lookup import actor, reviewers
from moderation.models import ReportStatus
from moderation.services.reports import reports_for
from operations.views import site_pages
from registry.models import Profile
from registry.organisations.reviewing import waiting_for
from registry.services.queue import queue_for
from registry.shows.reviewing import waiting_for as shows_waiting_for

SECTIONS = {
    "Review": {
        "registry.queue": "Everyone who has something waiting, longest first.",
        "registry.organisation": "Verify a gym or promoter, and a gym's whole roster at once.",
        "registry.profile": "Every fighter and crew member. Look one up, enter one, or merge two.",
        "common.auditentry": "Who decided what, and when.",
    },
    "Submissions, by kind": {
        "registry.claim": "Accounts that say who they are.",
        "registry.guardianconsent": "A parent's or guardian's word, which a child's card waits for.",
        "registry.recordentry": "Real bouts. Verify many at once, or revoke a whole event.",
        "registry.title": "Each needs its level before it counts.",
        "registry.attestedblock": "Bouts without paperwork, which a gym or promoter vouches for.",
        "registry.crewapplication": "Trainers, cutmen and ring crew.",
        "registry.cornering": "What gives a Corner card its tier.",
    },
    "Moderation": {
        "moderation.report": "What people say should not be here. Requests for removal come first.",
        "moderation.measure": "What has been renamed, hidden or suspended. Each can be undone.",
    },
    "The site": {
        "accounts.user": "Appoint reviewers, issue password reset links and revoke API tokens.",
        "bouts.bout": "Games played here. Any that is stuck comes first.",
        "tournaments.tournament": "Events, which any member may organise.",
        "tournaments.league": "Series of events, each with one roster and a table.",
    },
}
_IN_THE_MENU = (
    "registry.queue",
    "moderation.report",
    "registry.profile",
    "accounts.user",
    "common.auditentry",
)


class Site(admin.AdminSite):
    site_header = site_title = "Ringside"
    index_title = "Review and administration"
    index_template = "admin/home.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # The account page changes a password, and unlike Django's it limits guesses.
        usual = [url for url in super().get_urls() if not str(url.pattern).startswith("password_change/")]
        return [path("site-pages/", self.admin_view(site_pages.edit), name="site_pages"), *usual]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Send people to the site's one login page, which has the rate limits."""
        response: HttpResponse = secure_admin_login(super().login)(request, extra_context)
        return response

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        allowed = {
            model["model"]._meta.label_lower: (model["name"], model["admin_url"])
            for app in context["available_apps"]
            for model in app["models"]
        }
        sections = {
            heading: [(*allowed[label], about[label]) for label in about if label in allowed]
            for heading, about in SECTIONS.items()
        }
        if request.user.is_superuser:
            purpose = _(
                "The pages that the footer and sign-up link to. Write them before you open to the public."
            )
            sections["The site"].append(
                (_("Privacy, terms and contact"), reverse("admin:site_pages"), purpose)
            )
        menu = [allowed[label] for label in _IN_THE_MENU if label in allowed]
        return context | {"sections": sections, "menu": menu}

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        user = actor(request)
        context = {
            "people_waiting": queue_for(user, Profile.objects.all()).count(),
            "shows_waiting": shows_waiting_for(user).count(),
            "reports_open": reports_for(user).filter(status=ReportStatus.OPEN).count(),
            "organisations_waiting": waiting_for(user).count(),
            "is_only_reviewer": not reviewers().exclude(pk=user.pk).exists(),
        }
        return super().index(request, context)
