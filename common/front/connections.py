"""How many connections a web process can hold, given the system's limit on its open files."""

import resource

MOST_CONNECTIONS = 8000
# For the database, Redis, the pipes to other processes, and whatever the views open.
_SPARE_FILES = 200
# A connection is one open file, and its body or its reply may be another.
FILES_WANTED = 2 * MOST_CONNECTIONS + _SPARE_FILES


def raise_open_file_limit() -> None:
    """Raise the soft limit, for this process and those that it starts, as far as is wanted and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if _up_to_wanted(soft) < FILES_WANTED:
        resource.setrlimit(resource.RLIMIT_NOFILE, (_up_to_wanted(hard), hard))


def most_connections() -> int:
    """Return how many connections may be open with no request failing for want of a file."""
    soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(_up_to_wanted(soft) - _SPARE_FILES, 32) // 2


def most_streams() -> int:
    """Return how many of the connections may be streams. The rest are kept for requests."""
    return most_connections() * 3 // 4


def _up_to_wanted(limit: int) -> int:
    return FILES_WANTED if limit == resource.RLIM_INFINITY else min(limit, FILES_WANTED)
