"""Every row of a site, read through today's models and not through the backup's code."""

import json

from django.apps import apps
from django.db.models import QuerySet


def every_table():
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return {model._meta.label: list(QuerySet(model).order_by("pk").values()) for model in models}


def show():
    """For a site in another process. Rows are sorted here, since databases order text differently."""
    tables = every_table().items()
    lines = {
        name: sorted(json.dumps(row, sort_keys=True, default=str) for row in rows) for name, rows in tables
    }
    print(json.dumps(lines))
