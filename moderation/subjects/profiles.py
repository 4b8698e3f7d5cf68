"""A fighter's or crew member's profile as a subject of moderation."""

from collections.abc import Collection
from typing import Self

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values
from registry.cards.issuing import refresh
from registry.enums import Cause
from registry.models import Profile
from registry.services.access import lock_profile


class ProfileSubject(Subject[Profile]):
    kind = SubjectKind.PROFILE
    texts = {
        "name": _("Name"),
        "native_name": _("Name in own script"),
        "nickname": _("Nickname"),
        "gym": _("Gym"),
        "weight_class": _("Weight class"),
    }
    actions = (Action.RENAME, Action.HIDE, Action.HIDE_PHOTO)
    hiding_means = _("Their page and cards go, and other people's records call them “Retired fighter”.")

    @classmethod
    def rows(cls) -> QuerySet[Profile]:
        return Profile.objects.live().select_related("merged_into")

    @classmethod
    def public_rows(cls) -> QuerySet[Profile]:
        return Profile.objects.public()

    @classmethod
    def load(cls, ids: Collection[int]) -> dict[int, Self]:
        """Load each profile, or the one that it has been merged into."""
        return {pk: cls(row.merged_into or row) for pk, row in cls.rows().in_bulk(ids).items()}

    @property
    def ids(self) -> list[int]:
        return [self.id, *Profile.objects.filter(merged_into=self.row).values_list("pk", flat=True)]

    @property
    def path(self) -> str:
        return reverse("registry:fighter", args=[self.id])

    @property
    def owner_id(self) -> int | None:
        return self.row.keeper_id

    def account_ids(self) -> list[int]:
        """Return the account that keeps the profile or, if there is none, the managers of its gym."""
        managers = self.row.memberships.in_force().values_list("gym__managers", flat=True)
        return super().account_ids() or list(filter(None, managers))

    def offers(self, action: Action) -> bool:
        if action == Action.HIDE_PHOTO:
            return bool(self.row.photo) and not self.row.photo_hidden
        return super().offers(action)

    def lock(self) -> None:
        lock_profile(self.row)

    def write(self, values: Values) -> None:
        self._set(values)
        self.row.save()
        refresh([self.id], Cause.PROFILE_CHANGED)
