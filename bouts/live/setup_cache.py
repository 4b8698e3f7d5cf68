"""Keeps the setups of bouts in memory, since each is large, often wanted, and never changes."""

from functools import lru_cache

from bouts.models import Bout
from common.db.plain_sql import from_json, select
from games.interface import Json

# Each cached setup takes about 150 kB.
SETUPS_KEPT = 400


def setup_of(bout: Bout) -> Json:
    """Return the frozen setup of a bout that has begun. It is shared, so do not change it."""
    if "setup" in bout.get_deferred_fields():
        return stored_setup(bout.pk, bout.invite)
    assert bout.setup is not None
    setup: Json = bout.setup
    return setup


@lru_cache(SETUPS_KEPT)
def stored_setup(bout_id: int, invite: str) -> Json:
    """Return a bout's setup from the cache, or else from the database.

    The random invite is part of the cache's key, because an id alone could be used again after a restore.
    """
    setup: Json | None = from_json(select("SELECT setup FROM bouts_bout WHERE id = %s", bout_id)[0][0])
    assert setup is not None
    return setup
