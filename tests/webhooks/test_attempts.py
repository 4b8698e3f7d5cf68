"""Deliveries: signing, retries, switching off, and a worker that dies."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from standardwebhooks import WebhookVerificationError

from tests.support import wait_until
from tests.support.bouts import start_bout
from tests.support.news import told
from tests.support.receiver import Receiver, answering, hanging
from webhooks import tasks
from webhooks.models import Delivery
from webhooks.sending import attempts
from webhooks.sending.posting import Reply
from webhooks.services import managing


@pytest.fixture
def webhook(hook, player, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return hook(player)


def send_test(webhook):
    return managing.send_test(webhook.owner, webhook.pk)


def fresh(row):
    row.refresh_from_db()
    return row


def fail_to_the_end(delivery, deliver, time_machine):
    """Try a delivery whenever it is due, and return the seconds between the tries."""
    waits = []
    deliver()
    while due := fresh(delivery).due_at:
        waits.append((due - timezone.now()).total_seconds())
        time_machine.move_to(due, tick=False)
        deliver()
    return waits


def test_a_delivery_keeps_its_id_through_a_refusal_an_error_and_a_new_secret(
    webhook, deaf_receiver, deliver, time_machine
):
    delivery = send_test(webhook)
    deliver()
    receiver = deaf_receiver.listen()
    for receiver.behave in (answering(500), answering(200)):
        time_machine.shift(30)
        deliver()

    assert [each[1:3] for each in fresh(delivery).attempts] == [
        *(("no_connection", None), ("rejected", 500), ("accepted", 200))
    ]
    assert (delivery.status, receiver.ids) == ("delivered", [delivery.message_id] * 2)
    assert [body["type"] for body in receiver.verified(webhook.secret)] == ["webhook.test"] * 2

    receiver.requests.clear()
    renewed = managing.renew_secret(webhook.owner, webhook.pk)
    managing.send_again(webhook.owner, webhook.pk, delivery.pk)
    deliver()

    assert (len(receiver.verified(renewed.secret)), receiver.ids) == (1, [delivery.message_id])
    with pytest.raises(WebhookVerificationError):
        receiver.verified(webhook.secret)


def test_waits_grow_and_a_webhook_that_keeps_failing_is_switched_off_with_a_notice(
    webhook, player, rival, deliver, time_machine
):
    first, second = send_test(webhook), send_test(webhook)

    assert fail_to_the_end(first, deliver, time_machine) == [5, 30, 300, 1800, 7200, 18000, 36000]

    assert (first.status, fresh(second).status, fresh(webhook).off_reason) == ("failed", "dropped", "failing")
    assert told(player) == [f"Your webhook to {webhook.host} kept failing, so it has been switched off."]
    start_bout(player, rival, game="fisto")
    assert Delivery.objects.count() == 2


def test_one_message_that_is_always_rejected_does_not_stop_a_webhook_that_takes_others(
    webhook, receiver, deliver, time_machine
):
    receiver.behave = answering(400)
    rejected = send_test(webhook)
    deliver()
    time_machine.shift(1)
    receiver.behave = answering(200)
    taken = send_test(webhook)
    deliver()
    receiver.behave = answering(400)
    fail_to_the_end(rejected, deliver, time_machine)

    assert (rejected.status, fresh(taken).status, fresh(webhook).active) == ("failed", "delivered", True)


def test_a_receiver_that_answers_410_is_sent_no_more(webhook, receiver, player, deliver):
    receiver.behave = answering(410)
    send_test(webhook), send_test(webhook)
    deliver()

    assert (len(receiver.requests), fresh(webhook).off_reason) == (1, "gone")
    assert told(player) == [f"Your webhook to {webhook.host} has been switched off, as its receiver asked."]


@pytest.mark.parametrize(
    ("asked", "pause"), [("2.5", 2.5), ("999999", 3600), ("nan", 0), ("Monday", 0), ("-4", 0)]
)
def test_a_receiver_may_ask_for_a_pause_of_up_to_an_hour(webhook, receiver, deliver, asked, pause):
    receiver.behave = answering(429, f"Retry-After: {asked}\r\n")
    send_test(webhook), send_test(webhook)
    deliver()

    assert fresh(webhook).busy_until == timezone.now() + timedelta(seconds=pause)
    assert len(receiver.requests) == (1 if pause else 2)


def test_what_a_dead_worker_had_claimed_is_sent_once_its_claim_has_lapsed(
    webhook, receiver, deliver, monkeypatch, time_machine
):
    def die(*arguments):
        raise SystemExit

    first, second = send_test(webhook), send_test(webhook)
    with monkeypatch.context() as dying:
        dying.setattr(attempts, "post", die)
        with pytest.raises(SystemExit):
            deliver()
    assert not attempts.attempt_next(webhook.pk)

    time_machine.shift(65)
    deliver()

    assert receiver.ids == [second.message_id, first.message_id]


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        (
            lambda each: managing.change_webhook(each.webhook.owner, each.webhook_id, active=False),
            ["dropped"],
        ),
        (lambda each: managing.send_again(each.webhook.owner, each.webhook_id, each.pk), ["waiting"]),
        (lambda each: managing.delete_webhook(each.webhook.owner, each.webhook_id), []),
    ],
)
def test_what_the_owner_does_during_an_attempt_outlasts_its_failure(webhook, monkeypatch, meanwhile, left):
    def post(*arguments):
        meanwhile(delivery)
        return Reply("rejected", 410)

    delivery = send_test(webhook)
    monkeypatch.setattr(attempts, "post", post)
    attempts.attempt_next(webhook.pk)

    assert list(Delivery.objects.values_list("status", flat=True)) == left
    assert told(webhook.owner) == []


def test_nothing_is_owed_for_a_change_that_was_rolled_back(webhook, player, rival):
    with transaction.atomic():
        start_bout(player, rival, game="fisto")
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)

    assert not Delivery.objects.exists()


def test_deliveries_are_forgotten_after_30_days(webhook, time_machine):
    send_test(webhook)
    time_machine.shift(timedelta(days=29))
    kept = send_test(webhook)
    time_machine.shift(timedelta(days=2))
    tasks.forget_old_deliveries()

    assert list(Delivery.objects.all()) == [kept]


def test_the_embedded_worker_serves_others_while_one_receiver_hangs(worker, receiver, hook, player, rival):
    with Receiver() as stuck:
        stuck.listen().behave = hanging
        slow = managing.create_webhook(rival, stuck.url, ["bout.started"])
        for _ in range(6):
            send_test(slow)
        wait_until(lambda: stuck.requests)
        prompt = hook(player, "bout.started")

        bout = start_bout(player, rival, game="fisto")

        wait_until(lambda: receiver.requests)
        assert receiver.verified(prompt.secret)[0]["data"]["bout"]["id"] == bout.pk
        assert len(stuck.requests) == 1
        managing.delete_webhook(rival, slow.pk)
