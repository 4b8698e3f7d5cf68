from django.urls import include, path

from decks.pages import builder, importing, lab, shelf

app_name = "decks"

one_deck = [
    path("", shelf.deck_page, name="deck"),
    path("build/", builder.build, name="build"),
    path("build/state/", builder.state, name="build_state"),
    path("build/cards/", builder.change, name="build_cards"),
    path("build/name/", builder.rename, name="build_name"),
    path("build/complete/", builder.complete, name="build_complete"),
    path("text/", importing.import_list, name="text"),
    path("export/", shelf.export, name="export"),
    path("print/", shelf.print_and_play, name="print"),
    path("hand/", shelf.hand, name="hand"),
    path("compare/", shelf.compare, name="compare"),
    path("history/", shelf.history, name="history"),
    path("history/<int:number>/restore/", shelf.restore, name="restore"),
    path("copy/", shelf.copy, name="copy"),
    path("publish/", shelf.publish, name="publish"),
    path("delete/", shelf.delete, name="delete"),
    path("lab/", lab.lab, name="lab"),
]

urlpatterns = [
    path("decks/", shelf.deck_list, name="list"),
    path("decks/new/", shelf.new, name="new"),
    path("decks/import/", importing.import_list, name="import"),
    path("decks/people/", builder.people, name="people"),
    path("decks/lab/<int:run_id>/", lab.run_page, name="lab_run"),
    path("decks/lab/<int:run_id>/cancel/", lab.cancel, name="lab_cancel"),
    path("decks/<int:deck_id>/", include(one_deck)),
]
