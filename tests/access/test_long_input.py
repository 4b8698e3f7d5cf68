"""No page or route answers long text or a long list at length, or puts a long run of marks in order."""

import unicodedata
from dataclasses import replace

import pytest

from tests.access.rules import RULES
from tests.support.memory_cap import memory_cap

# Marks of two classes in turn, which are the dearest to put in order.
MARKS = "a" + "\u0301\u0316" * 10_000


def lengthened(body):
    """Yield each key of the body, with the body in which that one value is very long."""
    for key, value in body.items():
        if isinstance(value, str):
            yield key, body | {key: MARKS}
        elif isinstance(value, list):
            yield key, body | {key: [{}] * 20_000}
        elif isinstance(value, dict):
            yield from ((f"{key}.{inner}", body | {key: longer}) for inner, longer in lengthened(value))


@pytest.mark.slow
@memory_cap(500)
def test_long_input_gets_a_short_reply_and_is_never_normalised_whole(walker, monkeypatch):
    normalize, longest, faults = unicodedata.normalize, [], []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: longest.append(len(text)) or normalize(form, text)
    )
    for rule in RULES:
        if not (rule.allowed and isinstance(rule.body, dict)):
            continue
        for key, body in lengthened(rule.body):
            longest.clear()
            outcome = walker.send(replace(rule, body=body), next(iter(rule.allowed)))
            is_long_error = (
                rule.path.startswith("/api/") and outcome.status >= 400 and len(outcome.text) > 10_000
            )
            if outcome.status >= 500 or is_long_error or max(longest, default=0) > 10_000:
                faults.append(f"{rule.method} {rule.path} {key}: {outcome.status}")
    assert faults == []
