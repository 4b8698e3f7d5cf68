"""Routes the pages that import and export fight records."""

from django.urls import path

from registry.views.imports import pages

urlpatterns = [
    path("imports/", pages.new, name="import_new"),
    path("imports/<int:pk>/", pages.show, name="import"),
    path("imports/<int:pk>/progress/", pages.progress, name="import_progress"),
    path("imports/<int:pk>/discard/", pages.discard, name="import_discard"),
    path("fighters/<int:pk>/record.csv", pages.export, {"suffix": "csv"}, name="export_csv"),
    path("fighters/<int:pk>/record.json", pages.export, {"suffix": "json"}, name="export_json"),
]
