"""The setups of the bouts in play, kept in memory: each is large, often wanted, and never changes."""

from functools import lru_cache

from bouts.models import Bout
from games.interface import Json

# Each takes about 150 kB.
SETUPS_KEPT = 256


def setup_of(bout: Bout) -> Json:
    """Of a bout that has begun. Do not change what it gives."""
    if "setup" in bout.get_deferred_fields():
        return stored_setup(bout.pk, bout.invite)
    assert bout.setup is not None
    setup: Json = bout.setup
    return setup


@lru_cache(SETUPS_KEPT)
def stored_setup(bout_id: int, invite: str) -> Json:
    """The invite is random. An id alone could come round again, as after a restore."""
    setup: Json | None = Bout.objects.values_list("setup", flat=True).get(pk=bout_id)
    assert setup is not None
    return setup
