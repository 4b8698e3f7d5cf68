"""Runs the code that reads a user's file in a process of its own, under caps on memory and processor time."""

from common.capped.protocol import Budget, Cause, Stopped
from common.capped.running import run_capped

__all__ = ["Budget", "Cause", "Stopped", "run_capped"]
