"""The Celery application."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ringside.settings")

# Celery puts the current folder first on the path, where another checkout would stand in for this one.
_import_path = sys.path.copy()
app = Celery("ringside")
sys.path[:] = _import_path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread; the web server's threads find this one as the default.
app.set_default()
