"""Declares the kinds of news, and puts stored news into words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from accounts.models import News

M = TypeVar("M", bound=Model)


class MailTopic(TextChoices):
    """The news that a person can choose to have mailed."""

    TURN = "turn", _("It is my turn in a bout by correspondence")
    MATCH = "match", _("My next match in an event is ready")
    CARD = "card", _("There is a decision on my card or my record")


class Wording(NamedTuple):
    """A piece of news as its reader gets it."""

    text: str
    path: str = ""
    """The page that it concerns, if there is one."""
    current: bool = True
    """Whether it is still worth a mail."""


@dataclass(frozen=True)
class Story(Generic[M]):
    """A piece of news with its rows loaded, as they are now, for one reader."""

    subject: M
    facts: Mapping[str, Any]
    """What was stored. An id that the subjects' `related` names is its row here, or None if that is gone."""
    reader_id: int
    at: datetime


@dataclass(frozen=True, eq=False)
class Subjects(Generic[M]):
    """The rows that some kinds of news are about, and what those kinds share."""

    rows: QuerySet[M]
    """Loads all that the kinds' sentences read, so that a page of news needs no query for each."""
    page: Callable[[Story[M]], str]
    gone: "StrOrPromise"
    """What is shown in place of news whose subject has been deleted."""
    words: Callable[[Story[M]], Mapping[str, object]] = lambda story: {}
    """Gives the placeholders that a sentence can use besides the facts."""
    related: Mapping[str, QuerySet[Any]] = field(default_factory=dict)
    """The facts that hold ids, each with the rows that it points into."""


KINDS: dict[str, "Kind[Any]"] = {}
"""Every kind, by its code. Each app's `notifications` module is imported at start-up, and fills this."""


@dataclass(frozen=True, eq=False)
class Kind(Generic[M]):
    """One kind of news. Its code and the names of its facts are stored, so they never change."""

    code: str
    about: Subjects[M]
    sentence: "StrOrPromise | Callable[[Story[M]], StrOrPromise]"
    """A whole sentence with named placeholders, or a function that chooses one."""
    page: Callable[[Story[M]], str] | None = None
    """Gives the page to link to, if that is not the subjects' usual one."""
    mail: MailTopic | None = None
    is_current: Callable[[Story[M]], bool] = lambda story: True
    """Says whether it still holds. If it does not, it is shown but not mailed."""
    once_while_unread: bool = False
    """Whether somebody who has the same news unread is spared a second notification."""

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two kinds of news have the code {self.code}.")

    def word(self, story: Story[M]) -> Wording:
        sentence = self.sentence(story) if callable(self.sentence) else self.sentence
        text = str(sentence) % {**story.facts, **self.about.words(story)}
        return Wording(text, (self.page or self.about.page)(story), self.is_current(story))


class QuietKind(NamedTuple):
    """A kind of news that is only for webhooks. It notifies nobody, and so has no sentence."""

    code: str


def put_into_words(told: Iterable[tuple["News", int]]) -> list[Wording]:
    """Word each piece of news for its reader's id, in the active language, loading each table once."""
    told = list(told)
    by_subjects: defaultdict[Subjects[Any], list[News]] = defaultdict(list)
    for news, _reader_id in told:
        by_subjects[KINDS[news.kind].about].append(news)
    loaded = {about: _Rows(about, its_news) for about, its_news in by_subjects.items()}
    return [loaded[KINDS[news.kind].about].word(news, reader_id) for news, reader_id in told]


class _Rows:
    """The rows that some news about one sort of subject points at."""

    def __init__(self, about: Subjects[Any], news: list["News"]) -> None:
        self._subjects = {str(row.pk): row for row in about.rows.filter(pk__in={n.subject_id for n in news})}
        self._related = {
            name: rows.in_bulk({each.facts.get(name) for each in news} - {None})
            for name, rows in about.related.items()
        }

    def word(self, news: "News", reader_id: int) -> Wording:
        kind, subject = KINDS[news.kind], self._subjects.get(news.subject_id)
        if subject is None:
            return Wording(str(kind.about.gone), current=False)
        related = {name: rows.get(news.facts.get(name)) for name, rows in self._related.items()}
        return kind.word(Story(subject, news.facts | related, reader_id, news.created_at))
