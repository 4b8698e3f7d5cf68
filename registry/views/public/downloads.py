"""Serves the pictograms, and a card's photo, images and print sheet."""

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from common.errors import NotFound, Refused
from common.web import rate_limits
from common.web.downloads import download
from games.text import fold
from registry.card_art.image_cache import card_png, image_inputs_of, preview_jpeg
from registry.card_art.looks import likeness_named
from registry.card_art.pictograms.svg import likeness_svg, sprite
from registry.card_art.printing import cards_pdf
from registry.card_art.rendering import BackImage
from registry.models import Card
from registry.public.backs import back_of
from registry.public.lookup import public_card
from registry.views.public.merge_redirects import follows_merged_card

MOST_COPIES = 90
_YEAR = 365 * 24 * 60 * 60
# A picture is cached briefly, and never in a shared cache, because consent can be withdrawn.
_WHILE_PUBLISHED = cache_control(private=True, max_age=10 * 60)


@require_safe
@gzip_page
@cache_control(public=True, max_age=_YEAR, immutable=True)
def art(request: HttpRequest) -> HttpResponse:
    """Serve the SVG file that holds every pictogram."""
    return HttpResponse(sprite(), content_type="image/svg+xml")


@require_safe
@gzip_page
@cache_control(public=True, max_age=_YEAR, immutable=True)
def likeness(request: HttpRequest, name: str) -> HttpResponse:
    """Serve the drawing of a fighter with one look. Its name says nothing of whose card it is on."""
    try:
        named = likeness_named(name)
    except ValueError:
        raise NotFound(_("There is no such drawing.")) from None
    return HttpResponse(likeness_svg(named), content_type="image/svg+xml")


@require_safe
@follows_merged_card
@_WHILE_PUBLISHED
def photo(request: HttpRequest, pk: str) -> FileResponse:
    profile = public_card(pk).profile
    if not (profile and profile.public_photo and profile.photo.storage.exists(profile.public_photo)):
        raise NotFound(_("This card has no photo."))
    return FileResponse(profile.photo.open("rb"), content_type="image/jpeg", filename=f"{pk}.jpg")


@require_safe
@follows_merged_card
@conditional_page
@_WHILE_PUBLISHED
def image(request: HttpRequest, pk: str) -> HttpResponse:
    rate_limits.spend(request, "images")
    card = public_card(pk)
    return _file(card, card_png(card), "png")


@require_safe
@follows_merged_card
@conditional_page
@cache_control(private=True, no_cache=True)
def back(request: HttpRequest, pk: str) -> HttpResponse:
    rate_limits.spend(request, "images")
    card = public_card(pk)
    return _file(card, BackImage(image_inputs_of(card), back_of(card)).png(), "back.png")


@require_safe
@follows_merged_card
@conditional_page
@_WHILE_PUBLISHED
def preview(request: HttpRequest, pk: str) -> HttpResponse:
    rate_limits.spend(request, "images")
    card = public_card(pk)
    return _file(card, preview_jpeg(card), "jpg")


@require_safe
@follows_merged_card
@cache_control(private=True, no_cache=True)
def print_sheet(request: HttpRequest, pk: str) -> HttpResponse:
    copies = request.GET.get("copies", "1").strip()
    if copies not in map(str, range(1, MOST_COPIES + 1)):
        raise Refused(
            _("The number of copies must be from 1 to %(most)s.") % {"most": MOST_COPIES}, code="invalid"
        )
    backs = request.GET.get("backs", "false").strip().lower()
    if backs not in ("true", "false"):
        raise Refused(_("“backs” must be true or false."), code="invalid")
    rate_limits.spend(request, "prints")
    return _file(public_card(pk), cards_pdf([pk] * int(copies), backs=backs == "true"), "pdf")


def _file(card: Card, data: bytes, suffix: str) -> HttpResponse:
    name, language = slugify(fold(card.name))[:60] or card.pk, get_language()
    return download(
        f"{name}.{suffix}" if language == settings.LANGUAGE_CODE else f"{name}-{language}.{suffix}", data
    )
