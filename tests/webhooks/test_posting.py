"""Where a request may go, and how long a receiver can hold it. 127.0.0.1 is allowed, and 127.0.0.2 is not."""

import ssl
import subprocess

import pytest

from common.errors import Refused
from ringside.environment import webhook_allowed_networks
from tests.support.receiver import Receiver, answering, hanging, repeating
from webhooks.sending import posting
from webhooks.sending.addresses import require_usable_url

SPELLINGS = ["127.0.0.2", "127.2", "2130706434", "0x7f.0.0.2", "0177.0.0.2", "[::ffff:127.0.0.2]"]


def post(url):
    return posting.post(url, {}, b"{}")[:2]


@pytest.fixture
def private(receiver):
    """A receiver that nothing may reach, on the same port as the allowed one."""
    with Receiver("127.0.0.2", receiver.port) as forbidden:
        yield forbidden.listen()
        assert forbidden.connections == 0


@pytest.mark.parametrize("host", SPELLINGS)
def test_a_private_address_is_refused_when_saved_and_when_sent_however_it_is_spelt(private, host):
    url = f"http://{host}:{private.port}/"

    assert post(url) == ("private_address", None)
    with pytest.raises(Refused, match="private or local"):
        require_usable_url(url)


def test_nothing_private_is_allowed_until_the_operator_lists_it(receiver, settings, monkeypatch):
    monkeypatch.delenv("WEBHOOK_ALLOWED_NETWORKS", raising=False)
    settings.WEBHOOK_ALLOWED_NETWORKS = webhook_allowed_networks()
    assert post(receiver.url) == ("private_address", None)
    with pytest.raises(Refused, match="private or local"):
        require_usable_url(f"http://LocalHost.:{receiver.port}/")

    monkeypatch.setenv("WEBHOOK_ALLOWED_NETWORKS", "127.0.0.8/30, 127.0.0.1")
    settings.WEBHOOK_ALLOWED_NETWORKS = webhook_allowed_networks()
    assert post(receiver.url) == ("accepted", 204)

    monkeypatch.setenv("WEBHOOK_ALLOWED_NETWORKS", "the office")
    with pytest.raises(ValueError, match="WEBHOOK_ALLOWED_NETWORKS has “the office”"):
        webhook_allowed_networks()


def test_a_name_is_looked_up_once_for_each_attempt_and_checked_each_time(receiver, private, names):
    names["bot.test"] = [["127.0.0.1"], ["127.0.0.2"], ["::ffff:127.0.0.2", "127.0.0.1"]]
    url = f"http://bot.test:{receiver.port}/a?b=c#d"

    assert [post(url)[0] for _ in range(3)] == ["accepted", "private_address", "accepted"]
    assert {(each.path, each.headers["Host"]) for each in receiver.requests} == {
        ("/a?b=c", f"bot.test:{receiver.port}")
    }
    assert post(f"http://unknown.test:{receiver.port}/") == ("unknown_host", None)


@pytest.mark.parametrize("status", [301, 307])
def test_a_redirect_is_not_followed(receiver, private, status):
    receiver.behave = answering(status, f"Location: {private.url}\r\n")

    assert post(receiver.url) == ("redirected", status)


def test_a_proxy_in_the_environment_is_not_used(receiver, private, monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, private.url)
    monkeypatch.setenv("no_proxy", "")

    assert post(receiver.url) == ("accepted", 204)


@pytest.mark.parametrize(
    "url",
    [
        *("", "bot.test/hook", "ftp://bot.test/", "file:///hook", "https://", "https://ann:pw@bot.test/"),
        *(
            "https://bot.test:99999/",
            "https://bot.test:0/",
            "https://bot..test/",
            "https://bot.test/a\r\nB: c",
        ),
    ],
)
def test_an_address_that_is_not_plain_http_is_refused(url):
    with pytest.raises(Refused, match="whole address"):
        require_usable_url(url)


def test_a_receiver_that_hangs_or_drips_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS_TO_ANSWER", 0.15)
    drips = [
        repeating(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"z", pause=0.01),
        repeating(b"", b"HTTP/1.1 100 Continue\r\n\r\n", pause=0.01),
    ]
    for receiver.behave in (hanging, *drips):
        assert post(receiver.url) == ("timed_out", None)

    assert all(drip.sent < 2000 for drip in drips)


@pytest.mark.parametrize(
    ("start", "outcome"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", "accepted"),
        (b"HTTP/1.1 302 Found\r\nLocation: /\r\nContent-Length: 2000000000\r\n\r\n", "redirected"),
        (b"HTTP/1.1 200 OK\r\nX-Long: ", "no_connection"),
        (b"Not HTTP\r\n", "no_connection"),
    ],
)
def test_a_huge_reply_is_not_read(receiver, start, outcome):
    receiver.behave = repeating(start, b"z" * 1_000_000, most=200)

    assert post(receiver.url)[0] == outcome
    assert receiver.behave.sent < 50


def test_a_certificate_must_be_trusted_and_be_for_the_name(deaf_receiver, names, tmp_path, monkeypatch):
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout key -out cert"
    subject = "-subj /CN=bot.test -addext subjectAltName=DNS:bot.test"
    subprocess.run(f"{command} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    deaf_receiver.use_tls(context)
    port = deaf_receiver.listen().port
    names["bot.test"] = names["other.test"] = [["127.0.0.1"]]
    assert post(f"https://bot.test:{port}/") == ("bad_certificate", None)

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    assert post(f"https://other.test:{port}/") == ("bad_certificate", None)
    assert post(f"https://bot.test:{port}/") == ("accepted", 204)

    monkeypatch.setattr(posting, "SECONDS_TO_ANSWER", 0.15)
    deaf_receiver.behave = repeating(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"z", pause=0.01)
    assert post(f"https://bot.test:{port}/") == ("timed_out", None)
    assert deaf_receiver.behave.sent < 2000
