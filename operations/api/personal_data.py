"""The API routes that export or delete the caller's account."""

from typing import Any

from django.http.response import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.own_account import password_field
from accounts.services.lookup import actor
from common.api.requests import read_body
from common.web import rate_limits
from operations.personal_data import deleting, exporting


class DeletionSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150, help_text="The caller's own, to confirm.")
    password = password_field(default="", help_text="A guest needs none.")


@extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def export(request: Request) -> HttpResponseBase:
    """All of the caller's data, as JSON files and uploads in a ZIP."""
    rate_limits.spend(request, "account_exports")
    return exporting.download(actor(request))


@extend_schema(request=DeletionSerializer, responses={204: None})
@api_view(["POST"])
def delete(request: Request) -> Response:
    """Delete the caller's account, for good. Other people's results stay, under an anonymous name."""
    user = actor(request)
    deleting.require_confirmation(request, user, **read_body(DeletionSerializer, request))
    deleting.delete_account(user)
    return Response(status=204)


urlpatterns = [
    path("me/export/", export, name="export_account"),
    path("me/delete/", delete, name="delete_account"),
]
