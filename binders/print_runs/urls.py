"""The addresses of the pages for printed runs and their codes."""

from django.urls import path

from binders.print_runs import views

urlpatterns = [
    path("print-runs/", views.print_runs, name="print_runs"),
    path("print-runs/<int:pk>/", views.print_run, name="print_run"),
    path("print-runs/<int:pk>/cards.pdf", views.pdf, name="print_run_pdf"),
    path("print-runs/<int:pk>/cancel/", views.cancel, name="cancel_print_run"),
    # These two are printed on cards, so they can never change.
    path("claim/", views.enter_code, name="enter_code"),
    path("claim/<str:code>/", views.claim, name="claim"),
]
