"""Fixtures for all of the registry's tests."""

import pytest

from registry.uploads import decoding
from registry.uploads.decoder.jobs import convert


@pytest.fixture
def decoder_in_process(monkeypatch):
    """Run the real decoder in this process, which saves starting Python for each usable picture.

    Tests of refusals, and of the decoder's own process, go without it.
    """
    monkeypatch.setattr(decoding, "_run", convert)
