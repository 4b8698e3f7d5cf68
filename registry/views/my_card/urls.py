"""The URLs of the "My card" pages."""

from django.urls import path

from registry.views import private_files
from registry.views.my_card import career, drawing, overview, profile

urlpatterns = [
    path("", overview.my_card, name="mine"),
    path("register/", profile.register, name="register"),
    path("this-is-me/<int:pk>/", profile.claim, name="claim"),
    path("profile/", profile.edit_profile, name="edit_profile"),
    path("photo/", profile.edit_photo, name="edit_photo"),
    path("drawing/", drawing.edit_drawing, name="edit_drawing"),
    path("consent/", profile.consent, name="consent"),
    path("add/entry/", career.add, {"noun": "entry"}, name="add_entry"),
    path("add/title/", career.add, {"noun": "title"}, name="add_title"),
    path("add/block/", career.add, {"noun": "block"}, name="add_block"),
    path("add/role/", career.add, {"noun": "role"}, name="add_role"),
    path("add/cornering/", career.add_cornering, name="add_cornering"),
    path("files/evidence/<int:pk>/", private_files.evidence, name="evidence"),
    path("files/photo/<int:pk>/", private_files.photo, name="private_photo"),
    path("entry/<int:pk>/edit/", career.edit_entry, name="edit_entry"),
    path("<slug:noun>/<int:pk>/", career.submission_page, name="submission"),
]
