"""Caps on memory that the kernel enforces, so that a test of costly input fails with `MemoryError`.

What counts is the memory that a process may write to, including 8 MB of stack for each thread. Each process
has the cap to itself, and those that it starts inherit it.
"""

import re
import resource
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from django.conf import settings


@contextmanager
def memory_cap(megabytes):
    """Let this process grow by so much, inside a `with` block or a decorated test."""
    # A test's first request would import every view, and numpy with them, which sets over 100 MB aside.
    import_module(settings.ROOT_URLCONF)
    before = resource.getrlimit(resource.RLIMIT_DATA)
    in_use = int(re.search(r"VmData:\s+(\d+) kB", Path("/proc/self/status").read_text())[1]) * 1024
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + megabytes * 2**20, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def capped(command, megabytes):
    """Return a command that runs this one, under the same process id, with so much memory in all."""
    return ("prlimit", f"--data={megabytes * 2**20}:", *command)
