"""Marks each stored event that has begun as one of the first rules version."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_first_version(apps: Apps, editor: object) -> None:
    # One that was cancelled after its draw has matches.
    begun = models.Q(status__in=["running", "finished"]) | models.Q(matches__isnull=False)
    apps.get_model("tournaments", "Tournament").objects.filter(begun).update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_clubs_scores_and_leagues")]

    operations = [migrations.RunPython(mark_first_version, migrations.RunPython.noop)]
