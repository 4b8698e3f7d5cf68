"""What events and leagues have in common as subjects of moderation."""

from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from moderation.models import Action
from moderation.subjects.base import Subject, Values
from tournaments.models import League, Tournament

C = TypeVar("C", bound=Tournament | League)


class CompetitionSubject(Subject[C]):
    texts = {"name": _("Name"), "description": _("Description")}

    @property
    def path(self) -> str:
        return self.row.get_absolute_url()

    @property
    def owner_id(self) -> int:
        return self.row.owner_id

    def account_ids(self) -> list[int]:
        return list(self.row.organisers.values_list("pk", flat=True))

    def hidden(self) -> Values:
        return {"hidden": True, "name": self.neutral_name, "description": ""}

    def offers(self, action: Action) -> bool:
        return super().offers(action) and not self.row.hidden
