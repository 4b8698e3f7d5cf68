"""An event as a subject of moderation."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Notification
from moderation.models import SubjectKind
from moderation.subjects.base import Values, reword
from moderation.subjects.competitions import CompetitionSubject
from tournaments.models import Tournament


class EventSubject(CompetitionSubject[Tournament]):
    kind = SubjectKind.EVENT
    hiding_means = _(
        "It loses its name and description, leaves the lists and takes no sign-ups. Its entrants play on."
    )

    @classmethod
    def rows(cls) -> QuerySet[Tournament]:
        return Tournament.objects.defer("standings", "draft")

    def write(self, values: Values) -> None:
        old = self.name
        self.row.save_change(**values)
        event_or_bout = Q(stored_path__startswith=self.path) | Q(
            user__in=self.row.entries.values("user"), stored_path__startswith="/bouts/"
        )
        reword(Notification.objects.filter(event_or_bout), old, self.name)
