"""What the tests share. This module has their password, and the ways to skip and to wait."""

import os
import time

import pytest

PASSWORD = "a long enough test password"


def leave_out(reason):
    """Skip a test for want of something, except in CI, where nothing may be left out."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}, and CI leaves nothing out")
    pytest.skip(f"left out: {reason}")


def pause_after(waited, shortest=0.02, longest=0.5):
    """Sleep for longer as a wait goes on, since polling takes the processor from what is awaited."""
    time.sleep(min(shortest + waited / 5, longest))


def wait_until(condition, seconds=60, **pauses):
    """Poll until the condition gives something true, and return that."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still false after {seconds} s"
        pause_after(waited, **pauses)
    return result
