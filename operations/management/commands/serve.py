"""The `serve` command, which migrates the database and runs the site."""

import io
import multiprocessing
import os
import threading
import time
from typing import Any

import segno
from django import db
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from common.commands import whole_number
from common.errors import Refused
from common.front import connections, probe
from operations.backups import upgrade_copies
from operations.backups.command import meter
from operations.backups.schema import Schema
from operations.demo.site import ACCOUNTS, install_demo
from operations.models import Installation
from operations.services.first_administrator import setup_path
from operations.serving import addresses, worker_processes

# A connection is closed if it has not sent a request's headers within this time, or has been idle for it.
HEADER_SECONDS = 30
HEADER_BYTES = 32 * 1024
# With room for fewer connections than this, idle ones would keep other visitors waiting, so none is kept.
KEEP_ALIVE_FROM = 4000


class Command(BaseCommand):
    help = "Migrate the database, then run the site, with its worker and sweeps unless it has a broker."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--lan", action="store_true", help="Serve phones on the local network.")
        parser.add_argument("--demo", action="store_true", help="Add fictional content to an empty site.")
        parser.add_argument(
            "--processes", type=whole_number(1, 64), default=1, help="More than one needs a broker."
        )

    def handle(
        self, *args: Any, port: int, host: str, lan: bool, demo: bool, processes: int, **options: Any
    ) -> None:
        try:
            if processes > 1:
                worker_processes.require_broker()
            host = addresses.EVERY_INTERFACE if lan else addresses.resolve(host)
            addresses.require_free(host, port)
            self._migrate()
            if demo and not Installation.is_demo():
                self._note("Making the demo, which takes a few seconds, once.")
            password = install_demo() if demo else None
        except Refused as error:
            raise CommandError(error.detail) from error
        url = settings.SITE_URL if os.environ.get("RINGSIDE_URL") else addresses.site_url(host, port)
        welcome = _welcome(url, lan=lan, demo_password=password)
        # The serving process is spawned, so it reads its settings afresh and inherits no connection.
        os.environ["RINGSIDE_URL"] = url
        os.environ["ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *addresses.lan_addresses()])
        os.environ[probe.ADDRESS_VARIABLE] = addresses.own_address(host, port)
        db.connections.close_all()
        threading.Thread(target=self._announce, args=[welcome], name="announcer", daemon=True).start()
        self._serve(host, port, processes)

    def _note(self, text: str) -> None:
        self.stderr.write(text, style_func=str)

    def _announce(self, welcome: str) -> None:
        """Print the welcome once the site answers, so that its links work as soon as they are seen."""
        while not probe.gets_through():
            time.sleep(0.05)
        self.stdout.write(welcome)
        self.stdout.flush()

    def _migrate(self) -> None:
        if not Schema.of_database().migrations:
            self._note("Making a new site's database, which takes a few seconds, once.")
        elif upgrade_copies.is_due():
            self._note("This version changes the database, so a copy is saved first.")
            copy, warnings = upgrade_copies.save(meter)
            self._note("\n".join([*warnings, f"Saved {copy}. Upgrading, which takes minutes on a big site."]))
        call_command("migrate", verbosity=0, interactive=False)

    def _serve(self, host: str, port: int, processes: int) -> None:
        connections.raise_open_file_limit()
        most_connections = connections.most_connections()
        if most_connections < KEEP_ALIVE_FROM:
            self._note(
                f"The limit on open files allows only {most_connections:,} connections at once. "
                f"For a crowd, raise the hard limit to {connections.FILES_WANTED:,}."
            )
        multiprocessing.set_start_method("spawn", force=True)
        Granian(
            "ringside.embedded:application",
            factory=True,
            interface=Interfaces.ASGINL,
            # Waiting to learn a connection's version of HTTP has no time limit. Browsers use 2 only with TLS.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(
                header_read_timeout=HEADER_SECONDS * 1000,
                max_buffer_size=HEADER_BYTES,
                keep_alive=most_connections >= KEEP_ALIVE_FROM,
            ),
            address=host,
            port=port,
            websockets=False,
            workers=processes,
            respawn_failed_workers=True,
            backlog=connections.MOST_CONNECTIONS,
            backpressure=most_connections,
            workers_kill_timeout=3,
            log_level=LogLevels.error,
        ).serve()


def _welcome(url: str, *, lan: bool, demo_password: str | None) -> str:
    """Return the text that says where the site is, and how to get into it."""
    lines = [f"Ringside is at {url}/ (Ctrl+C stops it)", f"Its data is in {settings.HOME}"]
    if demo_password:
        lines += [
            "",
            "This is a demo site. For a real one, leave out --demo and use an empty RINGSIDE_HOME.",
            f"Accounts: {', '.join(ACCOUNTS)}",
            f"Password: {demo_password}",
        ]
    if path := setup_path():
        lines += ["", "Create the first administrator with this one-time link:", url + path]
    if lan and not addresses.lan_addresses():
        lines += ["", "No local network was found. Join one, or set RINGSIDE_URL to this machine's address."]
    elif lan:
        code = io.StringIO()
        segno.make_qr(url).terminal(out=code, compact=True)
        lines += ["", "Phones on this network can scan this to join:", code.getvalue()]
    return "\n".join(lines)
