from django.urls import path

from decks.pages import shelf

app_name = "decks"
urlpatterns = [path("decks/<int:deck_id>/", shelf.deck_page, name="deck")]
