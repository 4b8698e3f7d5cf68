"""Finding who made a request, as Django and allauth do, but in plain SQL, since every request needs it.

Every session stores the path of `Backend`, so moving or renaming it would log everybody out.
"""

from datetime import timedelta
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.services.lookup import find_user, renamed_from
from common.db.plain_sql import Columns
from common.disk import is_disk_full

_RENEW_AFTER = timedelta(hours=1)
_SESSIONS, _USERS = Columns(Session), Columns(User)


class SessionStore(db.SessionStore):
    """A session store whose sessions last two weeks from their last use, since a guest has no password."""

    def save(self, must_create: bool = False) -> None:
        """Save the session. On a full disk its renewal is put off, so that pages can still be read."""
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure here to mean that the user has just logged out.
            if (cause := error.__context__) is None or not is_disk_full(cause):
                raise
            if self.load() != dict(self.items()):
                raise cause from cause.__cause__

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        # The key is a cookie, so it may hold what PostgreSQL refuses to compare with.
        for session in _SESSIONS.where("session_key = %s", key) if key.isalnum() else ():
            left = session.expire_date - timezone.now()
            if left > timedelta(0):
                if timedelta(seconds=self.get_session_cookie_age()) - left > _RENEW_AFTER:
                    # Django's middleware then saves the session and sends its cookie, with a new expiry.
                    self.modified = True
                return session
        self._session_key = None
        return None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's login backend, changed to read a username's case the same way on both databases."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # allauth leaves case to the database, and finds neither of two names that differ only in case.
        name, password = credentials.get("username") or "", credentials.get("password")
        user = find_user(name) or renamed_from(name)
        if user and password and user.check_password(password):
            return user
        return super().authenticate(request, **credentials)

    def get_user(self, user_id: int) -> User | None:
        found = _USERS.where("id = %s AND suspended_at IS NULL", user_id)
        return next(filter(self.user_can_authenticate, found), None)
