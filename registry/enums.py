"""The registry's fixed choices, such as results, methods, title levels and review statuses."""

from enum import StrEnum

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext, pgettext_lazy

from games.translation import cached_by_language


class FightResult(TextChoices):
    WIN = "win", _("Win")
    LOSS = "loss", _("Loss")
    DRAW = "draw", _("Draw")
    NO_CONTEST = "no_contest", _("No contest")


_OPPOSITES: dict[str, str] = {FightResult.WIN: FightResult.LOSS, FightResult.LOSS: FightResult.WIN}


@cached_by_language()
def result_mark(result: str) -> str:
    """Return the letter or two that stand for a result in a list, such as "W"."""
    return {
        FightResult.WIN: pgettext("short for a win", "W"),
        FightResult.LOSS: pgettext("short for a loss", "L"),
        FightResult.DRAW: pgettext("short for a draw", "D"),
        FightResult.NO_CONTEST: pgettext("short for a no contest", "NC"),
    }[FightResult(result)]


def opposite(result: str) -> str:
    """Return the same result as the opponent would give it."""
    return _OPPOSITES.get(result, result)


class Method(TextChoices):
    KO = "ko", _("KO")
    TKO = "tko", _("TKO")
    SUBMISSION = "submission", _("Submission")
    DECISION = "decision", _("Decision")
    DISQUALIFICATION = "disqualification", _("Disqualification")
    OTHER = "other", _("Other")


class BoutClass(TextChoices):
    PRO = "pro", _("Professional")
    AMATEUR = "amateur", _("Amateur")


class BoutKind(TextChoices):
    """The kinds of real bout. Only a contest counts towards a card."""

    CONTEST = "contest", _("Contest")
    EXHIBITION = "exhibition", _("Exhibition")
    WALKOVER = "walkover", _("Walkover")
    CANCELLED = "cancelled", _("Cancelled")


class TitleLevel(TextChoices):
    """The levels of title, from the least to the greatest."""

    REGIONAL = "regional", pgettext_lazy("level of a title", "Regional")
    NATIONAL = "national", pgettext_lazy("level of a title", "National")
    MAJOR_STADIUM = "major_stadium", _("Major stadium")
    MAJOR_PROMOTION = "major_promotion", _("Major promotion")
    CONTINENTAL = "continental", pgettext_lazy("level of a title", "Continental")
    INTERNATIONAL = "international", pgettext_lazy("level of a title", "International")
    WORLD = "world", pgettext_lazy("level of a title", "World")


class Status(TextChoices):
    """Where a submission stands with the reviewers."""

    PENDING = "pending", _("Waiting for review")
    VERIFIED = "verified", _("Verified")
    REJECTED = "rejected", _("Rejected")
    REVOKED = "revoked", _("Revoked")
    APPEALED = "appealed", _("Under appeal")
    SUPERSEDED = "superseded", _("Superseded")
    WITHDRAWN = "withdrawn", _("Withdrawn")


def status_in_a_sentence(status: str) -> str:
    """Return a status as it is written after "is", which a label with its capital cannot be."""
    return {
        Status.PENDING: pgettext("status in a sentence", "waiting for review"),
        Status.VERIFIED: pgettext("status in a sentence", "verified"),
        Status.REJECTED: pgettext("status in a sentence", "rejected"),
        Status.REVOKED: pgettext("status in a sentence", "revoked"),
        Status.APPEALED: pgettext("status in a sentence", "under appeal"),
        Status.SUPERSEDED: pgettext("status in a sentence", "superseded"),
        Status.WITHDRAWN: pgettext("status in a sentence", "withdrawn"),
    }[Status(status)]


class SiteReason(StrEnum):
    """The reasons for a decision that the site gives itself. They are stored in English."""

    ON_RECORD_TWICE = gettext_noop("This bout was on record twice, and counts once.")
    ON_BOTH_PROFILES = gettext_noop("It was on both of two merged profiles, and counts once.")
    FROM_BOTH_FIGHTERS = gettext_noop("Both fighters submitted this bout, and it counts once.")
    IN_ITS_SHOW = gettext_noop("This bout is among the results of its show, and counts once.")
    SHOW_CORRECTED = gettext_noop("The results of its show were corrected.")
    EDIT_VERIFIED = gettext_noop("An edit of this bout was verified.")
    ORIGINAL_REVOKED = gettext_noop("The bout that this edits was revoked.")
    WIN_FELL = gettext_noop("The win in which it was won no longer stands.")
    ANOTHER_ACCOUNT = gettext_noop("Another account was matched to this person.")
    LATER_CONSENT = gettext_noop("A later consent was verified.")
    LATER_ROLE = gettext_noop("A later role was verified.")


WAITING = (Status.PENDING, Status.APPEALED)
"""A submission with one of these statuses is waiting for a reviewer."""

STANDING = (*WAITING, Status.VERIFIED)
"""A submission with one of these statuses is verified, or may yet be."""

SHOWN = (*STANDING, Status.REJECTED, Status.REVOKED)
"""A person's own page lists the submissions with these statuses."""


class Consent(TextChoices):
    NOT_GIVEN = "not_given", _("Not given")
    GIVEN = "given", _("Given")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class Protection(TextChoices):
    """How far somebody is shown who is under 18, or was and has not yet given their own consent."""

    HIDDEN = "hidden", _("Not shown")
    GUARDED = "guarded", _("Shown with a guardian's consent, without a photo")
    WITH_PHOTO = "with_photo", _("Shown with a guardian's consent, with a photo")


class Cause(TextChoices):
    """The reasons for which a card gets a new revision."""

    ISSUED = "issued", _("The card was issued")
    BOUT_VERIFIED = "bout_verified", _("A bout was verified")
    BOUT_CORRECTED = "bout_corrected", _("A bout was corrected")
    NOW_EXHIBITION = "now_exhibition", _("A bout was reclassified as an exhibition")
    NOW_WALKOVER = "now_walkover", _("A bout was reclassified as a walkover")
    NOW_CANCELLED = "now_cancelled", _("A bout was reclassified as cancelled")
    BOUT_REVOKED = "bout_revoked", _("A bout was revoked")
    EVENT_REVOKED = "event_revoked", _("A whole event was revoked")
    TITLE_VERIFIED = "title_verified", _("A title was verified")
    TITLE_CORRECTED = "title_corrected", _("A title's level was corrected")
    TITLE_REVOKED = "title_revoked", _("A title was revoked")
    BLOCK_VERIFIED = "block_verified", _("A block of attested bouts was verified")
    BLOCK_REVOKED = "block_revoked", _("A block of attested bouts was revoked")
    CREW_CHANGED = "crew_changed", _("The role or the fighters cornered changed")
    CORNERED_TIER = "cornered_tier", _("A fighter cornered changed tier")
    PROFILE_CHANGED = "profile_changed", _("The profile changed")
    MERGED = "merged", _("Two profiles of this person were merged")
    IMPORTED = "imported", _("Imported bouts were verified")
    DAY_CAME = "day_came", _("The date of a bout or title arrived")
    REISSUED = "reissued", _("The card was reissued for the second edition")
