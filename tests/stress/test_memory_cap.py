import subprocess
import sys

import pytest

from tests.support.memory_cap import capped, memory_cap


def test_a_test_may_grow_up_to_its_cap_and_no_further():
    with memory_cap(50):
        assert len(bytes(20 * 2**20)) == 20 * 2**20
        with pytest.raises(MemoryError):
            bytes(500 * 2**20)
    assert len(bytes(500 * 2**20)) == 500 * 2**20


@pytest.mark.parametrize(("megabytes", "fits"), [(20, True), (200, False)])
def test_a_command_may_grow_up_to_its_cap_and_no_further(megabytes, fits):
    command = capped([sys.executable, "-S", "-c", f"bytes({megabytes} * 2**20)"], 100)
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode == 0, "MemoryError" in ran.stderr) == (fits, not fits)
