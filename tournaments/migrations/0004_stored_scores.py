"""Adds the table of Swiss entrants' scores. An event under way fills it at its next change."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_rules_version"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredScores",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("scores", models.JSONField(help_text="A list for each `formats.standings.MatchScore`.")),
            ],
            options={
                "verbose_name_plural": "stored scores",
            },
        ),
    ]
