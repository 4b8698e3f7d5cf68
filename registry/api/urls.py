from django.urls import include, path
from rest_framework.routers import SimpleRouter

from registry.api import public

router = SimpleRouter()
router.register("fighters", public.Fighters, "fighter")
router.register("cards", public.Cards, "card")
urlpatterns = [
    path("", include("registry.api.routes")),
    path("", include("registry.api.imports")),
    *router.urls,
]
