"""The base class for a thing that can be reported and moderated."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.urls import reverse

from accounts.models import Notification
from common.errors import Refused
from moderation.models import Action, SubjectKind

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

M = TypeVar("M", bound=Model)
Values = Mapping[str, Any]
"""Columns of a subject's row, by name."""


class Subject(ABC, Generic[M]):
    """Wraps one row. A measure rewrites the row itself, so no page has to know that there was one."""

    kind: ClassVar[SubjectKind]
    texts: ClassVar[Mapping[str, "StrOrPromise"]]
    """The texts that a moderator can replace, each with its label."""
    actions: ClassVar[tuple[Action, ...]] = (Action.RENAME, Action.HIDE)
    hiding_means: ClassVar["StrOrPromise"] = ""

    def __init__(self, row: M) -> None:
        self.row = row

    @classmethod
    @abstractmethod
    def rows(cls) -> QuerySet[M]:
        """Return the rows that a moderator may see."""

    @classmethod
    def public_rows(cls) -> QuerySet[M]:
        """Return the rows that anybody may see, and so report."""
        return cls.rows()

    @classmethod
    def load(cls, ids: Collection[int]) -> dict[int, Self]:
        return {pk: cls(row) for pk, row in cls.rows().in_bulk(ids).items()}

    @property
    def id(self) -> int:
        return int(self.row.pk)

    @property
    def key(self) -> str:
        """Return what the API calls it."""
        return str(self.id)

    @property
    def ids(self) -> list[int]:
        """Return every id under which reports and measures about this are stored."""
        return [self.id]

    @property
    def name(self) -> str:
        return str(self.row)

    @property
    @abstractmethod
    def path(self) -> str:
        """Return the address of its public page."""

    @property
    def case_url(self) -> str:
        return reverse("admin:moderation_case", args=[self.kind, self.id])

    @property
    @abstractmethod
    def owner_id(self) -> int | None:
        """Return the id of the one account that it belongs to, if there is one."""

    def account_ids(self) -> list[int]:
        """Return the ids of the accounts that answer for it, and are told of a measure."""
        return [self.owner_id] if self.owner_id else []

    def lock(self) -> None:
        """Lock the row until the transaction ends, and bring it up to date."""
        self.row.refresh_from_db(from_queryset=type(self.row)._base_manager.select_for_update(no_key=True))

    def read(self, columns: Iterable[str]) -> Values:
        return {column: getattr(self.row, column) for column in columns}

    def text(self, field: str) -> str:
        return str(getattr(self.row, field))

    def renamed(self, field: str, text: str) -> Values:
        """Return the values that give one of `texts` this wording, or refuse it."""
        column: Any = self.row._meta.get_field(field)
        try:
            return {field: column.clean(text or ("" if column.blank else self.neutral_name), None)}
        except ValidationError as error:
            raise Refused.about("text", " ".join(error.messages)) from None

    @property
    def neutral_name(self) -> str:
        """Return the name that it gets when the moderator gives none."""
        return f"{self.kind.label} {self.id}"

    def hidden(self) -> Values:
        """Return the values that take it out of public view."""
        return {"hidden": True}

    def offers(self, action: Action) -> bool:
        """Return whether this measure can be taken as things stand."""
        if action == Action.HIDE and action in self.actions:
            return self.read(values := self.hidden()) != values
        return action in self.actions

    @abstractmethod
    def write(self, values: Values) -> None:
        """Store these values in the locked row, and in every copy of them."""

    def _set(self, values: Values) -> None:
        for column, value in values.items():
            setattr(self.row, column, value)


def reword(notifications: QuerySet[Notification], old: str, new: str) -> None:
    """Replace a name in the whole sentences that release 1 stored as notifications."""
    for notification in notifications.filter(stored_text__contains=old):
        notification.stored_text = notification.stored_text.replace(old, new, 1)
        notification.save(update_fields=["stored_text"])
