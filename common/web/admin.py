"""Mixins for the admin's pages. Roles decide who may use each, and not Django's permissions."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model
from django.http import HttpRequest

from common.api.fields import ID
from common.errors import Refused


class ForReviewers:
    """Lets reviewers view, add and change rows. Mix it in before `ModelAdmin` or an inline.

    Nobody may delete one: a wrong entry is revoked instead.
    """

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
    """Stops the admin from writing rows that only services may write. Mix it in first."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


M = TypeVar("M", bound=Model)


class WithActions(admin.ModelAdmin[M]):
    """An admin list with actions, which checks that the ticked rows are given as ids."""

    show_facets = admin.ShowFacets.NEVER

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django would hand the database whatever was sent, and fail on what is not a number.
        if not all(re.fullmatch(ID, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise Refused("That selection is not from this list. Reload it, and tick again.", code="invalid")
        return super().response_action(request, *args, **kwargs)
