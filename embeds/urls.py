"""The URLs of the embeds, and of the pages that give their code."""

from django.urls import path

from embeds import live, snippets, views
from embeds.framing import ROOT
from registry.views.public import downloads

_LIVE = {
    "events/<int:pk>/bracket/": live.EventBracket,
    "events/<int:pk>/standings/": live.EventStandings,
    "leagues/<int:pk>/standings/": live.LeagueTable,
    "bouts/<int:pk>/": live.BoutOverlay,
}

app_name = "embeds"
urlpatterns = [
    path(f"{ROOT}cards/<slug:pk>/", views.card, name="card"),
    # At its usual address, the image would be fetched with the viewer's cookies.
    path(f"{ROOT}cards/<slug:pk>/card.png", downloads.image, name="card_image"),
    path("embed-code/cards/<slug:pk>/", snippets.card, name="card_code"),
]
for route, kind in _LIVE.items():
    urlpatterns += [
        path(f"{ROOT}{route}", views.live, {"kind": kind}, name=kind.name),
        path(f"{ROOT}{route}stream/", views.stream, {"kind": kind}, name=f"{kind.name}_stream"),
        path(f"embed-code/{route}", snippets.live, {"kind": kind}, name=f"{kind.name}_code"),
    ]
