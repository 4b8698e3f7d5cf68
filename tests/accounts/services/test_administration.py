from urllib.parse import urlsplit

import pytest
from django.contrib import admin

from accounts.models import User
from accounts.services.administration import Role, set_role
from accounts.services.tokens import issue_token, tokens_of
from accounts.signals import reviewer_stood_down
from common.errors import Refused
from common.models import AuditEntry

# This code leaves its SQL to the ORM, and PostgreSQL is the stricter judge of what that writes.
pytestmark = pytest.mark.postgresql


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


def test_a_guest_whose_link_an_organiser_may_hold_gets_no_role(client, administrator):
    guest = User.objects.create_user("guest-1")
    client.force_login(administrator)

    assert "A guest needs a name and a password" in run_action(client, "make_reviewer", guest).text
    assert not User.objects.get(pk=guest.pk).is_reviewer


def test_an_administrator_revokes_one_accounts_tokens_and_its_owner_is_told(
    client, administrator, player, rival
):
    for user in (player, player, rival):
        issue_token(user)
    client.force_login(administrator)

    assert "2 tokens revoked" in run_action(client, "revoke_tokens", player).text
    assert [tokens_of(user).count() for user in (player, rival)] == [0, 1]
    assert "revoked your API tokens" in player.notifications.get().text


@pytest.mark.parametrize(
    ("page", "action"),
    [("accounts/user", "make_reviewer"), ("registry/queue", "take"), ("registry/title", "verify")],
)
def test_a_selection_that_is_no_id_is_refused(client, administrator, page, action):
    client.force_login(administrator)

    response = client.post(f"/admin/{page}/", {"action": action, "_selected_action": "x"})

    assert (response.status_code, "not from this list" in response.text) == (400, True)


def test_the_admins_front_page_leads_to_every_list_that_the_role_may_open(client, administrator, reviewer):
    lists = {f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry}

    for user in (administrator, reviewer):
        client.force_login(user)
        page = client.get("/admin/").text
        opened = {url for url in lists if client.get(url).status_code == 200}

        assert {url for url in lists if f'href="{url}"' in page} == opened
        assert (opened == lists) is user.is_administrator
