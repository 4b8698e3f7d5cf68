"""`doctor`'s check of mail, against a real SMTP server that wants STARTTLS and a password."""

import ssl

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from operations.doctor import mail
from tests.support.nginx import make_certificate
from tests.support.services import free_port

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


class Mailbox:
    """Takes mail from and to example.org alone."""

    def __init__(self):
        self.received = []

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return "250 OK" if address.endswith("@example.org") else "553 Not your address"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return "250 OK" if address.endswith("@example.org") else "550 No relaying"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append((envelope.mail_from, envelope.rcpt_tos))
        return "250 OK"


def check_password(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password == b"right-secret", handled=False)


@pytest.fixture
def mailbox(settings, tmp_path, monkeypatch):
    certificate, mailbox = make_certificate(tmp_path), Mailbox()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, tmp_path / "privkey.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    # Both ends would otherwise look up this machine's name.
    monkeypatch.setattr("socket.getfqdn", lambda: "localhost")
    server = Controller(
        mailbox, "127.0.0.1", free_port(), ready_timeout=60, tls_context=tls, authenticator=check_password
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, True
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "desk", "right-secret"
    settings.DEFAULT_FROM_EMAIL = "desk@example.org"
    server.start()
    yield mailbox
    server.stop()


def test_a_message_is_sent_only_if_one_is_asked_for(mailbox):
    assert (mail.check(None).status, mailbox.received) == ("ok", [])
    assert mail.check("ann@example.org").status == "ok"
    assert mailbox.received == [("desk@example.org", ["ann@example.org"])]


@pytest.mark.parametrize(
    ("mistake", "recipient", "advice"),
    [
        ({"EMAIL_HOST_PASSWORD": "wrong-secret"}, None, "user and password"),
        ({"EMAIL_USE_TLS": False}, None, "scheme"),
        ({"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}, None, "scheme"),
        ({"DEFAULT_FROM_EMAIL": "desk@example.com"}, "ann@example.org", "Set DEFAULT_FROM_EMAIL"),
        ({}, "ann@example.com", "relays"),
        ({}, "ann@example.org\nBcc: bo@example.org", "--mail-to"),
    ],
)
def test_each_mistake_has_its_own_advice_and_no_password_is_shown(
    mailbox, settings, mistake, recipient, advice
):
    for name, value in mistake.items():
        setattr(settings, name, value)

    finding = mail.check(recipient)

    assert (finding.status, mailbox.received) == ("problem", [])
    assert advice in finding.advice
    assert "-secret" not in finding.detail


def test_a_certificate_that_nobody_vouches_for_and_a_closed_port_are_problems(mailbox, settings, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in mail.check(None).advice

    settings.EMAIL_PORT = free_port()
    assert "Connection refused" in mail.check(None).detail


def test_a_site_without_mail_is_only_warned_unless_a_message_was_asked_for():
    assert (mail.check(None).status, mail.check("ann@example.org").status) == ("warning", "problem")
