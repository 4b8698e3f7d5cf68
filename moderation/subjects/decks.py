"""A deck as a subject of moderation."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from decks.models import Deck, LabRun
from moderation.models import Measure, Report, SubjectKind
from moderation.subjects.base import Subject, Values
from tournaments.models import Entry


class DeckSubject(Subject[Deck]):
    kind = SubjectKind.DECK
    texts = {"name": _("Name")}
    hiding_means = _("It becomes private, and its owner cannot publish it again.")

    @classmethod
    def rows(cls) -> QuerySet[Deck]:
        """Return the published decks, and those with a history here. Any other is its owner's secret."""
        reported, measured = (
            model.objects.filter(kind=cls.kind).values("subject_id") for model in (Report, Measure)
        )
        return Deck.objects.filter(Q(published=True) | Q(pk__in=reported) | Q(pk__in=measured))

    @classmethod
    def public_rows(cls) -> QuerySet[Deck]:
        return Deck.objects.filter(published=True)

    @property
    def path(self) -> str:
        return self.row.get_absolute_url()

    @property
    def owner_id(self) -> int:
        return self.row.owner_id

    def hidden(self) -> Values:
        return {"hidden": True, "published": False}

    def write(self, values: Values) -> None:
        deck = self.row
        self._set(values)
        deck.set_name(deck.name)
        deck.save(update_fields=[*values, "search_text"])
        shown = self.neutral_name if deck.hidden else deck.name
        LabRun.objects.filter(opponent=deck).update(opponent_name=shown)
        Entry.objects.filter(lineup_choices__deck=deck.pk).update(lineup_name=shown)
