"""The registry's fixed choices, such as results, methods, title levels and review statuses."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class FightResult(TextChoices):
    WIN = "win", "Win"
    LOSS = "loss", "Loss"
    DRAW = "draw", "Draw"
    NO_CONTEST = "no_contest", "No contest"


_OPPOSITES: dict[str, str] = {FightResult.WIN: FightResult.LOSS, FightResult.LOSS: FightResult.WIN}


def opposite(result: str) -> str:
    """Return the same result as the opponent would give it."""
    return _OPPOSITES.get(result, result)


class Method(TextChoices):
    KO = "ko", "KO"
    TKO = "tko", "TKO"
    SUBMISSION = "submission", "Submission"
    DECISION = "decision", "Decision"
    DISQUALIFICATION = "disqualification", "Disqualification"
    OTHER = "other", "Other"


class BoutClass(TextChoices):
    PRO = "pro", "Professional"
    AMATEUR = "amateur", "Amateur"


class BoutKind(TextChoices):
    """The kinds of real bout. Only a contest counts towards a card."""

    CONTEST = "contest", "Contest"
    EXHIBITION = "exhibition", "Exhibition"
    WALKOVER = "walkover", "Walkover"
    CANCELLED = "cancelled", "Cancelled"


class TitleLevel(TextChoices):
    """The levels of title, from the least to the greatest."""

    REGIONAL = "regional", "Regional"
    NATIONAL = "national", "National"
    MAJOR_STADIUM = "major_stadium", "Major stadium"
    MAJOR_PROMOTION = "major_promotion", "Major promotion"
    CONTINENTAL = "continental", "Continental"
    INTERNATIONAL = "international", "International"
    WORLD = "world", "World"


class Status(TextChoices):
    """Where a submission stands with the reviewers."""

    PENDING = "pending", "Waiting for review"
    VERIFIED = "verified", "Verified"
    REJECTED = "rejected", "Rejected"
    REVOKED = "revoked", "Revoked"
    APPEALED = "appealed", "Under appeal"
    SUPERSEDED = "superseded", "Superseded"
    WITHDRAWN = "withdrawn", "Withdrawn"


WAITING = (Status.PENDING, Status.APPEALED)
"""A submission with one of these statuses is waiting for a reviewer."""

STANDING = (*WAITING, Status.VERIFIED)
"""A submission with one of these statuses is verified, or may yet be."""

SHOWN = (*STANDING, Status.REJECTED, Status.REVOKED)
"""A person's own page lists the submissions with these statuses."""


class Consent(TextChoices):
    NOT_GIVEN = "not_given", "Not given"
    GIVEN = "given", "Given"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Protection(TextChoices):
    """How far somebody is shown who is under 18, or was and has not yet given their own consent."""

    HIDDEN = "hidden", _("Not shown")
    GUARDED = "guarded", _("Shown with a guardian's consent, without a photo")
    WITH_PHOTO = "with_photo", _("Shown with a guardian's consent, with a photo")


class Cause(TextChoices):
    """The reasons for which a card gets a new revision."""

    ISSUED = "issued", "The card was issued"
    BOUT_VERIFIED = "bout_verified", "A bout was verified"
    BOUT_CORRECTED = "bout_corrected", "A bout was corrected"
    NOW_EXHIBITION = "now_exhibition", "A bout was reclassified as an exhibition"
    NOW_WALKOVER = "now_walkover", "A bout was reclassified as a walkover"
    NOW_CANCELLED = "now_cancelled", "A bout was reclassified as cancelled"
    BOUT_REVOKED = "bout_revoked", "A bout was revoked"
    EVENT_REVOKED = "event_revoked", "A whole event was revoked"
    TITLE_VERIFIED = "title_verified", "A title was verified"
    TITLE_CORRECTED = "title_corrected", "A title's level was corrected"
    TITLE_REVOKED = "title_revoked", "A title was revoked"
    BLOCK_VERIFIED = "block_verified", "A block of attested bouts was verified"
    BLOCK_REVOKED = "block_revoked", "A block of attested bouts was revoked"
    CREW_CHANGED = "crew_changed", "The role or the fighters cornered changed"
    CORNERED_TIER = "cornered_tier", "A fighter cornered changed tier"
    PROFILE_CHANGED = "profile_changed", "The profile changed"
    MERGED = "merged", "Two profiles of this person were merged"
    IMPORTED = "imported", "Imported bouts were verified"
    DAY_CAME = "day_came", "The date of a bout or title arrived"
    REISSUED = "reissued", "The card was reissued for the second edition"
