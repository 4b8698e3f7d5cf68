"""The receiver that the manual prints, against real deliveries."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer
from ipaddress import ip_network

from tests.support.site import ROOT
from webhooks.models import new_secret
from webhooks.services import managing


def test_the_manuals_receiver_accepts_only_what_is_signed_with_its_secret(
    player, deliver, settings, monkeypatch, capsys
):
    [program] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/webhooks.md").read_text(), re.DOTALL
    )
    definitions, _serving = program.rstrip().rsplit("\n", 1)
    defined = {}
    exec(definitions, defined)
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1/32")]

    with HTTPServer(("127.0.0.1", 0), defined["Receiver"]) as server, ThreadPoolExecutor(1) as thread:
        server.timeout = 30
        webhook = managing.create_webhook(
            player, f"http://127.0.0.1:{server.server_port}/", ["bout.finished"]
        )
        for secret in (webhook.secret, new_secret()):
            monkeypatch.setenv("WEBHOOK_SECRET", secret)
            thread.submit(server.handle_request)
            managing.send_test(player, webhook.pk)
            deliver()

    assert [each.attempts[0].http_status for each in webhook.deliveries.order_by("pk")] == [204, 401]
    assert capsys.readouterr().out == "webhook.test This is a test from Ringside. Your webhook works.\n"
