import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model
from django.http import HttpRequest

from common.api_fields import ID
from common.errors import Refused

M = TypeVar("M", bound=Model)


class WithActions(admin.ModelAdmin[M]):
    """For a list whose rows can be ticked."""

    show_facets = admin.ShowFacets.NEVER

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django hands the database whatever was sent.
        if not all(re.fullmatch(ID, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise Refused("That selection is not from this list. Reload it, and tick again.", code="invalid")
        return super().response_action(request, *args, **kwargs)
