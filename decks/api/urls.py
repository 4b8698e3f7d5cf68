from rest_framework.routers import SimpleRouter

from decks.api.views import Decks

router = SimpleRouter()
router.register("decks", Decks)
urlpatterns = router.urls
