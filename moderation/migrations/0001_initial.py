"""Adds reports, and the measures that moderators take."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
    ]

    operations = [
        migrations.CreateModel(
            name="Measure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("profile", "Profile"),
                            ("deck", "Deck"),
                            ("event", "Event"),
                            ("league", "League"),
                            ("organisation", "Gym or promoter"),
                            ("show", "Show"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subject_id", models.PositiveBigIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("rename", "Renamed"),
                            ("hide", "Hidden"),
                            ("hide_photo", "Photo hidden"),
                            ("suspend", "Suspended"),
                        ],
                        max_length=20,
                    ),
                ),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                ("reason", models.TextField()),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "concerns",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "abstract": False,
                "indexes": [models.Index(fields=["kind", "subject_id"], name="measure_subject")],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("profile", "Profile"),
                            ("deck", "Deck"),
                            ("event", "Event"),
                            ("league", "League"),
                            ("organisation", "Gym or promoter"),
                            ("show", "Show"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subject_id", models.PositiveBigIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField()),
                ("removal", models.BooleanField(default=False)),
                ("contact", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("acted_on", "Acted on"), ("dismissed", "Dismissed")],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "concerns",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
                "indexes": [models.Index(fields=["kind", "subject_id"], name="report_subject")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status", "open"), ("closed_at__isnull", False), _connector="XOR"
                        ),
                        name="closed_report_has_a_time",
                    )
                ],
            },
        ),
    ]
