from django.urls import path

from registry.faces import views

urlpatterns = [
    path("cards/art.svg", views.art, name="art"),
    path("cards/<slug:card_id>/photo.jpg", views.photo, name="card_photo"),
]
