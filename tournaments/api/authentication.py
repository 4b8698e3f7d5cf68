"""Authentication by `Authorization: Guest KEY`, the API's counterpart of a guest's private link."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.streams.rights import PasswordRight
from common.errors import NotFound
from tournaments.services.access import guest_by_key


class GuestAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, PasswordRight] | None:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "guest":
            return None
        try:
            guest = guest_by_key(key.strip()).user
        except NotFound as error:
            raise AuthenticationFailed(error.detail) from error
        assert guest is not None
        return guest, PasswordRight(guest.pk, guest.password)


class GuestScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = GuestAuthentication
    name = "guestKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "`Guest KEY`, where the key is the last part of an event guest's private link."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}
