from django.urls import path

from registry.imports import views

urlpatterns = [
    path("imports/", views.new, name="import_new"),
    path("imports/<int:pk>/", views.show, name="import"),
    path("imports/<int:pk>/progress/", views.progress, name="import_progress"),
    path("imports/<int:pk>/discard/", views.discard, name="import_discard"),
    path("fighters/<int:pk>/record.csv", views.export, {"suffix": "csv"}, name="export_csv"),
    path("fighters/<int:pk>/record.json", views.export, {"suffix": "json"}, name="export_json"),
]
