"""Runs the decoder, in a new process for each upload.

Image libraries are written in C and read whatever a stranger sends. In a process of its own, one that
crashes or hangs takes only its own upload with it.
"""

import logging
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.translation import gettext

from common.errors import Refused
from registry.uploads.protocol import MAX_BYTES, MAX_PIXELS, MOST_PAGES, Job, Problem, UnusablePicture

logger = logging.getLogger(__name__)

COMMAND = (sys.executable, "-P", "-m", "registry.uploads.decoder")
MOST_SECONDS = 30
# The decoder gets only what Python needs to start. The rest of the environment holds the site's secrets.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")

_Decoded = bytes | UnusablePicture
_decoded_ahead: ContextVar[dict[tuple[Job, bytes], _Decoded]] = ContextVar("decoded_ahead")


def decode(job: Job, data: bytes) -> bytes:
    """Return the file that the decoder makes of an upload, or refuse the upload and say why."""
    outcome = _decoded_ahead.get({}).get((job, data)) or _run(job, data)
    if isinstance(outcome, UnusablePicture):
        raise _refusal(job, outcome, is_empty=not data)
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
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    try:
        done = subprocess.run(
            # The decoder's own, later deadline ends it if this process is killed meanwhile.
            [*COMMAND, job, str(2 * MOST_SECONDS)],
            input=data,
            capture_output=True,
            timeout=MOST_SECONDS,
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        logger.warning("The picture decoder was stopped after %s seconds.", MOST_SECONDS)
        return UnusablePicture(Problem.TOO_SLOW)
    if done.returncode == 0 and done.stdout:
        return done.stdout
    problem = next((each for each in Problem if each == done.returncode), Problem.CRASHED)
    if problem is Problem.CRASHED:
        logger.error("The picture decoder ended with status %s: %r", done.returncode, done.stderr[-2000:])
    return UnusablePicture(problem, done.stdout[:40].decode(errors="replace"))


def _refusal(job: Job, error: UnusablePicture, *, is_empty: bool) -> Refused:
    code = "photo_unreadable" if job is Job.PHOTO else "file_unreadable"
    match error.problem:
        case Problem.TOO_MANY_PIXELS:
            code = "photo_too_large"
            detail = f"That photo has more than {MAX_PIXELS // 1_000_000} megapixels. Send a smaller copy."
        case Problem.TOO_SMALL:
            code = "photo_too_small"
            detail = f"That photo is only {error.size} pixels. Send a larger copy."
        case Problem.TOO_MANY_PAGES:
            code = "file_too_large"
            detail = gettext(
                "That file has more than %(most)d pages or frames. Send it in parts, or as a PDF."
            ) % {"most": MOST_PAGES}
        case Problem.TOO_SLOW:
            detail = gettext("That picture took too long to read. Send a smaller copy, or save it as a JPEG.")
        case Problem.CRASHED:
            detail = gettext(
                "Reading that picture failed. It may be damaged. Save it as a JPEG, or send another."
            )
        case _ if job is Job.SCAN:
            detail = "That file cannot be read. Send a PDF, or a JPEG, PNG, WebP, HEIC, AVIF or TIFF photo."
        case Problem.DAMAGED:
            detail = "That photo is damaged or cut short. Save it again, or send another."
        case Problem.NOT_A_PICTURE:
            cause = "That file is empty" if is_empty else "That file is not a photo"
            detail = f"{cause}. Send a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP."
    return Refused(detail, code=code)


def prepare_photo(data: bytes) -> bytes:
    """Return an upright, cropped, sRGB JPEG with no metadata."""
    if len(data) > MAX_BYTES:
        raise Refused(
            f"That photo is larger than {MAX_BYTES // 2**20} MB. Send a smaller copy.", code="photo_too_large"
        )
    return decode(Job.PHOTO, data)
