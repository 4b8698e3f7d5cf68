"""Reads every row of a site through today's models, so that backups are not checked by their own code."""

import json

from django.apps import apps
from django.db.models import QuerySet


def every_table():
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return {model._meta.label: list(QuerySet(model).order_by("pk").values()) for model in models}


def show():
    """Print every row for a test in another process, sorted here since databases order text differently."""
    tables = every_table().items()
    lines = {
        name: sorted(json.dumps(row, sort_keys=True, default=str) for row in rows) for name, rows in tables
    }
    print(json.dumps(lines))
