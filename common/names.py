"""The rule that every name obeys: it can be seen, is on one line, and does not reorder the text around it.

Joiners, variation selectors and zero-width spaces are allowed beside something visible, because Persian,
emoji and Thai need them.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import regex
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext

from common.errors import Refused

_LINE_BREAK = regex.compile(r"[\n\v\f\r\x85\u2028\u2029]")
_CONTROL = regex.compile(r"[\p{Control}\p{Surrogate}]")
# Overrides, embeddings and isolates. Left unclosed, each one reorders the rest of the sentence.
_DIRECTION_OVERRIDE = regex.compile(r"[\u202a-\u202e\u2066-\u2069]")
# Symbols and letters that are drawn as nothing, though no Unicode property says so.
_BLANKS = "\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
_VISIBLE = regex.compile(rf"[^\s\p{{Default_Ignorable_Code_Point}}\p{{Format}}\p{{Mark}}{_BLANKS}]")


def name_problem(name: str) -> str:
    """Return a sentence that says why the text cannot be a name, or "" if it can or is empty."""
    if _LINE_BREAK.search(name):
        return gettext("A name must be on one line.")
    if found := _DIRECTION_OVERRIDE.search(name):
        message = gettext(
            "A name cannot hold %(character)s, which changes the direction of text. Type it again."
        )
    elif found := _CONTROL.search(name.replace("\t", " ")):
        message = gettext("A name cannot hold the control character %(character)s. Type it again.")
    elif name and not _VISIBLE.search(name):
        return gettext("A name needs at least one character that can be seen.")
    else:
        return ""
    return message % {"character": f"U+{ord(found[0]):04X}"}


def require_name(field: str, name: str) -> None:
    """Refuse the text, as an error in this field, unless it can be a name."""
    if problem := name_problem(name):
        raise Refused.about(field, problem)


def tidy_name(text: str) -> str:
    """Return the text without what a name cannot hold, or "" if nothing in it can be seen.

    This is for names that nobody can be asked to type again, such as a file's or a copy's.
    """
    name = " ".join(_CONTROL.sub(" ", _DIRECTION_OVERRIDE.sub("", text)).split())
    return name if _VISIBLE.search(name) else ""


if TYPE_CHECKING:
    _CharField = models.CharField[str, str]
else:
    _CharField = models.CharField


class NameField(_CharField):
    """A column that holds a name. `clean_fields`, model forms and `require_names` check it.

    A name that the row already has in the database passes, so that it never blocks an unrelated edit.
    """

    def problem(self, name: str, row: models.Model | None) -> str:
        """Return why the row cannot be given this name, or "" if it can."""
        problem = name_problem(name)
        if problem and row is not None and row.pk is not None:
            stored = type(row)._base_manager.filter(pk=row.pk).values_list(self.attname, flat=True)
            if name in stored:
                return ""
        return problem

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(value, model_instance)
        if problem := self.problem(value, model_instance):
            raise ValidationError(problem, code="invalid")

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        # The column is an ordinary one, so migrations need not know of this class.
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.CharField", args, options


def require_names(row: models.Model) -> None:
    """Refuse to go on if any `NameField` of the row has been given what cannot be a name."""
    for field in row._meta.fields:
        if isinstance(field, NameField) and (problem := field.problem(getattr(row, field.attname), row)):
            raise Refused.about(field.name, problem)
