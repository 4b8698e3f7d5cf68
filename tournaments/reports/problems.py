"""The reasons why an event cannot go on by itself, which are stored in English and shown translated."""

from django.utils.translation import gettext_lazy as _

from tournaments.formats.plan import TOO_FEW, TOO_FEW_FOR_GROUPS
from tournaments.formats.stored_text import StoredText
from tournaments.formats.swiss_pairing import NO_PAIRING

NOT_STARTED = _("It could not start on time. %(reason)s")
NO_BOUT = _("A bout cannot start until its players have entered legal line-ups. %(reason)s")
NO_DEFAULT_LINEUP = _(
    "Some entrants have entered no line-up, and the default is outside this event's limits. %(reason)s"
)

problem_in_words = StoredText(
    NOT_STARTED, NO_BOUT, NO_DEFAULT_LINEUP, NO_PAIRING, TOO_FEW, TOO_FEW_FOR_GROUPS
)
