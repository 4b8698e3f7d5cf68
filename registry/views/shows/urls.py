"""The URLs of the pages of shows."""

from django.urls import path

from registry.models.shows import SheetKind
from registry.views.shows import promoting, public, reviewing

urlpatterns = [
    path("shows/", public.shows, name="shows"),
    path("shows/<int:pk>/", public.show, name="show"),
    path("promoters/<int:pk>/shows/", public.promoter_shows, name="promoter_shows"),
    path("promoters/<int:pk>/shows/new/", promoting.new_show, name="new_show"),
    path("shows/<int:pk>/desk/", promoting.desk, name="show_desk"),
    path("shows/<int:pk>/delete/", promoting.delete_show, name="delete_show"),
    path("shows/<int:pk>/bill/new/", promoting.new_sheet, {"kind": SheetKind.BILL}, name="new_bill"),
    path("shows/<int:pk>/results/new/", promoting.new_sheet, {"kind": SheetKind.RESULTS}, name="new_results"),
    path("shows/drafts/<int:pk>/", promoting.draft, name="show_draft"),
    path("shows/sheets/<int:pk>/discard/", promoting.discard, name="discard_show_sheet"),
    path("shows/review/", reviewing.queue, name="show_queue"),
    path("shows/sheets/<int:pk>/", reviewing.sheet_page, name="show_sheet"),
    path("promoters/<int:pk>/trust/", reviewing.trust, name="promoter_trust"),
]
