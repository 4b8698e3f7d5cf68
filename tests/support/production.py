"""A site as the manual sets it up for production: web, workers and beat, on PostgreSQL and Redis.

with PostgreSQL() as postgresql, Redis() as redis, ProductionSite(folder, postgresql, redis) as site:
    site.start()
"""

import subprocess
from pathlib import Path

from tests.support import wait_until
from tests.support.site import Site


class ProductionSite(Site):
    def __init__(self, folder, postgresql, redis, *, web=2, bouts=2, background=1):
        """Give the site a new database, and so many processes of each kind. It needs the Redis to itself."""
        super().__init__(folder)
        self.postgresql, self.redis, self.web = postgresql, redis, web
        self.database_url = postgresql.create_database()
        self.environment |= {"DATABASE_URL": self.database_url, "CELERY_BROKER_URL": redis.url}
        self.parts = {
            "bouts": Part(self, "bouts", ["worker", "bouts", "--processes", str(bouts)]),
            "background": Part(self, "background", ["worker", "background", "--processes", str(background)]),
            "beat": Part(self, "beat", ["beat"]),
        }

    def __exit__(self, *exception):
        self.stop(kill=True)

    def start(self, *arguments, **patience):
        """Start `serve` with these arguments, and the workers and beat once it has migrated the database."""
        self.start_web(*arguments, **patience)
        for part in self.parts.values():
            part.launch()
        for part in self.parts.values():
            part.wait()

    def start_web(self, *arguments, **patience):
        super().start("--processes", str(self.web), *arguments, **patience)

    def stop_web(self, *, kill=False):
        super().stop(kill=kill)

    def stop(self, *, kill=False):
        try:
            for part in self.parts.values():
                part.stop(kill=kill)
        finally:
            self.stop_web(kill=kill)

    def web_processes(self):
        return spawned_by(self.process.pid)


class Part:
    """The process of a worker, or of beat."""

    def __init__(self, site, name, arguments):
        self.site, self.arguments, self.process = site, arguments, None
        self._log = site.folder / f"{name}-output"

    def start(self):
        self.launch()
        self.wait()

    def launch(self):
        with self._log.open("w") as output:
            command = [*self.site.command, *self.arguments]
            self.process = subprocess.Popen(
                command, cwd=self.site.folder, env=self.site.environment, stdout=output, stderr=output
            )

    def wait(self):
        def has_started():
            assert self.process.poll() is None, self.output
            return "Ctrl+C stops it" in self.output

        wait_until(has_started, seconds=150)

    def stop(self, *, kill=False):
        if self.process:
            process, self.process = self.process, None
            process.kill() if kill else process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()

    def children(self):
        """Return the Celery worker of each of its queues."""
        return children(self.process.pid)

    def task_processes(self):
        return [pid for worker in self.children() for pid in children(worker)]

    @property
    def output(self):
        return self._log.read_text()


def children(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sorted(int(child) for thread in threads for child in _unless_gone(thread / "children").split())


def spawned_by(pid):
    """Return the processes that this one has started with `multiprocessing`, other than its bookkeeper."""
    return [each for each in children(pid) if b"spawn_main" in _unless_gone(Path(f"/proc/{each}/cmdline"))]


def _unless_gone(path):
    """Read a file of /proc, or nothing if its process or thread has ended since it was listed."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, ProcessLookupError):
        return b""
