"""Costly input and heavy load. Each test runs under a cap on memory: see `tests.support.memory_cap`."""
