"""The URLs of gyms, promoters and rosters."""

from django.urls import include, path

from registry.views.organisations import consent, managing, my_gym, printing, public, roster, sheets

_ONE = [
    path("", public.organisation, name="organisation"),
    path("manage/", managing.manage, name="manage_organisation"),
    path("settings/", managing.settings, name="organisation_settings"),
    path("managers/", managing.change_managers, name="organisation_managers"),
    path("proof/", managing.proof, name="organisation_proof"),
    path("roster/add/", roster.add, name="roster_add"),
    path("roster/matches/", roster.matches, name="roster_matches"),
    path("roster/<int:place_id>/", roster.person, name="roster_person"),
    path("roster/<int:place_id>/edit/", roster.edit_person, name="roster_edit"),
    path("roster/<int:place_id>/photo/", roster.edit_photo, name="roster_photo"),
    path("sheets/new/", sheets.new, name="roster_sheet_new"),
    path("sheets/blank.csv", sheets.blank, name="roster_sheet_blank"),
    path("sheets/<int:sheet_id>/", sheets.preview, name="roster_sheet"),
    path("sheets/<int:sheet_id>/photos/<int:photo_id>/", sheets.photo, name="roster_sheet_photo"),
    path("consent/", consent.collect, name="roster_consents"),
    path("consent/forms/", consent.paper_forms, name="roster_forms"),
    path("printing/", printing.choose, name="gym_cards"),
    path("cards.pdf", printing.pdf, name="gym_pdf"),
]

urlpatterns = [
    path("organisations/", public.directory, name="organisations"),
    path("organisations/new/", managing.new, name="new_organisation"),
    path("organisations/<int:pk>/", include(_ONE)),
    path("consent/<slug:key>/", consent.own_page, name="roster_consent"),
    path("consent/<slug:key>/take-over/", consent.take_over, name="roster_take_over"),
    path("my-card/gym/", my_gym.my_gym, name="my_gym"),
]
