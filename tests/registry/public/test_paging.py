"""Paging through a gallery."""

import pytest

from registry.models import Profile
from registry.public import paging
from registry.public.filters import FighterFilter
from registry.public.lookup import listed_fighters


@pytest.mark.parametrize(
    "query", [{}, {"order": "wins"}, {"search": "an"}, {"search": "ann"}, {"search": "ann", "order": "wins"}]
)
def test_any_page_of_a_listing_is_that_page_of_the_plain_query(db, monkeypatch, query):
    monkeypatch.setattr(paging, "SEARCH_HEAD", 10)
    Profile.objects.bulk_create(
        Profile(name=f"{'Ann' if n % 3 else 'Bo'} {n % 7}", wins=n % 5, tier_rank=n % 4, listed=n % 10 > 0)
        for n in range(40)
    )
    filters = FighterFilter(query, listed_fighters())
    plain, paged = list(filters.qs), paging.listing_of(filters.queryset, filters.qs, query.get("search", ""))

    assert len(paged) == len(plain) == (24 if "search" in query else 36)
    assert [row for first in range(0, 40, 4) for row in paged[first : first + 4]] == plain
