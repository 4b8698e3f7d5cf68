from django.urls import path
from rest_framework.routers import SimpleRouter

from decks.api.lab import LabRuns
from decks.api.rulebook import TradingRulebook
from decks.api.views import Decks

router = SimpleRouter()
router.register("decks", Decks)
router.register("lab-runs", LabRuns)
urlpatterns = [path("rules/trading/", TradingRulebook.as_view()), *router.urls]
