"""Has each uploaded picture decoded in a capped process, and says why one is refused.

Image libraries are written in C and read whatever a stranger sends. In a process of its own, one that
crashes or hangs takes only its own upload with it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.translation import gettext

from common.capped import Budget, Cause, Stopped, run_capped
from common.errors import Refused
from registry.uploads.protocol import MAX_BYTES, MAX_PIXELS, MOST_PAGES, Job, Problem, UnusablePicture

DECODER = "registry.uploads.decoder.jobs.convert"
BUDGET = Budget(megabytes=1280, seconds=30, result_megabytes=200)

_Decoded = bytes | Refused
_decoded_ahead: ContextVar[dict[tuple[Job, bytes], _Decoded]] = ContextVar("decoded_ahead")


def decode(job: Job, data: bytes) -> bytes:
    """Return the file that the decoder makes of an upload, or refuse the upload and say why."""
    outcome = _decoded_ahead.get({}).get((job, data)) or _run(job, data)
    if isinstance(outcome, Refused):
        raise outcome
    return outcome


@contextmanager
def decoded_ahead(uploads: Iterable[tuple[Job, bytes]]) -> Iterator[None]:
    """Decode these now, so that `decode` need not wait for them inside the block."""
    token = _decoded_ahead.set({upload: _run(*upload) for upload in uploads})
    try:
        yield
    finally:
        _decoded_ahead.reset(token)


def _run(job: Job, data: bytes) -> _Decoded:
    try:
        return run_capped(BUDGET, DECODER, job, data)
    except UnusablePicture as error:
        return _refusal(job, error, is_empty=not data)
    except Stopped as stopped:
        return Refused(_why_stopped(stopped.cause), code=_unreadable(job))
    except Refused as busy:
        return busy


def _unreadable(job: Job) -> str:
    return "photo_unreadable" if job is Job.PHOTO else "file_unreadable"


def _why_stopped(cause: Cause) -> str:
    match cause:
        case Cause.TIME:
            return gettext("That picture took too long to read. Send a smaller copy, or save it as a JPEG.")
        case Cause.MEMORY | Cause.RESULT:
            return gettext(
                "That picture takes too much memory to read. Send a smaller copy, or save it as a JPEG."
            )
        case Cause.CRASH:
            return gettext(
                "Reading that picture failed. It may be damaged. Save it as a JPEG, or send another."
            )


def _refusal(job: Job, error: UnusablePicture, *, is_empty: bool) -> Refused:
    code = _unreadable(job)
    match error.problem:
        case Problem.TOO_MANY_PIXELS:
            code = "photo_too_large"
            detail = gettext("That photo has more than %(most)s megapixels. Send a smaller copy.") % {
                "most": MAX_PIXELS // 1000000
            }
        case Problem.TOO_SMALL:
            code = "photo_too_small"
            detail = gettext("That photo is only %(size)s pixels. Send a larger copy.") % {"size": error.size}
        case Problem.TOO_MANY_PAGES:
            code = "file_too_large"
            detail = gettext(
                "That file has more than %(most)d pages or frames. Send it in parts, or as a PDF."
            ) % {"most": MOST_PAGES}
        case _ if job is Job.SCAN:
            detail = gettext(
                "That file cannot be read. Send a PDF, or a JPEG, PNG, WebP, HEIC, AVIF or TIFF photo."
            )
        case Problem.DAMAGED:
            detail = gettext("That photo is damaged or cut short. Save it again, or send another.")
        case Problem.NOT_A_PICTURE if is_empty:
            detail = gettext("That file is empty. Send a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP.")
        case Problem.NOT_A_PICTURE:
            detail = gettext(
                "That file is not a photo. Send a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP."
            )
    return Refused(detail, code=code)


def prepare_photo(data: bytes) -> bytes:
    """Return an upright, cropped, sRGB JPEG with no metadata."""
    if len(data) > MAX_BYTES:
        raise Refused(
            gettext("That photo is larger than %(most)s MB. Send a smaller copy.")
            % {"most": MAX_BYTES // 2**20},
            code="photo_too_large",
        )
    return decode(Job.PHOTO, data)
