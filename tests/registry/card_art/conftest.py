"""A fictional fighter with a photo, and an empty folder for the images that tests draw."""

import pytest

from registry.services.profiles import set_photo
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter


@pytest.fixture(autouse=True)
def kept(settings, tmp_path):
    """Return a function that lists the image files on the disk."""
    settings.HOME = tmp_path
    return lambda: sorted(tmp_path.glob("card-images/*/*"))


@pytest.fixture
def mara(reviewer):
    profile = carded_fighter(reviewer)
    set_photo(reviewer, profile, plain_photo())
    return profile
