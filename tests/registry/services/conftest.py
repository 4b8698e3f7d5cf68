"""Fictional people that the tests of the services share."""

import pytest

from tests.support.registry import consenting_person


@pytest.fixture
def second_reviewer(make_user):
    return make_user("second", is_staff=True)


@pytest.fixture
def mara(reviewer, player):
    return consenting_person(reviewer, "Mara Quill", player)


@pytest.fixture
def ines(reviewer, rival):
    return consenting_person(reviewer, "Inês Roque", rival, ring_names=["The Kestrel"])
