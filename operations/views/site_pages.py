"""The privacy, terms and contact pages, and the admin's form on which they are written."""

import re

from django import forms
from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.services.lookup import actor
from common.web.edit_forms import EditForm
from operations.models import SitePage
from operations.services import site_pages

_HEADING_OR_GAP = re.compile(r"^(# .*)$|\n\s*\n", re.MULTILINE)


def _text_field(page: SitePage) -> forms.CharField:
    return forms.CharField(
        label=page.label, required=False, max_length=site_pages.LONGEST_PAGE, widget=forms.Textarea
    )


class SitePagesForm(EditForm, forms.Form):
    privacy = _text_field(SitePage.PRIVACY)
    terms = _text_field(SitePage.TERMS)
    contact = _text_field(SitePage.CONTACT)


@require_safe
def show(request: HttpRequest, page: str) -> HttpResponse:
    if not (text := site_pages.texts()[page]):
        raise Http404
    parts = filter(None, (part.strip() for part in _HEADING_OR_GAP.split(text) if part))
    passages = [(part.startswith("# "), part.removeprefix("# ")) for part in parts]
    return render(request, "operations/site_page.html", {"title": SitePage(page).label, "passages": passages})


def edit(request: HttpRequest) -> HttpResponse:
    site_pages.require_administrator(actor(request))
    form = SitePagesForm(request.POST if request.method == "POST" else None, initial=site_pages.texts())
    if form.is_valid():
        site_pages.set_texts(actor(request), form.cleaned_data)
        messages.success(request, _("The pages are saved."))
        return redirect("admin:site_pages")
    context = admin.site.each_context(request) | {"title": _("Privacy, terms and contact"), "form": form}
    return render(request, "admin/site_pages.html", context)
