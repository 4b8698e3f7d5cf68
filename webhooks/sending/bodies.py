"""Writes a delivery's body, in Standard Webhooks' shape or in Discord's."""

import re
from typing import Any

from django.utils import translation

from common.web.links import public_url
from webhooks.models import Delivery, Format
from webhooks.topics.lookup import message_of
from webhooks.topics.topic import Message

# Discord takes 2,000 characters, and counts some as two.
_DISCORD_ROOM = 1900
_SUPPRESS_EMBEDS = 4
_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#+-]|:(?=//)")


def body_of(delivery: Delivery) -> dict[str, Any] | None:
    """Return the body as it would be sent now, in its owner's language, or None if nothing would be."""
    with translation.override(delivery.webhook.owner.reading_language):
        message = message_of(delivery)
    if message is None:
        return None
    if delivery.webhook.format == Format.DISCORD:
        return for_discord(message)
    return {
        "type": delivery.event,
        "timestamp": delivery.created_at.isoformat(),
        "data": {"text": message.text, "page": public_url(message.path), **message.data},
    }


def for_discord(message: Message) -> dict[str, Any]:
    """Return a chat message in which nobody's text can mention anyone, format anything or hide a link."""
    link = f"<{public_url(message.path)}>"
    room = _DISCORD_ROOM - _length(link)
    lines = []
    for line in map(_plain, (message.text, *message.lines)):
        room -= _length(line) + 1
        if room < 0:
            lines.append("…")
            break
        lines.append(line)
    return {
        "content": "\n".join([*lines, link]),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _plain(text: str) -> str:
    # `allowed_mentions` stops the ping. This also stops it looking like one, or pinging once it is quoted.
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
