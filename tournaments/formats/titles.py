"""Translating the titles of matches and the labels of their empty sides, which are stored in English."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats.stored_text import StoredText

title_in_words = StoredText(
    pgettext_lazy("tournament", "Round %(round)s"),
    _("Round of %(size)s"),
    _("Quarter-final"),
    _("Semi-final"),
    pgettext_lazy("tournament", "Final"),
    _("Third place"),
    _("Upper round of %(size)s"),
    _("Upper quarter-final"),
    _("Upper semi-final"),
    _("Upper final"),
    _("Lower round %(round)s"),
    _("Lower final"),
    _("Grand final"),
    pgettext_lazy("second grand final", "Reset"),
    _("If needed"),
    _("Upper bracket winner"),
    _("Lower bracket winner"),
    _("Loser of a semi-final"),
    _("Loser of the upper final"),
    _("Loser of upper round of %(size)s, match %(position)s"),
    _("Loser of upper quarter-final, match %(position)s"),
    _("Loser of upper semi-final, match %(position)s"),
)
