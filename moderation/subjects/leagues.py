"""A league as a subject of moderation."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values
from tournaments.models import League


class LeagueSubject(Subject[League]):
    kind = SubjectKind.LEAGUE
    texts = {"name": _("Name"), "description": _("Description")}
    hiding_means = _("It loses its name and description, leaves the lists and gets no more nights.")

    @classmethod
    def rows(cls) -> QuerySet[League]:
        return League.objects.all()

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

    def write(self, values: Values) -> None:
        self._set(values)
        self.row.save(update_fields=list(values))
