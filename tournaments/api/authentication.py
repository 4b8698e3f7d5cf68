"""Authentication by `Authorization: Guest KEY`, the API's counterpart of a guest's private link."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from common.errors import NotFound
from tournaments.services.access import guest_by_key


class GuestAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "guest":
            return None
        try:
            return guest_by_key(key.strip()).user, None
        except NotFound as error:
            raise AuthenticationFailed(error.detail) from error


class GuestScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = GuestAuthentication
    name = "guestKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "`Guest KEY`, where the key is the last part of an event guest's private link."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}
