"""Checks that the session or token that opened a stream is still valid.

`accounts.receivers` announces the changes that can end one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User
from accounts.services.lookup import viewer
from common.push.feeds import Right


def right_of(request: HttpRequest) -> Right | None:
    """Return the right by which a page's or the API's caller is known, or None for a visitor."""
    user, credential = viewer(request), getattr(request, "auth", None)
    if user is None:
        return None
    if isinstance(credential, Right):
        return credential
    if isinstance(credential, AuthToken):
        return TokenRight(user.pk, credential.digest)
    return SessionRight(user.pk, user.password, request.session.session_key or "")


@dataclass(frozen=True)
class PasswordRight(Right):
    """A right that ends when the account's password changes. A guest's changes with their private link."""

    password_hash: str = field(repr=False)

    @classmethod
    def still_held(cls, rights: Sequence[Self]) -> Iterable[Self]:
        ids = [right.user_id for right in rights]
        users = User.objects.filter(pk__in=ids, is_active=True, suspended_at=None)
        hashes = dict(users.values_list("pk", "password"))
        return [right for right in rights if hashes.get(right.user_id) == right.password_hash]


@dataclass(frozen=True)
class SessionRight(PasswordRight):
    session_key: str = field(repr=False)

    @classmethod
    def still_held(cls, rights: Sequence[Self]) -> Iterable[Self]:
        sessions = Session.objects.filter(pk__in=[right.session_key for right in rights])
        keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
        return super().still_held([right for right in rights if right.session_key in keys])


@dataclass(frozen=True)
class TokenRight(Right):
    digest: str = field(repr=False)

    @classmethod
    def still_held(cls, rights: Sequence[Self]) -> Iterable[Self]:
        tokens = AuthToken.objects.filter(pk__in=[right.digest for right in rights], user__is_active=True)
        digests = set(tokens.exclude(expiry__lte=timezone.now()).values_list("pk", flat=True))
        return [right for right in rights if right.digest in digests]
