"""The routes of the registry's REST API."""

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from registry.api import duplicates, profiles, public, review, submissions

router = SimpleRouter()
router.register("profiles", profiles.Profiles, "profile")
router.register("claims", submissions.Claims, "claim")
router.register("guardian-consents", submissions.GuardianConsents, "guardian-consent")
router.register("record-entries", submissions.Entries, "entry")
router.register("titles", submissions.Titles, "title")
router.register("blocks", submissions.Blocks, "block")
router.register("crew-roles", submissions.CrewRoles, "crew-role")
router.register("cornerings", submissions.Cornerings, "cornering")
router.register("review/queue", review.ReviewQueue, "review-queue")
router.register("review/doubles", duplicates.LikelyDoubles, "review-doubles")
router.register("review", review.Review, "review")
router.register("fighters", public.Fighters, "fighter")
router.register("cards", public.Cards, "card")

urlpatterns = [
    path("evidence/<int:pk>/", submissions.EvidenceFile.as_view(), name="evidence"),
    path("", include("registry.api.imports")),
    path("", include("registry.api.shows")),
    *router.urls,
]
