"""A league as a subject of moderation."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from moderation.models import SubjectKind
from moderation.subjects.base import Values
from moderation.subjects.competitions import CompetitionSubject
from tournaments.models import League


class LeagueSubject(CompetitionSubject[League]):
    kind = SubjectKind.LEAGUE
    hiding_means = _("It loses its name and description, leaves the lists and gets no more nights.")

    @classmethod
    def rows(cls) -> QuerySet[League]:
        return League.objects.all()

    def write(self, values: Values) -> None:
        self._set(values)
        self.row.save(update_fields=list(values))
