"""Throwaway PostgreSQL, PgBouncer and Redis servers, each on a loopback port and in a folder of its own."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.support import leave_out, wait_until


def free_port():
    """Find a port below those that outgoing connections use, so that it stays free during a restart."""
    while True:
        port = 15_000 + secrets.randbelow(15_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def find_program(name):
    """Find a program on PATH, or else the newest version in Debian's own folders."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: -float(folder.parent.name))
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, [*debian, "/usr/sbin"])))


class Server:
    """A server that runs inside a `with` block, where it may be stopped or killed and started again."""

    name = program = None
    stop_signal, kill_signal = signal.SIGTERM, signal.SIGKILL

    def __init__(self):
        self.path = find_program(self.program) or leave_out(f"{self.name} is not installed")
        self.port, self.process, self.account = free_port(), None, {}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"ringside-{self.program}-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def run_as_nobody(self):
        nobody = pwd.getpwnam("nobody")
        self.account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in (self.folder, *self.folder.iterdir()):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def start(self):
        with (self.folder / "output").open("a") as output:
            command = [self.path, *self.arguments()]
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdout=output, stderr=output, **self.account
            )
        wait_until(self._has_started)

    def stop(self, *, kill=False):
        if self.process:
            self.process.send_signal(self.kill_signal if kill else self.stop_signal)
            self.process.wait(60)
            self.process = None

    def restart(self, *, kill=False):
        self.stop(kill=kill)
        self.start()

    def _has_started(self):
        assert self.process.poll() is None, (self.folder / "output").read_text()
        return self.is_ready()


class PostgreSQL(Server):
    name, program = "PostgreSQL", "postgres"
    # A fast shutdown, and one with no checkpoint, after which the server recovers as from a crash.
    stop_signal, kill_signal = signal.SIGINT, signal.SIGQUIT

    def __init__(self, *, durable=True):
        """Unless `durable`, commits do not wait for the disk."""
        super().__init__()
        self.durable, self._password = durable, secrets.token_hex(16)
        self.url = self.url_of("postgres")

    def prepare(self):
        (self.folder / "password").write_text(self._password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.run_as_nobody()
        initdb = Path(self.path).resolve().with_name("initdb")
        options = ["--username=ringside", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        # A language's collation, as on most servers, sorts text differently from SQLite.
        options += ["--encoding=UTF8", "--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en"]
        made = subprocess.run(
            [initdb, *options, "data"], cwd=self.folder, capture_output=True, text=True, **self.account
        )
        assert made.returncode == 0, made.stderr

    def arguments(self):
        unsafe = [] if self.durable else ["--fsync=off", "--synchronous-commit=off", "--full-page-writes=off"]
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *unsafe]

    def is_ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=10).close()
        except psycopg.OperationalError:
            return False
        return True

    def create_database(self):
        """Create an empty database, and return its DATABASE_URL."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def url_of(self, database):
        return f"postgres://ringside:{self._password}@127.0.0.1:{self.port}/{database}"


class PgBouncer(Server):
    """A pooler in transaction mode, which gives each transaction another of its connections."""

    name, program = "PgBouncer", "pgbouncer"

    def __init__(self, database_url):
        super().__init__()
        self._target = target = urlsplit(database_url)
        self.url = target._replace(
            netloc=f"{target.username}:{target.password}@127.0.0.1:{self.port}"
        ).geturl()

    def prepare(self):
        target = self._target
        (self.folder / "users").write_text(f'"{target.username}" "{target.password}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={target.hostname} port={target.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
            # Whatever a transaction leaves on its connection is lost, as it is by chance on a busy site.
            "server_reset_query_always = 1\n"
        )
        if os.geteuid() == 0:  # PgBouncer refuses to run as root.
            self.run_as_nobody()

    def arguments(self):
        return ["pgbouncer.ini"]

    is_ready = PostgreSQL.is_ready


class Redis(Server):
    """A Redis server that saves nothing, so a restart loses every message."""

    name, program = "Redis", "redis-server"

    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def flush(self):
        self.client.flushall()
