import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.league


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_hidden_by_a_moderator"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            ],
            options={
                "ordering": ["id"],
            },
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
        migrations.AddField(
            model_name="leaguemember",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tournaments.league"
            ),
        ),
        migrations.AddField(
            model_name="leaguemember",
            name="merged_into",
            field=models.ForeignKey(
                help_text="Who gets their results.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="merged",
                to="tournaments.leaguemember",
            ),
        ),
        migrations.AddField(
            model_name="leaguemember",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="league_places",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="leaguemember",
            constraint=models.UniqueConstraint(fields=("league", "user"), name="one_member_a_user"),
        ),
        migrations.AddConstraint(
            model_name="leaguemember",
            constraint=models.CheckConstraint(
                condition=models.Q(("merged_into", models.F("id")), _negated=True),
                name="not_merged_into_itself",
            ),
        ),
    ]
