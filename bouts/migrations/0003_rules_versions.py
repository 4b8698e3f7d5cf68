"""Gives each bout its rules version, and each scorecard the grounds for its reason."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_first_version(apps: Apps, editor: object) -> None:
    apps.get_model("bouts", "Bout").objects.filter(setup__isnull=False).update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [
        ("bouts", "0002_stakes_remarks_and_idle_ratings"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="rules_version",
            field=models.PositiveSmallIntegerField(
                help_text="That of its setup, once it has one.", null=True
            ),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="grounds",
            field=models.JSONField(
                help_text="The reason as codes and figures. Release 1 stored none.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="bout",
            name="cancellation",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawn", "The host closed the table."),
                    ("declined", "The challenge was declined."),
                    ("lapsed", "Nobody took the seat in time."),
                    ("abandoned", "Everybody ran out of time together, so there is no result."),
                    ("voided", "A ruling in its event made this bout void."),
                    ("called_off", "It was called off because a player made no move, so there is no result."),
                    ("stuck", "It was stuck, so an administrator made it void. It has no result."),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_first_version, migrations.RunPython.noop),
    ]
