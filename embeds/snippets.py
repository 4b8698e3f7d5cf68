"""The pages that show an embed beside the code to copy. They are ordinary pages, which nobody may frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from common.web.links import public_url
from embeds.live import LiveEmbed
from registry.public.lookup import public_card
from registry.views.public.merge_redirects import follows_merged_card

# A browser paints a frame opaque if its colour scheme is not that of the document inside.
_IFRAME = (
    '<iframe src="{}" title="{}" width="{}" height="{}" loading="lazy" '
    'style="border: 0; max-width: 100%; color-scheme: normal"></iframe>'
)


@require_safe
def live(request: HttpRequest, pk: int, kind: type[LiveEmbed]) -> HttpResponse:
    embed = kind.asked_for(pk, request.GET)
    subject = embed.subject()
    path = reverse(f"embeds:{kind.name}", args=[pk], query={**dict(embed.options), "lang": get_language()})
    context = _snippet(path, subject.title, "100%", kind.height)
    context |= {"label": kind.label, "page": subject.page, "has_top": "top" in kind.option_names}
    return render(request, "embeds/snippet.html", context | dict(embed.options))


@require_safe
@follows_merged_card
def card(request: HttpRequest, pk: str) -> HttpResponse:
    path = reverse("embeds:card", args=[pk], query={"lang": get_language()})
    context = _snippet(path, public_card(pk).playable().name, "300", 420)
    context |= {"page": reverse("registry:card", args=[pk])}
    return render(request, "embeds/snippet.html", context)


def _snippet(path: str, title: str, width: str, height: int) -> dict[str, object]:
    return {
        "title": title,
        "address": public_url(path),
        "code": format_html(_IFRAME, public_url(path), title, width, height),
        "preview": format_html(_IFRAME, path, title, width, height),
    }
