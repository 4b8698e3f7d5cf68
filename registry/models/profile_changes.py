"""The model for a change to a verified profile that waits for review."""

from django.db import models
from django.utils.translation import gettext

from registry.models.profiles import Profile
from registry.models.submissions import Evidence, Submission


class ProfileChange(Submission):
    """New names or a new gym, or else a new photo. The profile keeps the old until a reviewer verifies it."""

    noun = "change"

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="changes")
    details = models.JSONField(default=dict, blank=True)
    """The new values by field, with any `ring_names` as a list. It is empty for a photo."""
    photo = models.ForeignKey(Evidence, models.SET_NULL, null=True, blank=True, related_name="+")
    """Until the decision it is kept as evidence, which only its sender and reviewers see."""

    def __str__(self) -> str:
        text = gettext("New details for %(name)s") if self.details else gettext("A new photo of %(name)s")
        return text % {"name": self.profile}

    @property
    def heading(self) -> str:
        return gettext("The change to your profile") if self.details else gettext("Your new photo")

    @property
    def can_be_appealed(self) -> bool:
        """Return False, since another change can be sent at any time."""
        return False
