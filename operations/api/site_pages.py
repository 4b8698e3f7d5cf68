"""The API for the privacy, terms and contact pages."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor
from common.api.requests import read_body
from operations.services import site_pages


def _text_field() -> serializers.CharField:
    return serializers.CharField(
        max_length=site_pages.LONGEST_PAGE, allow_blank=True, help_text="Empty if it is not set."
    )


class SitePagesSerializer(serializers.Serializer[Any]):
    privacy = _text_field()
    terms = _text_field()
    contact = _text_field()


class SitePages(APIView):
    @extend_schema(responses=SitePagesSerializer)
    def get(self, request: Request) -> Response:
        """The text of the site's privacy, terms and contact pages."""
        return Response(site_pages.texts())

    @extend_schema(request=SitePagesSerializer, responses=SitePagesSerializer)
    def patch(self, request: Request) -> Response:
        """Write some of those pages, as an administrator."""
        site_pages.set_texts(actor(request), read_body(SitePagesSerializer, request, partial=True))
        return Response(site_pages.texts())


urlpatterns = [path("site-pages/", SitePages.as_view(), name="site_pages")]
