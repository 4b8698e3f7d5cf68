"""The kinds of news about a moderator's measures, and about one's own reports."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Story, Subjects
from moderation.models import Action, Measure, Report, SubjectKind

_TAKEN = {
    (Action.SUSPEND, SubjectKind.PLAYER): _("A moderator suspended your account: %(reason)s"),
    (Action.RENAME, SubjectKind.PLAYER): _(
        "A moderator renamed your account “%(after)s”, and you can log in with either name: %(reason)s"
    ),
    (Action.RENAME, SubjectKind.PROFILE): _(
        "A moderator changed the text of a profile that you keep: %(reason)s"
    ),
    (Action.HIDE, SubjectKind.PROFILE): _(
        "A moderator hid a profile that you keep, and its cards: %(reason)s"
    ),
    (Action.HIDE_PHOTO, SubjectKind.PROFILE): _(
        "A moderator hid the photo of a profile that you keep: %(reason)s"
    ),
    (Action.RENAME, SubjectKind.DECK): _("A moderator renamed your deck “%(after)s”: %(reason)s"),
    (Action.HIDE, SubjectKind.DECK): _("A moderator hid a deck that you published: %(reason)s"),
    (Action.RENAME, SubjectKind.EVENT): _(
        "A moderator changed the text of an event that you organise: %(reason)s"
    ),
    (Action.HIDE, SubjectKind.EVENT): _("A moderator hid an event that you organise: %(reason)s"),
    (Action.RENAME, SubjectKind.LEAGUE): _(
        "A moderator changed the text of a league that you organise: %(reason)s"
    ),
    (Action.HIDE, SubjectKind.LEAGUE): _("A moderator hid a league that you organise: %(reason)s"),
    (Action.RENAME, SubjectKind.ORGANISATION): _(
        "A moderator changed the text of an organisation that you manage: %(reason)s"
    ),
    (Action.HIDE, SubjectKind.ORGANISATION): _("A moderator hid an organisation that you manage: %(reason)s"),
    (Action.RENAME, SubjectKind.SHOW): _("A moderator renamed a show of yours, or its venue: %(reason)s"),
}
_UNDONE = {
    Action.SUSPEND: _("Your suspension has been lifted."),
    Action.RENAME: _("A moderator put back a name or text of yours that had been replaced."),
    Action.HIDE: _("Something of yours that a moderator had hidden is shown again."),
    Action.HIDE_PHOTO: _("A photo that a moderator had hidden is shown again."),
}
_OWNERS_PAGES = {
    SubjectKind.DECK: "decks:deck",
    SubjectKind.EVENT: "tournaments:event",
    SubjectKind.LEAGUE: "tournaments:league",
    SubjectKind.ORGANISATION: "registry:organisation",
    SubjectKind.SHOW: "registry:show",
}


def _page(story: Story[Measure]) -> str:
    measure = story.subject
    if view := _OWNERS_PAGES.get(SubjectKind(measure.kind)):
        return reverse(view, args=[measure.subject_id])
    if measure.concerns_id != story.reader_id:
        return ""
    return reverse("registry:mine" if measure.kind == SubjectKind.PROFILE else "accounts:account")


_MEASURES = Subjects(
    Measure.objects.all(),
    page=_page,
    gone=_("A moderator acted on something that has since been removed."),
    words=lambda story: {
        "reason": story.subject.reason,
        "after": next(iter(story.subject.after.values()), ""),
    },
)
MEASURE_TAKEN = Kind(
    "measure.taken",
    _MEASURES,
    lambda story: _TAKEN[Action(story.subject.action), SubjectKind(story.subject.kind)],
)
MEASURE_UNDONE = Kind("measure.undone", _MEASURES, lambda story: _UNDONE[Action(story.subject.action)])

_REPORTS = Subjects(
    Report.objects.only("pk"), page=lambda story: "", gone=_("A moderator dealt with your report.")
)
REPORT_ACTED_ON = Kind("report.acted_on", _REPORTS, _("A moderator acted on your report. Thank you."))
REPORT_DISMISSED = Kind("report.dismissed", _REPORTS, _("A moderator read your report, and took no action."))
