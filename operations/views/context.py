from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from operations.models import Installation


def site(request: HttpRequest) -> dict[str, object]:
    return {"is_demo": SimpleLazyObject(Installation.is_demo), "sends_mail": settings.SENDS_MAIL}
