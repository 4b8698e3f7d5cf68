from rest_framework.routers import SimpleRouter

from registry.api import public

router = SimpleRouter()
router.register("fighters", public.Fighters, "fighter")
router.register("cards", public.Cards, "card")
urlpatterns = router.urls
