"""Account mail, whose failure must not undo a sign-up or pass for success."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest

logger = logging.getLogger(__name__)

_SAYS_SENT = "account/messages/email_confirmation_sent.txt"


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            self.request.mail_failed = True
            messages.error(self.request, "The site could not send mail just now. Ask for it again later.")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if not (message_template == _SAYS_SENT and hasattr(request, "mail_failed")):
            super().add_message(request, level, message_template, *args, **kwargs)
