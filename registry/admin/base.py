"""The base class and the page helper that the registry's admin pages share."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern

from common.errors import Refused
from common.front.limits import takes_files
from common.web.admin import ForReviewers, WithActions
from common.web.edit_forms import EditForm
from common.web.forms import add_refusal
from registry.review.links import dossier_url
from registry.services import files
from registry.uploads.protocol import MAX_BYTES

M = TypeVar("M", bound=Model)
_REFUSAL = "ringside.refusal"


def admin_page(request: HttpRequest, template: str, title: str, **context: object) -> HttpResponse:
    """Render one of the templates in `admin/registry/` inside the admin's frame."""
    context = admin.site.each_context(request) | {"title": title} | context
    return TemplateResponse(request, f"admin/registry/{template}.html", context)


class ServiceBackedAdmin(ForReviewers, WithActions[M]):
    """A model admin whose `save_model` calls services.

    If a service refuses, the form is shown again with the reason and everything that was typed.
    """

    show_full_result_count = False

    def get_urls(self) -> list[URLPattern]:
        routes = super().get_urls()
        for route in routes:
            if (route.name or "").endswith(("_add", "_change")):
                takes_files(MAX_BYTES)(route.callback)
        return routes

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with files.decode_first(photo=request.FILES.get("new_photo"), evidence=request.FILES.get("file")):
            try:
                return super().changeform_view(request, *args, **kwargs)
            except Refused as error:
                request.META[_REFUSAL] = error
                return super().changeform_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[M]]:
        form = super().get_form(request, obj, change, **kwargs)
        if obj:
            form = type(form.__name__, (EditForm, form), {})
        if error := request.META.get(_REFUSAL):
            return type(form.__name__, (form,), {"clean": lambda self: add_refusal(self, error)})
        return form

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> Any:
        """Write nothing to Django's admin log, which would hold on to names that people withdraw.

        The services keep the audit log instead.
        """

    log_change = log_addition

    def person_of(self, row: M) -> int:
        """Return the id of the profile whose dossier opens after the row is saved."""
        raise NotImplementedError

    def response_post_save_add(self, request: HttpRequest, obj: M) -> HttpResponseRedirect:
        return HttpResponseRedirect(dossier_url(self.person_of(obj)))

    def response_post_save_change(self, request: HttpRequest, obj: M) -> HttpResponseRedirect:
        return self.response_post_save_add(request, obj)
