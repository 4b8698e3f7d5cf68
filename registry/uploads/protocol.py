"""Holds what the site and the decoder's process share: the jobs, the limits and the reasons for refusing."""

from enum import IntEnum, StrEnum

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000
MIN_SIDE = 32
MOST_PAGES = 20
PHOTO_SIZE = (980, 1120)


class Job(StrEnum):
    PHOTO = "photo"
    SCAN = "scan"


class Problem(IntEnum):
    """Why a picture cannot be used. Each is an exit status of the decoder."""

    CRASHED = 1
    NOT_A_PICTURE = 10
    DAMAGED = 11
    TOO_MANY_PIXELS = 12
    TOO_SMALL = 13
    TOO_MANY_PAGES = 14
    TOO_SLOW = 15


class UnusablePicture(Exception):
    """A picture cannot be used. `size` is the text "WIDTH × HEIGHT" if it is too small."""

    def __init__(self, problem: Problem, size: str = "") -> None:
        super().__init__(problem, size)
        self.problem, self.size = problem, size
