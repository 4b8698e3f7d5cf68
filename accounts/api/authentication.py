"""Authentication by `Authorization: Token …`, which holds each token to its scopes and its expiry.

No route or stream learns whose a token is in any other way, so none can forget to check.
"""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.scopes import Scope, scopes_for
from accounts.services.tokens import all_tokens
from common.api import requests
from common.errors import Forbidden


class OutOfScope(PermissionDenied):
    default_code = "out_of_scope"

    def __init__(self, needed: list[Scope]) -> None:
        if needed:
            super().__init__(f"This needs a token with one of these scopes: {', '.join(needed)}.")
        else:
            super().__init__("This needs a token that is not limited to scopes.")


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    """knox's authentication. Outside its scopes a token reads as a visitor does, and changes nothing."""

    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found is None or (held := found[1].scopes) is None:
            return found
        is_read = request.method in SAFE_METHODS
        needed = scopes_for(request.path_info, is_read=is_read)
        if any(scope in held for scope in needed):
            return found
        if is_read:
            return AnonymousUser(), OutOfScope(needed)
        raise OutOfScope(needed)

    def authenticate_credentials(self, token: bytes) -> Any:
        # knox would delete an expired token, and its owner could then not see why their program stopped.
        try:
            row: AuthToken = all_tokens().select_related("user").get(digest=hash_token(token.decode()))
        except AuthToken.DoesNotExist:
            raise AuthenticationFailed("Invalid token.") from None
        if row.has_expired:
            raise AuthenticationFailed("This token has expired. Make another.", code="token_expired")
        return self.validate_user(row)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer an error in the API. A token that was refused as a visitor is told which scope it lacks."""
    if isinstance(error, Forbidden | PermissionDenied) and isinstance(context["request"].auth, OutOfScope):
        error = context["request"].auth
    return requests.handle_exception(error, context)


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.TokenAuthentication"


def describe_scopes(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Name the scopes that open each operation of the schema, as a post-processing hook."""
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            if scopes := scopes_for(path, is_read=method.upper() in SAFE_METHODS):
                names = " or ".join(f"`{scope}`" for scope in scopes)
                operation["description"] = f"{operation.get('description', '')}\n\nScope: {names}.".strip()
    return result
