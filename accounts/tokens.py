from django.db import transaction
from knox.models import AuthToken

from accounts.models import User
from common import audit


@transaction.atomic
def issue_token(user: User) -> str:
    """A new API token. Only its hash is stored, so this is the one chance to read it."""
    token: str = AuthToken.objects.create(user)[1]
    audit.record(user, "token.issue", user)
    return token
