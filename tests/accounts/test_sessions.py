import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User

ENDINGS = {
    "it expires": lambda client: Session.objects.update(expire_date=timezone.now()),
    "it is deleted": lambda client: Session.objects.all().delete(),
    "the account is closed": lambda client: User.objects.update(is_active=False),
    "the password changes": lambda client: User.objects.update(password="another"),
    "the cookie is garbled": lambda client: client.defaults.update(
        HTTP_COOKIE=r'sessionid="a long \000 cookie"'
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_ends_at_once_when(client, player, ending):
    client.force_login(player)
    assert client.get("/notifications/").status_code == 200

    ENDINGS[ending](client)

    assert client.get("/notifications/").status_code == 302
