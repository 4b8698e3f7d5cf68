"""The URLs of the public pages and downloads."""

from django.urls import path

from registry.views.public import comparing, downloads, pages

urlpatterns = [
    path("fighters/", pages.fighters, name="fighters"),
    path("fighters/<int:pk>/", pages.fighter, name="fighter"),
    path("fighters/<int:pk>/compare/", comparing.choose, name="compare_with"),
    path("fighters/<int:pk>/compare/<int:other>/", comparing.compare, name="compare"),
    path("cards/", pages.cards, name="cards"),
    path("cards/art.svg", downloads.art, name="art"),
    path("cards/art/<slug:name>.svg", downloads.likeness, name="likeness"),
    path("cards/<slug:pk>/", pages.card, name="card"),
    path("cards/<slug:pk>/photo.jpg", downloads.photo, name="card_photo"),
    path("cards/<slug:pk>/card.png", downloads.image, name="card_image"),
    path("cards/<slug:pk>/back.png", downloads.back, name="card_back"),
    path("cards/<slug:pk>/preview.jpg", downloads.preview, name="card_preview"),
    path("cards/<slug:pk>/print.pdf", downloads.print_sheet, name="card_print"),
]
