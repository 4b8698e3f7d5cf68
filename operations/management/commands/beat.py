"""The `beat` command, which schedules the sweeps on a site with a broker."""

from typing import Any

from common import commands
from operations.serving import worker_processes


class Command(commands.Command):
    help = "Send the periodic sweeps to the workers, on a site with a broker."
    needs_database = False
    offers_json = False

    def report(self, **options: Any) -> commands.Report:
        worker_processes.require_broker()
        self.stdout.write("Beat is running (Ctrl+C stops it)")
        self.stdout.flush()
        worker_processes.run_beat()
        return commands.Report("")
