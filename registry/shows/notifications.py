"""The kinds of news about shows, for their fighters and their promoters."""

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, MailTopic, Story, Subjects
from accounts.news.outbox import announce
from registry.enums import FightResult
from registry.models import Organisation, Profile, Show
from registry.models.careers import UNKNOWN_OPPONENT


def _words(story: Story[Show]) -> dict[str, object]:
    opponent = story.facts.get("opponent")
    return {
        "show": story.subject.name,
        "opponent": opponent.public_name if opponent else gettext(UNKNOWN_OPPONENT),
    }


def _my_card(story: Story[Show]) -> str:
    return reverse("registry:mine")


def _desk(story: Story[Show]) -> str:
    return reverse("registry:show_desk", args=[story.subject.pk])


_SHOWS = Subjects(
    Show.objects.all(),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a show that has since been removed."),
    words=_words,
    related={"opponent": Profile.objects.all()},
)
NOT_COUNTED = "not_counted"
_RESULTS = {
    FightResult.WIN: _("Your win over %(opponent)s at %(show)s is on your record."),
    FightResult.LOSS: _("Your loss to %(opponent)s at %(show)s is on your record."),
    FightResult.DRAW: _("Your draw with %(opponent)s at %(show)s is on your record."),
    FightResult.NO_CONTEST: _("Your no contest with %(opponent)s at %(show)s is on your record."),
    NOT_COUNTED: _("Your bout with %(opponent)s at %(show)s is on your record, as one that does not count."),
}
RESULT = Kind("show.result", _SHOWS, lambda story: _RESULTS[story.facts["result"]], mail=MailTopic.CARD)
RESULT_TAKEN_BACK = Kind(
    "show.result_taken_back",
    _SHOWS,
    _(
        "The result of your bout with %(opponent)s has been taken off the results of %(show)s. "
        "Anything that you had submitted about it is as it was before."
    ),
    page=_my_card,
    mail=MailTopic.CARD,
)
APPROVED = Kind("show.approved", _SHOWS, _("The results of %(show)s are published."), mail=MailTopic.CARD)
SENT_BACK = Kind(
    "show.sent_back",
    _SHOWS,
    _("A reviewer has sent back the results of %(show)s. Read why."),
    page=_desk,
    mail=MailTopic.CARD,
)
REVOKED = Kind(
    "show.revoked",
    _SHOWS,
    _("A sheet of %(show)s has been revoked. Read why."),
    page=_desk,
    mail=MailTopic.CARD,
)

_PROMOTERS = Subjects(
    Organisation.objects.all(),
    page=lambda story: reverse("registry:promoter_shows", args=[story.subject.pk]),
    gone=_("This was about a promoter that has since been removed."),
    words=lambda story: {"name": story.subject.name},
)
TRUSTED = Kind("promoter.trusted", _PROMOTERS, _("The results that %(name)s sends now count at once."))
DISTRUSTED = Kind(
    "promoter.distrusted", _PROMOTERS, _("The results that %(name)s sends now need a reviewer.")
)


def tell_managers(kind: Kind[Show], show: Show) -> None:
    announce(kind, show, show.promoter.managers.values_list("pk", flat=True))
