import pytest

from tests.access.walk import Walker
from tests.support.filled_site import FilledSite


@pytest.fixture
def walker(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    # Heavy work is then done in this process.
    settings.EMBEDDED_WORKER = False
    return Walker(FilledSite())
