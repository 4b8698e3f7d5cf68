"""The template tags that draw a copy, and that say who holds a card."""

from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import viewer
from binders.models import Copy
from binders.models.copies import collectable
from binders.presenters import collected
from binders.services.packs import waiting_packs
from binders.services.people import holders_of
from games.trading.enums import CardType, Tier
from registry.card_art.photo_urls import portrait
from registry.models import Card, Profile
from registry.templatetags.card_faces import card_html, pictogram

register = template.Library()


@register.simple_tag
def card_face(card: Card) -> SafeString:
    """Render a stored card as it is now. A retired one shows nothing of whose it was."""
    if not card.published:
        return format_html('<span class="card card-retired"><span>{}</span></span>', card)
    record = card.revision.record if card.revision and card.type == CardType.FIGHTER else ""
    return card_html(card.playable(), None, portrait(card), record)


@register.simple_tag
def card_art(card: Card) -> SafeString:
    """Render a published card's art alone."""
    return pictogram(card.playable(), portrait(card))


@register.simple_tag
def copy_face(copy: Copy) -> SafeString:
    """Render a copy: its card as it is now, with its stamp. Load it with `binders.presenters.with_faces`.

    The stamp always has the colour of its tier, and names it once the card's own is another.
    """
    since = ""
    if copy.card.published and copy.card.tier != copy.stamp_tier:
        since = format_html("<small> {}</small>", _("since %(tier)s") % {"tier": Tier(copy.stamp_tier).label})
    return format_html(
        '<span class="copy">{}<span class="stamp tier-{}"><b>{}</b>{}</span></span>',
        card_face(copy.card),
        copy.stamp_tier,
        copy_number(copy),
        since,
    )


@register.simple_tag
def copy_in_brief(copy: Copy) -> SafeString:
    """Render a copy as a line of a list. A page has some sixty, which a template would be slow to draw."""
    card, art, tier = copy.card, "", ""
    if card.published:
        art = card_art(card)
        tier = format_html('<span class="tier-{}">{}</span>', card.tier, Tier(card.tier).label)
    html = "{} <span><b>{}</b> <small>{} <span>{}</span></small></span>"
    return format_html(html, art, card, tier, copy_number(copy))


@register.simple_tag
def copy_number(copy: Copy) -> str:
    """Render a copy's number, such as "No. 12"."""
    return _("No. %(serial)s") % {"serial": f"{copy.serial:,}"}


@register.simple_tag
def packs_waiting(user: User) -> int:
    return len(waiting_packs(user))


@register.inclusion_tag("binders/parts/collecting.html", takes_context=True)
def collecting(context: RequestContext, card_id: str) -> dict[str, Any]:
    """Render how many hold a card, the viewer's own copies of it, and the button that wants it."""
    card = Card.objects.filter(collectable()).filter(pk=card_id).first()
    if card is None:
        return {}
    user = viewer(context.request)
    return {
        "card": card,
        "holders": holders_of(card),
        "copies": list(user.copies.filter(card=card).order_by("serial")[:10]) if user else [],
        "is_wanted": bool(user and user.wants.filter(card=card).exists()),
        "user": user,
        "next": f"{context.request.get_full_path()}#collecting-{card.pk}",
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("binders/parts/holders.html")
def holders(profile: Profile) -> dict[str, Any]:
    """Render, for a person or their gym, how many hold each of their cards."""
    return {"collected": collected(profile)}
