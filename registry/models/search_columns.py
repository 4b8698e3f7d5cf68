"""Supports columns that hold a folded copy of some text, so that searches ignore case and accents."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import models

from games.text import fold

KEY_LENGTH = 200
_MOST_WORDS = 8


def search_key(text: str) -> str:
    """Return what a folded column holds for this text. Folding can lengthen it, so it is cut to fit."""
    return fold(text)[:KEY_LENGTH]


def has_words(text: str) -> models.Q:
    """Return a filter for the rows that have every word of the text somewhere in their `search_text`."""
    return models.Q(*(("search_text__contains", word) for word in search_key(text).split()[:_MOST_WORDS]))


class Folded(models.Model):
    """An abstract model that fills its folded columns on `save` and `bulk_create`."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.fold()
        super().save(*args, **kwargs)

    def fold(self) -> None:
        """Set the folded columns from the text that they copy."""
        raise NotImplementedError


M = TypeVar("M", bound=models.Model)


class FoldedQuerySet(models.QuerySet[M]):
    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        rows = list(objs)
        for row in rows:
            if isinstance(row, Folded):
                row.fold()
        return super().bulk_create(rows, *args, **kwargs)
