"""Gives each event the rules version that its bouts use."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_first_version(apps: Apps, editor: object) -> None:
    """Mark the events that have begun, including any that was cancelled after its draw."""
    begun = models.Q(status__in=["running", "finished"]) | models.Q(matches__isnull=False)
    apps.get_model("tournaments", "Tournament").objects.filter(begun).update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_clubs_cut_rule_and_lineup_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="rules_version",
            field=models.PositiveSmallIntegerField(help_text="Of its game. The start fixes it.", null=True),
        ),
        migrations.RunPython(mark_first_version, migrations.RunPython.noop),
    ]
