"""A guest's name and link, which are the same in every event and on every roster that has the link's key.

Whoever changes them has locked the guest's account and then their events.
"""

from django.utils.translation import gettext

from accounts.models import GUEST_NAME_LENGTH, User
from common.names import name_problem
from games.text import fold
from tournaments.models import LeagueMember, Tournament
from tournaments.models.entry import new_key


def give_name(guest: User, key: str, name: str) -> None:
    """Rename the guest, in their account and in every event that they entered with this key."""
    User.objects.filter(pk=guest.pk).update(guest_name=name)
    guest.entries.filter(key=key).update(display_name=name)
    _redraw_events(guest)


def give_new_key(guest: User, old_key: str) -> None:
    """Replace the guest's link, and log out whoever used the old one."""
    # Sessions are tied to the password field, which is random even when it is unusable.
    guest.set_unusable_password()
    guest.save(update_fields=["password"])
    key = new_key()
    guest.entries.filter(key=old_key).update(key=key)
    guest.league_places.filter(key=old_key).update(key=key)
    _redraw_events(guest)


def problem_with_name(name: str) -> str:
    """Return why no guest can have this name, or nothing if one can."""
    if not name:
        return gettext("It has no name.")
    if len(name) > GUEST_NAME_LENGTH and not name_problem(name):
        return gettext("A name has at most %(count)d characters.") % {"count": GUEST_NAME_LENGTH}
    return name_problem(name)


def clash_on_roster(key: str, name: str) -> str:
    """Return why the guest with this key cannot take a name that is on one of their rosters, or nothing."""
    rosters = LeagueMember.objects.filter(key=key).values("league")
    others = LeagueMember.objects.filter(league__in=rosters, merged_into=None).exclude(key=key)
    if any(fold(other.name) == fold(name) for other in others.select_related("user")):
        detail = gettext("“%(name)s” is on the league’s roster already. If they are one person, merge them.")
        return detail % {"name": name}
    return ""


def _redraw_events(guest: User) -> None:
    for event in Tournament.objects.filter(entries__user=guest).only("version"):
        event.save_change()
