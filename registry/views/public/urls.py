from django.urls import path

from registry.public import downloads, views

urlpatterns = [
    path("fighters/", views.fighters, name="fighters"),
    path("fighters/<int:pk>/", views.fighter, name="fighter"),
    path("cards/", views.cards, name="cards"),
    path("cards/art.svg", downloads.art, name="art"),
    path("cards/<slug:pk>/", views.card, name="card"),
    path("cards/<slug:pk>/photo.jpg", downloads.photo, name="card_photo"),
    path("cards/<slug:pk>/card.png", downloads.image, name="card_image"),
    path("cards/<slug:pk>/preview.jpg", downloads.preview, name="card_preview"),
    path("cards/<slug:pk>/print.pdf", downloads.print_sheet, name="card_print"),
]
