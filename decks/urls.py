"""The URLs of the pages for decks, the builder and the lab."""

from django.urls import include, path

from decks.views import builder, deck_text, decks, lab

app_name = "decks"

one_deck = [
    path("", decks.deck_page, name="deck"),
    path("build/", builder.build, name="build"),
    path("build/state/", builder.state, name="build_state"),
    path("build/cards/", builder.change, name="build_cards"),
    path("build/name/", builder.rename, name="build_name"),
    path("build/complete/", builder.complete, name="build_complete"),
    path("text/", deck_text.import_list, name="text"),
    path("export/", decks.export, name="export"),
    path("print/", decks.print_and_play, name="print"),
    path("hand/", decks.hand, name="hand"),
    path("compare/", decks.compare, name="compare"),
    path("history/", decks.history, name="history"),
    path("history/<int:number>/restore/", decks.restore, name="restore"),
    path("copy/", decks.copy, name="copy"),
    path("publish/", decks.publish, name="publish"),
    path("delete/", decks.delete, name="delete"),
    path("lab/", lab.lab, name="lab"),
]

urlpatterns = [
    path("decks/", decks.deck_list, name="list"),
    path("decks/new/", decks.new, name="new"),
    path("decks/import/", deck_text.import_list, name="import"),
    path("decks/people/", builder.people, name="people"),
    path("decks/lab/<int:run_id>/", lab.run_page, name="lab_run"),
    path("decks/lab/<int:run_id>/cancel/", lab.cancel, name="lab_cancel"),
    path("decks/<int:deck_id>/", include(one_deck)),
]
