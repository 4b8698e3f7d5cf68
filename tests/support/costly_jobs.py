"""Functions for a capped process to call, which go wrong in each way that a reader can."""

import os
import signal
import time
from pathlib import Path


def crash(*arguments):
    os.kill(os.getpid(), signal.SIGSEGV)


def hoard(*arguments):
    return len(bytes(4 * 2**30))


def spin(*arguments):
    while True:
        pass


def hang():
    time.sleep(200)


def letters(count):
    return "x" * count


def environment():
    return dict(os.environ)


def wait_for_release(folder, name):
    """Leave a file of this name, and return once there is one named `released`."""
    Path(folder, name).touch()
    while not Path(folder, "released").exists():
        time.sleep(0.01)
    return name
