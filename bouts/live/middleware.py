import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from bouts.versions import Versions

_POLL = re.compile(r"/bouts/([0-9]{1,18})/poll/")


def quiet_polls(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Answers a table's poll that has nothing to learn.

    Most requests to a busy site are these, and the rest of the middleware would double their cost.
    """
    versions = Versions()

    def answer(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info) if request.method == "GET" else None
        if poll and versions.was_just_now(int(poll[1]), request.GET.get("version", "")):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return answer
