"""Adding, changing and losing webhooks, by the API and by the pages."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.services.administration import revoke_tokens
from common.models import AuditEntry
from moderation.models import Action
from moderation.services.measures import take_measure
from moderation.subjects.players import PlayerSubject
from operations.personal_data.deleting import delete_account
from tests.support.receiver import answering
from webhooks.models import Delivery, Webhook
from webhooks.services import managing
from webhooks.services.personal_data import webhooks_of

NEW = {"url": "https://bot.test/hook", "events": ["bout.finished"]}


def test_a_program_adds_tests_changes_and_deletes_a_webhook(api, player, receiver, deliver):
    program = api(player)
    made = program.post("/api/v1/webhooks/", NEW | {"url": receiver.url})
    assert made.status_code == 201
    secret, path = made.json()["secret"], f"/api/v1/webhooks/{made.json()['id']}/"
    assert secret not in program.get("/api/v1/webhooks/").text + program.get(path).text

    sent = program.post(f"{path}test/").json()
    deliver()
    shown = program.get(f"{path}deliveries/{sent['id']}/").json()
    assert (shown["status"], [shown["message_id"]]) == ("delivered", receiver.ids)
    assert [shown["body"]] == receiver.verified(secret)

    program.patch(path, {"format": "discord"})
    changed = program.patch(path, {"active": False, "events": ["event.finished", "bout.started"] * 2}).json()
    assert (changed["format"], changed["off_reason"]) == ("discord", "owner")
    assert changed["events"] == ["bout.started", "event.finished"]
    assert program.post(f"{path}deliveries/{sent['id']}/resend/").json()["code"] == "switched_off"

    assert program.delete(path).status_code == 204
    log = AuditEntry.objects.filter(action__startswith="webhook.").order_by("pk")
    assert [line.action[8:] for line in log] == ["created", "changed", "changed", "switched_off", "deleted"]
    assert receiver.url not in str([line.data for line in log])


@pytest.mark.parametrize(
    ("wrong", "code", "field"),
    [
        ({"url": "http://127.0.0.2/"}, "private_address", "url"),
        ({"url": "bot.test"}, "invalid", "url"),
        ({"events": []}, "invalid", "events"),
        ({"events": ["bout.won"]}, "invalid", "events.0"),
    ],
)
def test_a_wrong_address_or_topic_is_refused_when_adding_and_when_changing(api, player, wrong, code, field):
    program, webhook = api(player), managing.create_webhook(player, **NEW)

    for reply in (
        program.post("/api/v1/webhooks/", NEW | wrong),
        program.patch(f"/api/v1/webhooks/{webhook.pk}/", wrong),
    ):
        assert (reply.status_code, reply.json()["code"], list(reply.json()["fields"])) == (400, code, [field])
    assert list(Webhook.objects.values("url", "events")) == [NEW]


def test_a_guest_has_no_webhooks_and_an_account_has_ten(api, player):
    assert api(User.objects.create_user("guest")).post("/api/v1/webhooks/", NEW).json()["code"] == "guest"
    for _ in range(10):
        managing.create_webhook(player, **NEW)

    assert api(player).post("/api/v1/webhooks/", NEW).json()["code"] == "too_many_webhooks"


def test_tests_are_rate_limited_across_the_api_and_the_pages(api, client, player, settings, time_machine):
    time_machine.move_to("2026-03-02 12:00:00", tick=False)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"webhooks": (1, 1)}
    path = f"/webhooks/{managing.create_webhook(player, **NEW).pk}/test/"
    client.force_login(player)

    assert (client.post(path).status_code, api(player).post(f"/api/v1{path}").status_code) == (302, 429)


def test_a_suspension_switches_webhooks_off(player, reviewer):
    delivery = managing.send_test(player, managing.create_webhook(player, **NEW).pk)

    take_measure(reviewer, PlayerSubject(player), Action.SUSPEND, "Abuse.")

    delivery.refresh_from_db()
    assert (delivery.status, Webhook.objects.get().off_reason) == ("dropped", "suspended")


def test_revoking_an_accounts_tokens_switches_its_webhooks_off_until_its_owner_has_looked(
    player, rival, administrator
):
    own, others = (managing.create_webhook(user, **NEW) for user in (player, rival))

    revoke_tokens(administrator, player)

    assert dict(Webhook.objects.values_list("pk", "off_reason")) == {own.pk: "revoked", others.pk: ""}
    assert "bot.test was switched off" in player.notifications.get().text
    assert managing.change_webhook(player, own.pk, active=True).active


def test_discord_is_never_sent_what_it_cannot_read(api, client, player):
    client.force_login(player)
    sent = NEW | {"url": "https://discord.com/api/webhooks/1/fictional"}

    assert "Discord takes only" in client.post("/webhooks/new/", sent | {"format": "standard"}).text
    assert client.post("/webhooks/new/", sent | {"format": "discord"}).status_code == 302
    changed = api(player).patch(f"/api/v1/webhooks/{Webhook.objects.get().pk}/", {"format": "standard"})
    assert (list(changed.json()["fields"]), Webhook.objects.get().format) == (["format"], "discord")


def test_webhooks_are_exported_without_their_secrets_and_go_with_the_account(player):
    webhook = managing.create_webhook(player, **NEW)
    managing.send_test(player, webhook.pk)
    exported = json.dumps(webhooks_of(player), default=str)
    assert (NEW["url"] in exported, "webhook.test" in exported, webhook.secret in exported) == (
        True,
        True,
        False,
    )

    delete_account(player)

    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)


@pytest.mark.slow
def test_an_organiser_adds_a_webhook_sees_a_test_fail_and_sends_it_again(
    visit, live_server, worker, player, receiver, names
):
    names["localhost"] = [["127.0.0.1"]]
    receiver.behave = answering(500)
    page = visit(live_server.url, player.username)
    page.goto("/account/")
    page.get_by_role("link", name="Your webhooks").click()
    page.get_by_role("link", name="Add a webhook").click()
    page.get_by_label("Address to post to").fill(f"http://127.0.0.2:{receiver.port}/")
    page.get_by_label("for a Discord channel").check()
    page.get_by_label("An event ends").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This address is private or local")).to_be_visible()

    page.get_by_label("Address to post to").fill(receiver.url)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Send a test").click()
    expect(page.locator("#deliveries")).to_contain_text("The receiver answered with an error.")
    receiver.behave = answering(204)
    page.get_by_role("button", name="Send again").click()
    expect(page.locator("#deliveries")).to_contain_text("Delivered")
    page.get_by_role("link", name="A test message").click()

    expect(page.get_by_role("listitem").filter(has_text="HTTP")).to_contain_text(["HTTP 500", "HTTP 204"])
    expect(page.get_by_text(receiver.ids[0])).to_be_visible()
    assert receiver.bodies[1]["content"].startswith("This is a test from Ringside.")
