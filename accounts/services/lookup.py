"""Finding the user behind a request or a name, and locking one."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import FormerName, User
from accounts.usernames import case_key, shape_key
from common.errors import NotFound, NotLoggedIn, Refused


def viewer(request: HttpRequest) -> User | None:
    """Return the logged-in user, or None for a visitor."""
    user = getattr(request, "user", None)
    return user if isinstance(user, User) else None


def actor(request: HttpRequest) -> User:
    """Return the logged-in user, or raise `NotLoggedIn`."""
    user = viewer(request)
    if user is None:
        raise NotLoggedIn(gettext("Log in first."))
    return user


def find_user(username: str) -> User | None:
    """Return the account with exactly this name, or else the only one that has it in another case."""
    alike = list(User.objects.filter(Q(username=username) | Q(case_key=case_key(username)), is_active=True))
    found = [user for user in alike if user.username == username] or [
        user for user in alike if user.username.lower() == username.lower()
    ]
    return found[0] if len(found) == 1 else None


def renamed_from(username: str) -> User | None:
    """Return the account that had this name until a moderator replaced it."""
    return User.objects.filter(former_names__case_key=case_key(username), is_active=True).first()


def user_or_404(username: str) -> User:
    """Return the account that a URL names, or raise `NotFound`."""
    if user := find_user(username):
        return user
    raise NotFound(gettext("There is no account named “%(username)s”.") % {"username": username})


def is_name_taken(username: str, *, besides: User | None = None) -> bool:
    """Say whether another account has this name or one that it could pass for, or a moderator removed it."""
    keys = Q(case_key=case_key(username)) | Q(shape_key=shape_key(username))
    others = User.objects.exclude(pk=besides.pk) if besides else User.objects.all()
    return others.filter(keys).exists() or FormerName.objects.filter(keys).exists()


def user_named(username: str) -> User:
    """Return the account whose name somebody typed, or raise `Refused`."""
    user = find_user(username.strip())
    if user is None:
        detail = gettext("There is no account named “%(username)s”.") % {"username": username}
        raise Refused(detail, code="unknown_user")
    return user


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_staff=True)


def lock_account(user: User) -> User:
    """Lock the account's row until the transaction ends, and return the account as it is now.

    Of two requests at once, the second then counts whatever the first added, so a limit cannot be passed.
    """
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)
