"""The embeds and their streams. Their templates get no request, so they cannot show who is logged in."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from common.push.feeds import Position
from common.push.responses import page_stream, resumed_version
from embeds.framing import frameable
from embeds.live import LiveEmbed
from registry.card_art.card_face import face_of
from registry.card_art.image_cache import images_of
from registry.public.lookup import public_card
from registry.views.public.merge_redirects import follows_merged_card


@frameable
def live(request: HttpRequest, pk: int, kind: type[LiveEmbed]) -> HttpResponse:
    embed = kind.asked_for(pk, request.GET)
    return HttpResponse(render_to_string("embeds/live.html", embed.drawn(embed.version())))


@require_safe
def stream(request: HttpRequest, pk: int, kind: type[LiveEmbed]) -> HttpResponseBase:
    embed = kind.asked_for(pk, request.GET)
    return page_stream(request, {embed: Position(resumed_version(request))}, None, poll_seconds=2)


@frameable
@follows_merged_card
def card(request: HttpRequest, pk: str) -> HttpResponse:
    row = public_card(pk)
    face = face_of(row.playable())
    context = {
        "name": "card",
        "title": face.card.name,
        "face": face,
        "page": reverse("registry:card", args=[pk]),
        "image": reverse(
            "embeds:card_image", args=[pk], query={"v": images_of(row).version, "lang": get_language()}
        ),
    }
    return HttpResponse(render_to_string("embeds/card.html", context))
