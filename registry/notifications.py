"""The kinds of news about a person's profile, cards and submissions."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, MailTopic, QuietKind, Story, Subjects
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import CardType, Tier
from registry.enums import Cause, Status, TitleLevel
from registry.models import SUBMISSIONS, Claim, Profile, Submission, Title


def _my_card(story: Story[Any]) -> str:
    return reverse("registry:mine")


_CODES = {"type": CardType, "tier": Tier, "before": Tier, "cause": Cause, "level": TitleLevel}


def _labels(story: Story[Any]) -> dict[str, object]:
    """Return the label of each fact that is a code."""
    labels: dict[str, object] = {
        name: _CODES[name](code).label for name, code in story.facts.items() if name in _CODES
    }
    if signature := story.facts.get("signature"):
        labels["signature"] = SIGNATURES[signature].shown_name
    return labels


_PROFILES = Subjects(
    Profile.objects.only("pk"),
    page=_my_card,
    gone=_("This was about a profile that has since been removed."),
    words=_labels,
)
CARD_ISSUED = Kind(
    "card.issued", _PROFILES, _("Your %(type)s card has been issued: %(tier)s."), mail=MailTopic.CARD
)
CARD_UPGRADED = Kind(
    "card.upgraded",
    _PROFILES,
    _("Your %(type)s card has been upgraded from %(before)s to %(tier)s."),
    mail=MailTopic.CARD,
)
CARD_DROPPED = Kind(
    "card.dropped",
    _PROFILES,
    _("Your %(type)s card has dropped from %(before)s to %(tier)s. %(cause)s."),
    mail=MailTopic.CARD,
)
CARD_REISSUED = Kind(
    "card.reissued",
    _PROFILES,
    _(
        "Your Fighter card has been reissued for the second edition. Your record now does more to shape its "
        "stats, and has earned you a signature: %(signature)s."
    ),
    mail=MailTopic.CARD,
)
CARD_RETIRED = Kind(
    "card.retired",
    _PROFILES,
    _("Your %(type)s card has been retired, because what is verified no longer supports one."),
    mail=MailTopic.CARD,
)
BOUTS_IMPORTED = Kind(
    "profile.bouts_imported",
    _PROFILES,
    _("A reviewer imported verified bouts into your record."),
    mail=MailTopic.CARD,
)
REGISTRANT_DISPLACED = Kind(
    "profile.registrant_displaced",
    _PROFILES,
    _("A reviewer has matched another account to the profile that you registered."),
    mail=MailTopic.CARD,
)
GUARDIAN_NEEDED = Kind(
    "profile.guardian_needed",
    _PROFILES,
    _(
        "You are under 18, so your page and card are not public until a parent or guardian consents. "
        "Open “My card” for a link to send them."
    ),
    mail=MailTopic.CARD,
)
COME_OF_AGE = Kind(
    "profile.come_of_age",
    _PROFILES,
    _("You have turned 18. Please say for yourself whether you consent to a public page and card."),
    page=lambda story: reverse("registry:consent"),
    mail=MailTopic.CARD,
)
PROFILES_MERGED = Kind(
    "profile.merged", _PROFILES, _("A second profile of you was merged with yours."), mail=MailTopic.CARD
)


def _heading(story: Story[Submission]) -> str:
    row = story.subject
    if isinstance(row, Claim) and row.profile.keeper_id != story.reader_id:
        return gettext("Your claim to be %(name)s") % {"name": row.profile.public_name}
    return row.heading


def _reason(story: Story[Submission]) -> str:
    """Return the reason that was given, unless a later decision has replaced it."""
    row = story.subject
    stands = row.status in (story.facts.get("status"), Status.APPEALED)
    return row.shown_reason if stands and row.decided_at and row.decided_at <= story.at else ""


def _decision(story: Story[Submission]) -> str:
    status, count = story.facts["status"], story.facts["count"]
    plain, with_reason = (_ONE if count == 1 else _MANY)[status]
    return str(with_reason if _reason(story) else plain)


_ONE = {
    Status.VERIFIED: (_("%(heading)s was verified."),) * 2,
    Status.REJECTED: (_("%(heading)s was rejected."), _("%(heading)s was rejected: %(reason)s")),
    Status.REVOKED: (_("%(heading)s was revoked."), _("%(heading)s was revoked: %(reason)s")),
    Status.SUPERSEDED: (_("%(heading)s was superseded."), _("%(heading)s was superseded: %(reason)s")),
}
_MANY = {
    Status.VERIFIED: (_("%(count)d of your submissions were verified."),) * 2,
    Status.REJECTED: (
        _("%(count)d of your submissions were rejected."),
        _("%(count)d of your submissions were rejected: %(reason)s"),
    ),
    Status.REVOKED: (
        _("%(count)d of your submissions were revoked."),
        _("%(count)d of your submissions were revoked: %(reason)s"),
    ),
    Status.SUPERSEDED: (
        _("%(count)d of your submissions were superseded."),
        _("%(count)d of your submissions were superseded: %(reason)s"),
    ),
}


def _submissions(model: type[Submission]) -> Subjects[Submission]:
    people = [field.name for field in model._meta.fields if field.related_model is Profile]
    return Subjects(
        model.objects.select_related(*people),
        page=_my_card,
        gone=_("A reviewer decided on a submission that has since been removed."),
        words=lambda story: _labels(story) | {"heading": _heading(story), "reason": _reason(story)},
    )


DECIDED = {
    model: Kind(f"{model.noun}.decided", _submissions(model), _decision, mail=MailTopic.CARD)
    for model in SUBMISSIONS
}
"""The kind for each model of submission. Its subject is the first of `count` that were decided alike."""
TITLE_LEVEL_CHANGED = Kind(
    "title.level_changed",
    DECIDED[Title].about,
    _("The level of %(heading)s was corrected, and is now: %(level)s."),
    mail=MailTopic.CARD,
)

FOUGHT = QuietKind("fighter.result")
"""Its subject is a record entry of a recent contest, which has just been verified."""
ROSE = QuietKind("fighter.rose")
"""Its subject is a profile, whose `card` has reached `tier`."""
