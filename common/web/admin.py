"""Who may use which part of the admin. Roles decide it, not per-model permissions."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model
from django.http import HttpRequest

from common.api.fields import ID
from common.errors import Refused


class ForReviewers:
    """Mix in before ModelAdmin or an inline. Nothing is deleted: a wrong entry is revoked instead."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly:
    """Mix in first, for rows that only services may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


M = TypeVar("M", bound=Model)


class WithActions(admin.ModelAdmin[M]):
    """For a list whose rows can be ticked."""

    show_facets = admin.ShowFacets.NEVER

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django hands the database whatever was sent.
        if not all(re.fullmatch(ID, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise Refused("That selection is not from this list. Reload it, and tick again.", code="invalid")
        return super().response_action(request, *args, **kwargs)
