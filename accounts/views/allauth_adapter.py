"""The site's changes to allauth: who may have a name or an address, and what is said when mail fails."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext

from accounts.services import email_addresses, languages
from accounts.services.standing import note_suspended_login, why_suspended
from accounts.views.forms import clean_new_username, taking_username

logger = logging.getLogger(__name__)

_SAYS_SENT = "account/messages/email_confirmation_sent.txt"


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return clean_new_username(username)

    def save_user(self, *args: Any, **kwargs: Any) -> Any:
        with taking_username():
            return super().save_user(*args, **kwargs)

    def pre_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> Any:
        if user.is_suspended:
            note_suspended_login(request, user)
            return render(request, "account/suspended.html", {"reason": why_suspended(user)}, status=403)
        return super().pre_login(request, user, **kwargs)

    def validate_unique_email(self, email: str) -> str:
        if email_addresses.is_confirmed(email):
            raise self.validation_error("email_taken")
        return email

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if confirmed := bool(super().confirm_email(request, email_address)):
            email_addresses.drop_other_claims(email_address)
        return confirmed

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        # allauth would skip the mail in silence, though the link already sent is for another account.
        if cooling_down := email_addresses.was_just_sent_a_link(request, email_address.email):
            message = gettext(
                "No link was sent to confirm your address, because it was sent one a moment ago. "
                "In a few minutes, save it again on your account page."
            )
            messages.warning(request, message)
        return not cooling_down

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if hasattr(request, "mail_failed"):
            email_addresses.end_cooldown(request, emailconfirmation.email_address.email)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            with translation.override(languages.of_requested_mail(context.get("user"))):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            self.request.mail_failed = True
            messages.error(
                self.request, gettext("The site could not send mail just now. Ask for it again later.")
            )

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if not (message_template == _SAYS_SENT and hasattr(request, "mail_failed")):
            super().add_message(request, level, message_template, *args, **kwargs)
