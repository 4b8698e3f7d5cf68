"""The real settings, with a throwaway home and a cheap password hash."""

import atexit
import gc
import os
import shutil
import tempfile

# The `ringside` command does the same. By default, collecting garbage takes much of a run.
gc.set_threshold(100_000)
os.environ["RINGSIDE_HOME"] = tempfile.mkdtemp(prefix="ringside-test-")
atexit.register(shutil.rmtree, os.environ["RINGSIDE_HOME"], ignore_errors=True)
# Tests clear the cache and take every message, so they must never meet a real site's Redis.
os.environ["CELERY_BROKER_URL"] = os.environ["CACHE_URL"] = ""
# Playwright keeps an event loop in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from ringside.settings import *  # noqa: E402, F403
from ringside.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test's client would otherwise scan every static file.
WHITENOISE_AUTOREFRESH = True

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the worker's and the server's threads lock it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
    # No test cuts the power, so a commit need not wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
