"""The URLs of the pages about a guardian's consent."""

from django.urls import path

from registry.guardians import pages

urlpatterns = [
    path("my-card/guardian/", pages.ask_guardian, name="ask_guardian"),
    path("guardian/invitation/<str:token>/", pages.invitation, name="guardian_invitation"),
    path("guardian/consent/<slug:key>/", pages.receipt, name="guardian_receipt"),
]
