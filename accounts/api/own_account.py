"""The API for the caller's own password, email address, language and choice of mail."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.accounts import AccountSerializer
from accounts.services import credentials, languages, mail_choices
from accounts.services.lookup import actor
from common.api.requests import read_body
from common.web import rate_limits


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, max_length=1024, **options)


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
    def patch(self, request: Request) -> Response:
        """Choose the language of the caller's pages and mail."""
        rate_limits.spend(request, "languages")
        if changes := read_body(LanguageChoiceSerializer, request, partial=True):
            languages.choose(actor(request), changes["language"] or "")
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
