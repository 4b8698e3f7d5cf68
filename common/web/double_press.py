"""Makes every form safe to press twice: the second press gets the reply to the first, and does nothing."""

import hashlib
import json
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.errors import Conflict
from common.front.limits import View
from common.front.postponing import can_postpone, postpone
from common.web.error_pages import show_without_session

REMEMBER_SECONDS = 120
WAIT_SECONDS = 20
# site.js makes the first anew each time a page is shown. Without scripts the second serves, since Django
# masks the token differently each time it draws a page.
_PAGE_ID_FIELDS = ("page_id", "csrfmiddlewaretoken")
_UNDER_WAY = "under way"
# Under `ringside.wsgi` a press can wait only on its thread, and many presses must not take every thread.
_waiting_thread = threading.Lock()


def repeats_safely(view: View) -> View:
    """Mark a busy view that itself answers a second press as it did the first, so that no reply is kept."""
    vars(view)["repeats_safely"] = True
    return view


class DoublePressMiddleware:
    """Answers a form that one page sends again, unchanged, with the reply that it got the first time.

    It stands outside the session, CSRF and message middleware. So the reply that it keeps has their cookies,
    and a press that logged someone in, which changes the CSRF token, can still be repeated.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if (
            request.method != "POST"
            or request.path.startswith("/api/")
            or _repeats_safely(request)
            or not (form := _form_digest(request))
        ):
            return self.get_response(request)
        key = _cache_key(form, request.COOKIES)
        give_up_at = time.monotonic() + WAIT_SECONDS
        while not cache.add(key, _UNDER_WAY, REMEMBER_SECONDS):
            if isinstance(first_reply := cache.get(key), HttpResponse):
                return first_reply
            if can_postpone(request):
                return postpone(request, partial(_is_over, key), WAIT_SECONDS) or _still_under_way(request)
            if not _wait_on_this_thread(key, give_up_at):
                return _still_under_way(request)

        reply = self.get_response(request)
        if reply.status_code >= 400 or not isinstance(reply, HttpResponse):
            # Nothing was done, or the reply is a download, so the next press is taken afresh.
            cache.delete(key)
            return reply
        # The second press may leave the browser before or after the first one's cookies arrive.
        cookies_after = request.COOKIES | {name: cookie.value for name, cookie in reply.cookies.items()}
        cache.set_many(dict.fromkeys({key, _cache_key(form, cookies_after)}, reply), REMEMBER_SECONDS)
        return reply


def _repeats_safely(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "repeats_safely")
    except Resolver404:
        return False


def _is_over(key: str) -> bool:
    return bool(cache.get(key) != _UNDER_WAY)


def _wait_on_this_thread(key: str, give_up_at: float) -> bool:
    """Wait for the first press, unless another thread is waiting already. Return whether it is over."""
    if not _waiting_thread.acquire(blocking=False):
        return False
    try:
        while time.monotonic() < give_up_at:
            time.sleep(0.05)
            if _is_over(key):
                return True
        return False
    finally:
        _waiting_thread.release()


def _still_under_way(request: HttpRequest) -> HttpResponse:
    detail = _("This was sent twice, and the first is still being dealt with. Look again in a minute.")
    return show_without_session(request, Conflict(detail, code="under_way"))


def _form_digest(request: HttpRequest) -> str | None:
    """Return a digest of the page, the address and all that was filled in, or None if no page is named."""
    page_id = next(filter(None, map(request.POST.get, _PAGE_ID_FIELDS)), None)
    if page_id is None:
        return None
    fields = [(name, values) for name, values in request.POST.lists() if name not in _PAGE_ID_FIELDS]
    digest = hashlib.sha256(json.dumps([page_id, request.get_full_path(), fields]).encode())
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def _cache_key(form: str, cookies: Mapping[str, str]) -> str:
    """Return the key under which one browser's press is remembered, so that no other gets its cookies."""
    browser = [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]
    return "pressed:" + salted_hmac(__name__, json.dumps([form, browser]), algorithm="sha256").hexdigest()
