"""The real settings, with one more page."""

from ringside.settings import *  # noqa: F403

ROOT_URLCONF = "tests.support.wedging.urls"
