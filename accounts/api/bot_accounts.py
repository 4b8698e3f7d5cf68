"""The API that marks an account as a bot."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.accounts import AccountSerializer
from accounts.services import bot_accounts
from accounts.services.lookup import actor, user_or_404


class BotMark(APIView):
    @extend_schema(request=None, responses=AccountSerializer)
    def post(self, request: Request, username: str) -> Response:
        """Mark your own account as a bot. An administrator may mark any, and alone can undo it."""
        user = user_or_404(username)
        bot_accounts.mark_as_bot(actor(request), user)
        return Response(AccountSerializer(user).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """For administrators: make a bot account a person's again."""
        bot_accounts.unmark_as_bot(actor(request), user_or_404(username))
        return Response(status=204)
