"""The `worker` command, which runs the live bouts or the background work of a site with a broker."""

import os
from typing import Any

from django.core.management.base import CommandParser

from common import commands
from operations.serving import worker_processes


class Command(commands.Command):
    help = "Run the worker for live bouts or for background work, on a site with a broker."
    offers_json = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=list(worker_processes.QUEUES_BY_WORKER))
        parser.add_argument(
            "--processes",
            type=commands.whole_number(1, 64),
            default=min(os.cpu_count() or 1, 4),
            help="One for each core by default, up to four.",
        )

    def report(self, **options: Any) -> commands.Report:
        def announce() -> None:
            self.stdout.write(f"The {options['queue']} worker is ready (Ctrl+C stops it)")
            self.stdout.flush()

        worker_processes.require_broker()
        worker_processes.run_worker(options["queue"], options["processes"], announce)
        return commands.Report("")
