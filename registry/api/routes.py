"""The routes by which people prove careers and reviewers decide them."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from registry.api import duplicates, profiles, review, submissions

router = SimpleRouter()
router.register("profiles", profiles.Profiles, "profile")
router.register("claims", submissions.Claims, "claim")
router.register("record-entries", submissions.Entries, "entry")
router.register("titles", submissions.Titles, "title")
router.register("blocks", submissions.Blocks, "block")
router.register("crew-roles", submissions.CrewRoles, "crew-role")
router.register("cornerings", submissions.Cornerings, "cornering")
router.register("review/queue", review.ReviewQueue, "review-queue")
router.register("review/doubles", duplicates.LikelyDoubles, "review-doubles")
router.register("review", review.Review, "review")
urlpatterns = [path("evidence/<int:pk>/", submissions.EvidenceFile.as_view(), name="evidence"), *router.urls]
