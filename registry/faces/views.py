from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from registry.faces.art.svg import sprite
from registry.models import Profile

_YEAR = 365 * 24 * 60 * 60
# Short, and never in a shared cache, because consent can be withdrawn.
_WHILE_PUBLISHED = cache_control(private=True, max_age=10 * 60)


@require_safe
@gzip_page
@cache_control(public=True, max_age=_YEAR, immutable=True)
def art(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sprite(), content_type="image/svg+xml")


@require_safe
@_WHILE_PUBLISHED
def photo(request: HttpRequest, card_id: str) -> FileResponse:
    profile = get_object_or_404(Profile.objects.exclude(photo=""), cards=card_id, cards__published=True)
    try:
        return FileResponse(profile.photo.open("rb"), content_type="image/jpeg", filename=f"{card_id}.jpg")
    except FileNotFoundError as error:
        raise Http404 from error
