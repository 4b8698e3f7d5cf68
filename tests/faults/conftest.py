"""Gives the assertions in the helper modules pytest's detailed messages."""

import pytest

pytest.register_assert_rewrite("tests.faults.followers", "tests.faults.league")
