from urllib.parse import urlsplit

import pytest

from accounts.administration import Role, set_role
from accounts.signals import reviewer_stood_down
from common.errors import Refused
from common.models import AuditEntry


def run_action(client, action, user):
    return client.post("/admin/accounts/user/", {"action": action, "_selected_action": user.pk}, follow=True)


def test_an_administrator_makes_a_reviewer_in_the_admin_and_it_is_logged(client, administrator, player):
    client.force_login(administrator)

    run_action(client, "make_reviewer", player)

    player.refresh_from_db()
    assert (player.is_reviewer, player.is_administrator) == (True, False)
    entry = AuditEntry.objects.get(action="role.set")
    assert (entry.actor, entry.subject_id, entry.data["after"]) == (administrator, str(player.pk), "reviewer")


def test_a_reviewer_can_neither_grant_roles_nor_issue_reset_links(client, api, reviewer, player):
    client.force_login(reviewer)

    assert run_action(client, "make_administrator", reviewer).status_code == 403
    assert api(reviewer).post("/api/v1/accounts/player/role/", {"role": "reviewer"}).status_code == 403
    assert api(reviewer).post("/api/v1/accounts/player/reset-link/").status_code == 403


def test_the_last_administrator_cannot_stand_down(administrator):
    with pytest.raises(Refused, match="needs an administrator"):
        set_role(administrator, administrator, Role.MEMBER)


def test_taking_the_role_from_a_reviewer_is_announced(api, administrator, reviewer):
    heard = []

    def listen(user, **kwargs):
        heard.append(user)

    reviewer_stood_down.connect(listen)

    assert (
        api(administrator).post("/api/v1/accounts/reviewer/role/", {"role": "member"}).json()["role"]
        == "member"
    )
    assert heard == [reviewer]


def test_a_reset_link_sets_a_new_password_once(client, administrator, player):
    client.force_login(administrator)
    [(_, link)] = run_action(client, "reset_links", player).context["links"]
    client.logout()
    form_path = client.get(urlsplit(link).path).url

    client.post(form_path, {"password1": "a brand new secret", "password2": "a brand new secret"})

    player.refresh_from_db()
    assert player.check_password("a brand new secret")
    assert client.get(urlsplit(link).path, follow=True).context["token_fail"]
