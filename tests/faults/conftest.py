"""Gives the assertions in `league.py` pytest's detailed messages."""

import pytest

pytest.register_assert_rewrite("tests.faults.league")
