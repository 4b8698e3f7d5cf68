"""Caps on memory that the kernel enforces, so that a test of costly input fails with `MemoryError`.

What counts is the memory that a process may write to, including 8 MB of stack for each thread. Each process
has the cap to itself, and those that it starts inherit it.
"""

import re
import resource
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def memory_cap(megabytes):
    """Let this process grow by so much, inside a `with` block or a decorated test."""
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
