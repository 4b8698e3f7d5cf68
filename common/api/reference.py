"""Serves the OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.utils.encoders import JSONEncoder


@require_safe
@gzip_page
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi(), JSONEncoder)


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "common/api_reference.html")


@cache
def openapi() -> dict[str, Any]:
    """Return the OpenAPI schema, which is kept: it takes a second to make, and is the same for all."""
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]
