"""Holds what the site and the decoder's process share: the jobs, the limits and the reasons for refusing."""

from enum import Enum, StrEnum, auto

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000
MIN_SIDE = 32
MOST_PAGES = 20
PHOTO_SIZE = (980, 1120)


class Job(StrEnum):
    PHOTO = "photo"
    SCAN = "scan"


class Problem(Enum):
    """Why a picture cannot be used."""

    NOT_A_PICTURE = auto()
    DAMAGED = auto()
    TOO_MANY_PIXELS = auto()
    TOO_SMALL = auto()
    TOO_MANY_PAGES = auto()


class UnusablePicture(Exception):
    """A picture cannot be used. `size` is the text "WIDTH × HEIGHT" if it is too small."""

    def __init__(self, problem: Problem, size: str = "") -> None:
        super().__init__(problem, size)
        self.problem, self.size = problem, size
