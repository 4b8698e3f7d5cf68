"""The routes of the registry's REST API."""

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from common.api.fields import ID
from registry.api import (
    duplicates,
    memberships,
    organisation_review,
    organisations,
    profiles,
    public,
    review,
    rosters,
    submissions,
)

router = SimpleRouter()
router.register("profiles", profiles.Profiles, "profile")
router.register("claims", submissions.Claims, "claim")
router.register("guardian-consents", submissions.GuardianConsents, "guardian-consent")
router.register("record-entries", submissions.Entries, "entry")
router.register("titles", submissions.Titles, "title")
router.register("blocks", submissions.Blocks, "block")
router.register("crew-roles", submissions.CrewRoles, "crew-role")
router.register("cornerings", submissions.Cornerings, "cornering")
router.register("organisations", organisations.Organisations, "organisation")
router.register(rf"organisations/(?P<id>{ID})/roster", rosters.Roster, "roster")
router.register(rf"organisations/(?P<id>{ID})/sheets", rosters.RosterSheets, "roster-sheet")
router.register("memberships", memberships.Memberships, "membership")
router.register("consents", memberships.Consents, "consent")
router.register("review/organisations", organisation_review.OrganisationReview, "review-organisation")
router.register("review/queue", review.ReviewQueue, "review-queue")
router.register("review/doubles", duplicates.LikelyDoubles, "review-doubles")
router.register("review", review.Review, "review")
router.register("fighters", public.Fighters, "fighter")
router.register("cards", public.Cards, "card")

urlpatterns = [
    path("evidence/<int:pk>/", submissions.EvidenceFile.as_view(), name="evidence"),
    path("organisations/<int:id>/managers/<str:username>/", organisations.OrganisationManager.as_view()),
    path("rises/", public.Rises.as_view()),
    path("", include("registry.api.imports")),
    path("", include("registry.api.shows")),
    *router.urls,
]
