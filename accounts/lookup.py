"""Finding the user behind a request or a name, and locking one."""

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from common.errors import NotLoggedIn, Refused


def viewer(request: HttpRequest) -> User | None:
    user = getattr(request, "user", None)
    return user if isinstance(user, User) else None


def actor(request: HttpRequest) -> User:
    user = viewer(request)
    if user is None:
        raise NotLoggedIn("Log in first.")
    return user


def user_named(username: str) -> User:
    user = User.objects.filter(username__iexact=username.strip(), is_active=True).first()
    if user is None:
        raise Refused(f"There is no account named “{username}”.", code="unknown_user")
    return user


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_staff=True)


def lock_account(user: User) -> None:
    """Until the transaction ends, so that of two requests at once the second counts what the first added."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
