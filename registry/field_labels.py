"""The labels of the registry's model fields, for forms and for lists of changes.

They are here and not on the fields, where giving one would need a migration.
"""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

FIELD_LABELS: dict[str, StrOrPromise] = {
    "name": _("Name"),
    "nickname": _("Nickname"),
    "gym": _("Gym"),
    "country": _("Country"),
    "weight_class": _("Weight class"),
    "birth_date": _("Birth date"),
    "result": _("Result"),
    "method": _("Method"),
    "discipline": _("Discipline"),
    "kind": _("Kind"),
    "event": _("Event"),
    "round": _("Round"),
    "notes": _("Notes"),
    "wins": _("Wins"),
    "losses": _("Losses"),
    "draws": _("Draws"),
    "wins_by_stoppage": _("Wins by stoppage"),
    "losses_by_stoppage": _("Losses by stoppage"),
    "first_year": _("First year"),
    "last_year": _("Last year"),
    "attested_by": _("Attested by"),
    "role": _("Role"),
    "date": _("Date"),
    "venue": _("Venue"),
    "town": _("Town or city"),
    "pose": _("Pose"),
    "build": _("Build"),
    "hair": _("Hair"),
    "kit": _("Kit"),
    "kit_colour": _("Kit colour"),
    "native_name": _("Name in own script"),
    "stated_wins": _("Wins"),
    "stated_losses": _("Losses"),
    "stated_draws": _("Draws"),
    "opponent_name": _("Opponent"),
    "location": _("Place"),
    "time": _("Time in the round"),
    "method_text": _("Method in detail"),
    "bout_class": _("Class"),
}
