"""Holds back a bout whose seed other people have yet to play, such as the daily bout.

Until its `secret_until`, its own player has their table and nothing more, and everybody else only its result.
`Bout.public_seed` withholds the seed, digest and export, and `Viewpoint` the rest of the play. Anything
that is made from a whole bout, such as a replay or a review, calls `require_revealed` first.
"""

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bouts.models import Bout
from common.errors import Forbidden


def require_revealed(bout: Bout) -> None:
    """Raise Forbidden while the bout is secret, whoever is asking."""
    if bout.secret_until and bout.is_secret:
        text = _("Others have yet to play this deal, so the bout is held back until %(time)s.")
        until = date_format(timezone.localtime(bout.secret_until), "H:i T, j F")
        raise Forbidden(text % {"time": until}, code="held_back")


def revealed() -> Q:
    """Return a filter for the bouts that are not secret."""
    return Q(secret_until=None) | Q(secret_until__lte=timezone.now())
