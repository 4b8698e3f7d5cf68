"""The kinds of news about gyms, promoters and their rosters."""

from collections.abc import Collection
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, MailTopic, Story, Subjects
from accounts.news.outbox import announce
from registry.models import Membership, Organisation


def _my_gym(story: Story[Any]) -> str:
    return reverse("registry:my_gym")


# No sentence names a person, since a former manager keeps their notifications.
_ORGANISATIONS = Subjects(
    Organisation.objects.all(),
    page=lambda story: reverse("registry:manage_organisation", args=[story.subject.pk]),
    gone=_("This was about a gym or promoter that has since been removed."),
    words=lambda story: {"name": story.subject.name},
)


def _kind(code: str, sentence: Any, **options: Any) -> Kind[Organisation]:
    return Kind(code, _ORGANISATIONS, sentence, mail=MailTopic.CARD, once_while_unread=True, **options)


VERIFIED = _kind("organisation.verified", _("%(name)s has been verified, and its page is public."))
TURNED_DOWN = _kind("organisation.turned_down", _("A reviewer has turned %(name)s down. Read why."))
APPOINTED = _kind("organisation.appointed", _("You are now a manager of %(name)s."))
REVIEWED = _kind("roster.reviewed", _("A reviewer has decided on records from the roster of %(name)s."))
SENT_BACK = _kind("roster.sent_back", _("A reviewer has sent back consents from the roster of %(name)s."))
ASKED = _kind("roster.asked", _("Somebody has asked to join the roster of %(name)s."))
ACCEPTED = _kind("roster.accepted", _("Somebody has accepted an invitation to the roster of %(name)s."))
LEFT = _kind("roster.left", _("Somebody has left the roster of %(name)s."))
INVITED = _kind("roster.invited", _("%(name)s invites you to join its roster."), page=_my_gym)
ADMITTED = _kind("roster.admitted", _("You are now on the roster of %(name)s."), page=_my_gym)
REMOVED = _kind("roster.removed", _("You are not on the roster of %(name)s any more."), page=_my_gym)


def tell_managers(kind: Kind[Organisation], organisation: Organisation) -> None:
    announce(kind, organisation, organisation.managers.values_list("pk", flat=True))


def tell_gyms_of_decision(profile_ids: Collection[int]) -> None:
    """Tell the managers of each of these people's gyms, once, that a reviewer has decided something."""
    places = Membership.objects.in_force().filter(profile__in=profile_ids)
    for gym in Organisation.objects.filter(pk__in=places.values("gym")):
        tell_managers(REVIEWED, gym)
