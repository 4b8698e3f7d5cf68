"""The template filter that puts a topic's code into words."""

from django import template
from django.utils.translation import gettext as _

from webhooks.topics.lookup import TEST, TOPICS

register = template.Library()


@register.filter
def topic_label(code: str) -> str:
    return _("A test message") if code == TEST else str(TOPICS[code].label)
