"""Does what can be done of the front's work under a WSGI server: limits sizes, and reads chunked bodies."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from common.errors import Refused
from common.front.limits import MEGABYTE, BodyLimit
from common.web.middleware import REFUSED_BODY


class LengthRequired(Refused):
    """The body is chunked, and the server does not say where it ends."""

    status = 411
    code = "length_required"


def with_body_limits(site: WSGIApplication) -> WSGIApplication:
    """Return the site, refusing any body that is too large or that Django would take for an empty one."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            _check_body(environ)
        except Refused as refusal:
            environ.update({REFUSED_BODY: refusal, "CONTENT_LENGTH": "0"})
        return site(environ, start_response)

    return application


def _check_body(environ: WSGIEnvironment) -> None:
    limit = BodyLimit(environ["REQUEST_METHOD"], environ.get("PATH_INFO", "/"))
    length, chunked = str(environ.get("CONTENT_LENGTH", "")), "HTTP_TRANSFER_ENCODING" in environ
    if length.isdecimal() and not chunked:
        limit.check(int(length))
    elif environ.get("wsgi.input_terminated"):
        # Over HTTP/2 a body may come with neither header.
        body = BytesIO()
        while part := environ["wsgi.input"].read(MEGABYTE):
            limit.check(body.tell() + len(part))
            body.write(part)
        environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())})
        body.seek(0)
    elif chunked:
        raise LengthRequired("This server cannot read a chunked body. Send it with a Content-Length.")
