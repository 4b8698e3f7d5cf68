"""The audit log's codes in words."""

from collections.abc import Mapping
from typing import Any

from django.apps import apps
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# Most codes read well as they are: "entry.revoked" is "Bout revoked". These are the exceptions.
_THINGS = {
    "entry": _("Bout"),
    "block": _("Attested block"),
    "role": _("Crew role"),
    "cornering": _("Fighter cornered"),
    "guardian": _("Guardian’s consent"),
    "sheet": _("Show’s sheet"),
    "roster": _("Roster:"),
    "token": _("API token"),
    "event": _("Event:"),
    "league": _("League:"),
    "moderation": _("Moderation:"),
}
_ACTIONS = {
    "change.submitted": _("Change to a profile submitted"),
    "account.marked_as_bot": _("Account marked as a bot"),
    "account.unmarked_as_bot": _("Account marked as a person"),
    "role.set": _("Account’s role changed"),
    "entry.linked": _("Bout’s opponent changed"),
    "title.levelled": _("Title’s level set"),
    "guardian.photo_forbidden": _("Guardian stopped the photo"),
    "protection.outgrown": _("Own consent given at 18"),
    "protection.corrected": _("Found not to be a child"),
    "queue.taken": _("Taken into a reviewer’s queue"),
    "queue.released": _("Returned to the pool"),
    "mention.someone_else": _("Mention found to be somebody else"),
    "password.link_issued": _("Password reset link issued"),
    "event.check_in_opened": _("Event: check-in opened"),
}
_KINDS = {
    "accounts.user": _("Account"),
    "bouts.reign": _("Belt"),
    "registry.batch": _("Import"),
    "registry.membership": _("Place on a roster"),
    "registry.recordentry": _("Bout on a record"),
    "registry.showsheet": _("Show’s sheet"),
    "tournaments.tournament": _("Event"),
}


def action_in_words(action: str) -> str:
    if action in _ACTIONS:
        return str(_ACTIONS[action])
    thing, _dot, done = action.partition(".")
    return capfirst(f"{_THINGS.get(thing, _spaced(thing))} {_spaced(done)}".strip())


def kind_in_words(label: str) -> str:
    """Return what to call a kind of subject. A line may outlive the model that it names."""
    try:
        return capfirst(str(_KINDS.get(label) or apps.get_model(label)._meta.verbose_name))
    except (LookupError, ValueError):
        return label


def details_in_words(action: str, data: Mapping[str, Any]) -> str:
    """Return the facts that a line holds, which must no longer include the ids of people."""
    if action == "role.set":
        return gettext("From %(before)s to %(after)s") % data
    facts = (
        f"{_spaced(name)}: {_value(value)}" for name, value in data.items() if value not in (None, [], "")
    )
    return capfirst("; ".join(facts))


def _value(value: object) -> str:
    return ", ".join(map(_value, value)) if isinstance(value, list) else _spaced(str(value))


def _spaced(code: str) -> str:
    return code.replace("_", " ")
