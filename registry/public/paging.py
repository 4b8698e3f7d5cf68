"""Pages through a gallery quickly, however large it is."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import Count, Model, QuerySet, Window

M = TypeVar("M", bound=Model)

SEARCH_HEAD = 600
"""This many of a search's first results are fetched along with its count."""


class Listing(Generic[M]):
    """Stands in for `found`, a filtered and ordered part of `rows`, where a paginator wants a list.

    It pages the keys, which an index holds, and only then reads and joins the rows of that page.
    """

    def __init__(self, rows: QuerySet[M], found: QuerySet[M]) -> None:
        self._rows, self._found, self._order = rows, found, found.query.order_by

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, part: slice) -> list[M]:
        return list(self._rows.filter(pk__in=self._keys(part)).order_by(*self._order))

    @cached_property
    def _count(self) -> int:
        return self._found.count()

    def _keys(self, part: slice) -> list[Any]:
        keys, after = self._found.values_list("pk", flat=True), max(0, self._count - part.stop)
        # The database steps over every key on the way to a page, so it sets out from the nearer end.
        return list(
            keys[part] if part.start <= after else keys.reverse()[after : max(0, self._count - part.start)]
        )


class SearchListing(Listing[M]):
    """A listing for a search by name.

    No index finds part of a name, so it reads the table once, for both the count and the first pages.
    """

    def __len__(self) -> int:
        return self._head[0][1] if self._head else 0

    def _keys(self, part: slice) -> list[Any]:
        found = self._head if part.stop <= SEARCH_HEAD else self._counted()
        return [key for key, _ in found[part]]

    @cached_property
    def _head(self) -> list[tuple[Any, int]]:
        return list(self._counted()[:SEARCH_HEAD])

    def _counted(self) -> QuerySet[Any, Any]:
        # Sorting by the total first changes no order, but stops the planner fetching every row by an index.
        counted = self._found.annotate(total=Window(Count("*"))).order_by("total", *self._order)
        return counted.values_list("pk", "total")


def listing_of(rows: QuerySet[M], found: QuerySet[M], search: str, gym: str = "") -> Listing[M]:
    """Return the kind of listing that pages these results fastest, given the text that was searched for."""
    # A letter or two is in so many names that sorting them would cost more than walking the gallery's index.
    return (SearchListing if len(search.strip()) > 2 or gym.strip() else Listing)(rows, found)
