import os
import time

import pytest

PASSWORD = "a long enough test password"


def leave_out(reason):
    """Skip a test for want of something, except in CI, where nothing may be left out."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}, and CI leaves nothing out")
    pytest.skip(f"left out: {reason}")


def wait_until(condition, seconds=60):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result
