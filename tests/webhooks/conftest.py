"""A receiver that may be reached, and a resolver that keeps every test on loopback, guard or no guard."""

import socket
from ipaddress import ip_address, ip_network

import pytest

from tests.support.receiver import Receiver
from webhooks.sending import attempts
from webhooks.services.managing import create_webhook
from webhooks.topics.lookup import TOPICS


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The stand-in resolver's table: each name's answers in turn, of which the last repeats."""
    table, real = {}, socket.getaddrinfo

    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        hosts = [host]
        if host in table and not flags & socket.AI_NUMERICHOST:
            hosts = table[host].pop(0) if len(table[host]) > 1 else table[host][0]
        answers = [
            one for each in hosts for one in real(each, port, family, type, proto, socket.AI_NUMERICHOST)
        ]
        assert all(ip_address(answer[4][0].removeprefix("::ffff:")).is_loopback for answer in answers)
        return answers

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return table


@pytest.fixture
def deaf_receiver(settings):
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1/32")]
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def receiver(deaf_receiver):
    return deaf_receiver.listen()


@pytest.fixture
def hook(deaf_receiver):
    """`hook(user, *events)` adds a webhook to the receiver, for every topic if none is named."""
    return lambda user, *events, **options: create_webhook(
        user, deaf_receiver.url, events or TOPICS, **options
    )


@pytest.fixture
def deliver(db):
    """`deliver()` does the worker's part in this thread, until nothing is due."""

    def run():
        while owed := attempts.webhooks_owed():
            for webhook_id in owed:
                attempts.attempt_next(webhook_id)

    return run
