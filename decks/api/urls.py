from rest_framework.routers import SimpleRouter

from decks.api.lab import LabRuns
from decks.api.views import Decks

router = SimpleRouter()
router.register("decks", Decks)
router.register("lab-runs", LabRuns)
urlpatterns = router.urls
