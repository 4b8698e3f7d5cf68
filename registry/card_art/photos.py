"""Turns whatever a phone or camera saved into the JPEG that a card shows."""

from common.errors import Refused
from registry.uploads.decoding import decode
from registry.uploads.protocol import MAX_BYTES, Job


def prepare_photo(data: bytes) -> bytes:
    """Return an upright, cropped, sRGB JPEG with no metadata."""
    if len(data) > MAX_BYTES:
        raise Refused(
            f"That photo is larger than {MAX_BYTES // 2**20} MB. Send a smaller copy.", code="photo_too_large"
        )
    return decode(Job.PHOTO, data)
