"""A real fight night as a subject of moderation."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values
from registry.models import RecordEntry, Show
from registry.models.search_columns import search_key


class ShowSubject(Subject[Show]):
    """A show can only be renamed here. Its results are taken down by revoking its sheet."""

    kind = SubjectKind.SHOW
    texts = {"name": _("Name"), "venue": _("Venue")}
    actions = (Action.RENAME,)

    @classmethod
    def rows(cls) -> QuerySet[Show]:
        return Show.objects.all()

    @classmethod
    def public_rows(cls) -> QuerySet[Show]:
        return Show.objects.public()

    @property
    def path(self) -> str:
        return self.row.get_absolute_url()

    @property
    def owner_id(self) -> None:
        return None

    def account_ids(self) -> list[int]:
        return list(self.row.promoter.managers.values_list("pk", flat=True))

    def write(self, values: Values) -> None:
        show, before, old_name, old_place = self.row, self.read(values), self.row.name, self.row.place
        self._set(values)
        show.save(update_fields=list(values))
        show.sheets.filter(**before).update(**values)
        entries = RecordEntry.objects.filter(show_bouts__sheet__show=show)
        entries.filter(event=old_name).update(event=show.name, search_event=search_key(show.name))
        longest = RecordEntry._meta.get_field("location").max_length
        entries.filter(location=old_place[:longest]).update(location=show.place[:longest])
