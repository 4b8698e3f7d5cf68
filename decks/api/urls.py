"""The URLs of the API for decks and lab runs."""

from rest_framework.routers import SimpleRouter

from decks.api.decks import Decks
from decks.api.lab import LabRuns

router = SimpleRouter()
router.register("decks", Decks)
router.register("lab-runs", LabRuns)
urlpatterns = router.urls
