"""The addresses of the front page, the health check, first set-up, personal data and the site's own pages."""

from django.urls import path

from operations.models import SitePage
from operations.views import front_page, pages, personal_data, site_pages

urlpatterns = [
    path("", front_page.home, name="home"),
    path("healthz", pages.health, name="health"),
    path("setup/<str:token>/", pages.setup, name="setup"),
    path("account/export/", personal_data.export, name="export_account"),
    path("account/delete/", personal_data.delete, name="delete_account"),
    *(path(f"{page}/", site_pages.show, {"page": page}, name=page) for page in SitePage.values),
]
