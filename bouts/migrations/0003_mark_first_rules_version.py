"""Marks each stored bout that has begun as one of the first rules version."""

from django.apps.registry import Apps
from django.db import migrations


def mark_first_version(apps: Apps, editor: object) -> None:
    apps.get_model("bouts", "Bout").objects.filter(setup__isnull=False).update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [("bouts", "0002_rules_versions_queue_and_reviews")]

    operations = [migrations.RunPython(mark_first_version, migrations.RunPython.noop)]
