"""Starts and talks to what a benchmark measures: sites, and the programs that it is compared with."""

import json
import os
import re
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

from benchmarks.figures import CannotMeasure
from tests.support.production import ProductionSite
from tests.support.services import PostgreSQL, Redis, find_program
from tests.support.site import FROM_CHECKOUT, Site

_LOGGED_ERROR = re.compile(r"^\S+ \S+ (?:ERROR|CRITICAL) .*", re.MULTILINE)


@contextmanager
def embedded_site(command: tuple[str, ...] = FROM_CHECKOUT) -> Iterator[Site]:
    """Yield an embedded site in a temporary folder, not yet started."""
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), command) as site:
        yield site


@contextmanager
def production_site(command: tuple[str, ...] = FROM_CHECKOUT, **processes: int) -> Iterator[ProductionSite]:
    """Yield a production site that is not yet started, though its PostgreSQL and Redis are."""
    for server in (PostgreSQL, Redis):
        if not find_program(server.program):
            raise CannotMeasure(f"{server.name} is not installed.")
    with (
        tempfile.TemporaryDirectory() as folder,
        PostgreSQL() as postgresql,
        Redis() as redis,
        ProductionSite(Path(folder), postgresql, redis, **processes) as site,
    ):
        site.command = command
        with psycopg.connect(site.database_url, autocommit=True) as database:
            # The manual's steps for a production site set this too.
            database.execute(f"ALTER DATABASE {database.info.dbname} SET default_toast_compression = lz4")
        yield site


def run_command(site: Site, *arguments: object) -> str:
    done = site.run(*arguments)
    if done.returncode:
        raise CannotMeasure(f"`ringside {arguments[0]}` failed:\n{done.stderr}")
    return done.stdout


class Cost(NamedTuple):
    """What one command used, and what it printed."""

    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def cost_of_command(site: Site, *arguments: object) -> Cost:
    """Run a command, and return its own time and peak memory."""
    with tempfile.TemporaryFile("w+") as output:
        command, began = [*site.command, *map(str, arguments)], time.perf_counter()
        process = subprocess.Popen(command, cwd=site.folder, env=site.environment, stdout=output)
        # Unlike `wait`, this gives the usage of that one process.
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            raise CannotMeasure(f"`ringside {arguments[0]}` failed.")
        output.seek(0)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**10, output.read())


def call_in_site(site: Site, module: str, expression: str) -> Any:
    """Evaluate a call of a function from `benchmarks.content` inside the site, and return its result."""
    return evaluate_in_site(site, f"import benchmarks.content.{module} as it", f"it.{expression}")


def evaluate_in_site(site: Site, statements: str, expression: str) -> Any:
    """Run some statements inside the site, and return the value of an expression after them."""
    code = f"import json\n{statements}\nprint(json.dumps(({expression})))"
    return json.loads(run_command(site, "shell", "-v0", "--traceback", "-c", code))


def logged_errors(site: Site) -> set[str]:
    return {line for log in site.folder.glob("*output") for line in _LOGGED_ERROR.findall(log.read_text())}


def call_api(site: Site, token: str, path: str, data: object = None, timeout: float | None = None) -> Any:
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    body = None if data is None else json.dumps(data).encode()
    request = urllib.request.Request(f"{site.url}/api/v1/{path}", body, headers)
    with urllib.request.urlopen(request, timeout=timeout) as reply:
        return json.load(reply)


@contextmanager
def peers() -> Iterator[Callable[..., Any]]:
    """Yield a function that calls one of those in `peers.py` by name, in that program's own process."""
    if not (python := os.environ.get("PEERS_PYTHON")):
        raise CannotMeasure("Use scripts/benchmark, or set PEERS_PYTHON to a Python that has peers.txt.")
    program = [python, "-I", str(Path(__file__).with_name("peers.py"))]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(*words: object) -> Any:
            print(json.dumps(words), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise CannotMeasure(f"The peer for {words[0]} failed.")
            return json.loads(answer)

        yield ask
