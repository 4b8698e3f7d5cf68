"""Template filters and tags for the event pages."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.dates import date_format
from tournaments.formats.titles import title_in_words
from tournaments.models import Entry, League, LeagueMember, StoredMatch, Tournament
from tournaments.reports import wording

register = template.Library()
register.filter(wording.format_line)
register.filter(wording.group_name)


@register.filter
def match_title(stored: str) -> str:
    return title_in_words(stored)


@register.filter
def at(mapping: Mapping[str, Any], key: str) -> Any:
    """Return the mapping's value for a key that is in a variable, or an empty string."""
    return mapping.get(key, "")


@register.filter
def local_time(moment: datetime) -> SafeString:
    """Return a `<time>` element in the site's zone, which the page's script rewrites in the viewer's."""
    text = date_format(timezone.localtime(moment), "D j M Y, H:i T")
    return format_html('<time datetime="{}" data-local>{}</time>', moment.isoformat(), text)


@register.filter
def action(subject: Tournament | Entry | StoredMatch | League | LeagueMember, name: str) -> str:
    """Return the URL to which a page posts one of `services.actions` or `leagues.actions`."""
    if isinstance(subject, League):
        return reverse("tournaments:on_league", args=[subject.pk, name])
    if isinstance(subject, LeagueMember):
        return reverse("tournaments:on_league_member", args=[subject.league_id, subject.pk, name])
    if isinstance(subject, Tournament):
        return reverse("tournaments:on_event", args=[subject.pk, name])
    view = "tournaments:on_entry" if isinstance(subject, Entry) else "tournaments:on_match"
    return reverse(view, args=[subject.tournament_id, subject.pk, name])


@register.simple_tag
def tree_query(request: HttpRequest, bracket: str, first: int, part: int = 1) -> str:
    """Return a link to another round or part of one bracket, which leaves the page's others as they are."""
    query = request.GET.copy()
    query[bracket], query[f"{bracket}_part"] = str(first), str(part)
    return f"?{query.urlencode()}#{bracket}"
