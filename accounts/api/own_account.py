"""The API for the caller's own tokens, password, email address, language and choice of mail."""

from typing import Any

import django_filters
from django.conf import settings
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from knox.models import AuthToken
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import api_view
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from accounts.api.accounts import AccountSerializer
from accounts.models import TOKEN_NAME_LENGTH
from accounts.scopes import Scope
from accounts.services import credentials, languages, mail_choices, tokens
from accounts.services.lookup import actor
from accounts.streams.api import news_stream
from common.api.fields import ListField
from common.api.requests import read_body
from common.web import rate_limits


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, max_length=1024, **options)


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="token_key", read_only=True, help_text="The token's first characters.")
    name = serializers.CharField(max_length=TOKEN_NAME_LENGTH)
    created_at = serializers.DateTimeField(source="created", read_only=True)
    scopes = ListField(
        child=serializers.ChoiceField(Scope.choices),
        required=False,
        allow_null=True,
        min_length=1,
        max_length=len(Scope),
        help_text="What it is limited to. Null for a token that can do all that its owner can.",
    )
    expires_at = serializers.DateTimeField(
        source="expiry",
        required=False,
        allow_null=True,
        help_text="Null for never. A new token expires no later than the one that makes it.",
    )


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Given only this once.")


class PasswordChangeSerializer(serializers.Serializer[Any]):
    password = password_field()
    new_password = password_field()


class EmailChangeSerializer(serializers.Serializer[Any]):
    password = password_field()
    email = serializers.EmailField(allow_blank=True, max_length=254, help_text="Empty for none.")


class MailChoicesSerializer(serializers.Serializer[Any]):
    turn = serializers.BooleanField(help_text="Mail each turn in a bout by correspondence.")
    match = serializers.BooleanField(help_text="Mail each match in an event, when it is ready.")
    card = serializers.BooleanField(help_text="Mail each decision on the caller's card or record.")
    address = serializers.CharField(
        read_only=True,
        allow_null=True,
        help_text="Where it goes. Null if the site sends no mail or the caller has no confirmed address.",
    )


class TokenFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter("label__name", "icontains", label="Part of a name.")


class Tokens(mixins.ListModelMixin, viewsets.GenericViewSet[AuthToken]):
    """The caller's API tokens, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = AuthToken.objects.none()
    serializer_class = TokenSerializer
    filterset_class = TokenFilter
    lookup_url_kwarg = "id"
    lookup_value_regex = "[0-9a-f]+"

    def get_queryset(self) -> QuerySet[AuthToken]:
        return tokens.tokens_of(actor(self.request))

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Make a token."""
        asked = read_body(TokenSerializer, request)
        maker = request.auth if isinstance(request.auth, AuthToken) else None
        token = tokens.create_token(
            actor(request), asked["name"], asked.get("scopes"), asked.get("expiry"), maker=maker
        )
        row = next(row for row in self.get_queryset() if token.startswith(row.token_key))
        row.token = token
        return Response(NewTokenSerializer(row).data, status=201, headers={"Cache-Control": "no-store"})

    @extend_schema(parameters=[OpenApiParameter("id", str, "path", pattern="^[0-9a-f]+$")])
    def destroy(self, request: Request, id: str) -> Response:
        """Revoke a token, which may be the one that this is sent with."""
        tokens.revoke_token(actor(request), id)
        return Response(status=204)


@extend_schema(request=PasswordChangeSerializer, responses={204: None})
@api_view(["POST"])
def change_password(request: Request) -> Response:
    """Change the caller's password. That ends their sessions, and leaves their tokens."""
    credentials.change_password(request, actor(request), **read_body(PasswordChangeSerializer, request))
    return Response(status=204)


class ChangeEmail(APIView):
    also_answers = (503,)

    @extend_schema(request=EmailChangeSerializer, responses=AccountSerializer)
    def post(self, request: Request) -> Response:
        """Make this the caller's only email address.

        Where the site sends mail, it is sent a link to confirm it: at most one in three minutes, or the
        reply is 429. If the mail server does not take the link, the reply is 503. Then nothing changes.
        """
        user = actor(request)
        credentials.change_email(request._request, user, **read_body(EmailChangeSerializer, request))
        return Response(AccountSerializer(user).data)


class LanguageChoiceSerializer(serializers.Serializer[Any]):
    language = serializers.ChoiceField(
        settings.LANGUAGES, allow_null=True, help_text="Null leaves it to the browser."
    )


class LanguageChoice(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=LanguageChoiceSerializer)
    def get(self, request: Request) -> Response:
        """Say which language the caller chose for pages and mail. The API itself is in English."""
        return Response({"language": languages.chosen_by(actor(request)) or None})

    @extend_schema(request=LanguageChoiceSerializer, responses=LanguageChoiceSerializer)
    def put(self, request: Request) -> Response:
        """Choose the language of the caller's pages and mail."""
        rate_limits.spend(request, "languages")
        languages.choose(actor(request), read_body(LanguageChoiceSerializer, request)["language"] or "")
        return self.get(request)


class MailChoices(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=MailChoicesSerializer)
    def get(self, request: Request) -> Response:
        """Say which news is mailed to the caller."""
        user = actor(request)
        address = mail_choices.confirmed_address(user) if settings.SENDS_MAIL else ""
        return Response(mail_choices.choices_of(user) | {"address": address or None})

    @extend_schema(request=MailChoicesSerializer, responses=MailChoicesSerializer)
    def patch(self, request: Request) -> Response:
        """Turn the mailing of some news on or off."""
        rate_limits.spend(request, "mail_choices")
        mail_choices.choose(actor(request), read_body(MailChoicesSerializer, request, partial=True))
        return self.get(request)


router = SimpleRouter()
router.register("me/tokens", Tokens)
urlpatterns = [
    path("me/password/", change_password, name="change_password"),
    path("me/stream/", news_stream, name="news_stream"),
    path("me/email/", ChangeEmail.as_view(), name="change_email"),
    path("me/language/", LanguageChoice.as_view(), name="language"),
    path("me/mail/", MailChoices.as_view(), name="mail_choices"),
    *router.urls,
]
