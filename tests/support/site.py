"""A whole site in a process of its own, as `ringside serve` starts it."""

import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

from tests.support import wait_until
from tests.support.services import free_port

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = (sys.executable, str(ROOT / "manage.py"))
_NOT_INHERITED = ("DJANGO_", "RINGSIDE_", "CELERY_", "DATABASE_URL", "PYTHONPATH", "PYTHONDONTWRITE")


class Site:
    def __init__(self, folder, command=FROM_CHECKOUT):
        self.folder, self.command, self.process = folder, command, None
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)

    def succeed(self, *arguments):
        """Run a command that must succeed, and return what it printed."""
        ran = self.run(*arguments)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout.strip()

    def start(self, *arguments, seconds=150):
        with (self.folder / "output").open("w") as output:
            command = [*self.command, "serve", "--port", str(self.port), *arguments]
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )
        # This polls often, since a benchmark times it.
        wait_until(self._has_started, seconds=seconds, longest=0.05)

    def stop(self, *, kill=False):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.wait(30)
            self.process = None
            wait_until(lambda: not self.is_ready())

    def is_ready(self):
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def _has_started(self):
        assert self.process.poll() is None, self.output
        return "Ctrl+C stops it" in self.output and self.is_ready()

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def password(self):
        return re.search(r"Password: (\S+)", self.output)[1]
