"""Adds clubs, rules versions, leagues, and the table of Swiss entrants' scores.

An event that is under way fills that table at its next change.
"""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.league


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="club",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="entry",
            name="lineup_choices",
            field=models.JSONField(default=dict, help_text="What was chosen on the game's entry form."),
        ),
        migrations.AddField(
            model_name="entry",
            name="lineup_name",
            field=models.TextField(blank=True, help_text="What it was called when it was entered."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="clubs_apart",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cut_rule",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Group-mates are apart in the first round"),
                    (2, "Group-mates meet as late as the bracket allows"),
                ],
                default=1,
                help_text="Once the cut is made, the rule that seeded it.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rules_version",
            field=models.PositiveSmallIntegerField(help_text="Of its game. The start fixes it.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hidden",
            field=models.BooleanField(db_default=False, default=False, help_text="By a moderator."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_league_final",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="seeding",
            field=models.CharField(
                choices=[
                    ("rating", "By rating"),
                    ("random", "At random"),
                    ("hand", "By hand"),
                    ("league", "By the league’s table"),
                ],
                default="rating",
                max_length=10,
            ),
        ),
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
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "scoring",
                    models.CharField(
                        choices=[("place", "By place"), ("match", "By match")], default="place", max_length=10
                    ),
                ),
                (
                    "place_points",
                    models.JSONField(
                        default=tournaments.models.league.usual_place_points,
                        help_text="From first place down.",
                    ),
                ),
                ("win_points", models.PositiveSmallIntegerField(default=3)),
                ("draw_points", models.PositiveSmallIntegerField(default=1)),
                ("attendance_points", models.PositiveSmallIntegerField(default=0)),
                ("best_nights", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("hidden", models.BooleanField(default=False, help_text="By a moderator.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "organisers",
                    models.ManyToManyField(
                        help_text="The owner is one.", related_name="leagues_run", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="LeagueMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="A guest's, which each of their entries repeats.",
                        max_length=32,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tournaments.league",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        help_text="Who gets their results.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged",
                        to="tournaments.leaguemember",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="league_places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "user"), name="one_member_a_user"),
                    models.CheckConstraint(
                        condition=models.Q(("merged_into", models.F("id")), _negated=True),
                        name="not_merged_into_itself",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="tournament",
            name="league",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="tournaments.league",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("is_league_final", True), models.Q(("status", "cancelled"), _negated=True)
                ),
                fields=("league",),
                name="one_final_a_league",
            ),
        ),
    ]
