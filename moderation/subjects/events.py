"""An event as a subject of moderation."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Notification
from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values, reword
from tournaments.models import Tournament


class EventSubject(Subject[Tournament]):
    kind = SubjectKind.EVENT
    texts = {"name": _("Name"), "description": _("Description")}
    hiding_means = _(
        "It loses its name and description, leaves the lists and takes no sign-ups. Its entrants play on."
    )

    @classmethod
    def rows(cls) -> QuerySet[Tournament]:
        return Tournament.objects.defer("standings", "draft")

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
        old = self.name
        self.row.save_change(**values)
        event_or_bout = Q(stored_path__startswith=self.path) | Q(
            user__in=self.row.entries.values("user"), stored_path__startswith="/bouts/"
        )
        reword(Notification.objects.filter(event_or_bout), old, self.name)
