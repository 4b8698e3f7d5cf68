"""Announces each change that may end somebody's right to their open streams, and notes a login's language."""

from typing import Any

from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone, translation
from knox.models import AuthToken

from accounts.models import User
from accounts.services import languages
from common.push.publishing import announce


@receiver(post_save, sender=User)
def account_changed(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active", "suspended_at"}):
        announce("account", instance.pk)


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: AuthToken, **kwargs: Any) -> None:
    announce("account", instance.user_id)


@receiver(user_logged_in)
def logged_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    languages.note_browser_language(user, translation.get_language_from_request(request))


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **kwargs: Any) -> None:
    if instance.expire_date > timezone.now() and (user_id := instance.get_decoded().get(SESSION_KEY)):
        announce("account", int(user_id))
