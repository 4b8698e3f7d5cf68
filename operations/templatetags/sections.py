"""The template tag that draws the header's links, and marks the section that a page is in."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

register = template.Library()

# Each has its label, its first page, and how the paths of its pages begin. Seven fill a phone's width.
SECTIONS = (
    (_("Play"), "bouts:lobby", ("/play/", "/bouts/", "/campaign/", "/daily/", "/rankings/", "/rules/")),
    (_("Binder"), "binders:mine", ("/binders/", "/binder/", "/packs/", "/copies/", "/trades/", "/claim/")),
    (_("Fighters"), "registry:fighters", ("/fighters/", "/feed/", "/shows/", "/organisations/")),
    (_("Cards"), "registry:cards", ("/cards/",)),
    (_("Decks"), "decks:list", ("/decks/",)),
    (_("Events"), "tournaments:list", ("/events/", "/leagues/")),
    (_("My card"), "registry:mine", ("/my-card/", "/print-runs/")),
)
_CURRENT = SafeString(' aria-current="page"')


@register.simple_tag(takes_context=True)
def section_links(context: Context) -> SafeString:
    """Render a link to each section. Some error pages are drawn with no request, and mark none."""
    path = context["request"].path if "request" in context else ""
    links = (
        (reverse(view), _CURRENT if path.startswith(paths) else "", label) for label, view, paths in SECTIONS
    )
    return format_html_join("\n", '<a href="{}"{}>{}</a>', links)
