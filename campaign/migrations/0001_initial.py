"""Adds campaigns with their fights, and daily bouts with their tries."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import bouts.models.table


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
        ("bouts", "0001_initial"),
        ("decks", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(unique=True)),
                ("ends_at", models.DateTimeField()),
                ("seed", models.CharField(default=bouts.models.table.new_seed, max_length=64)),
                ("terms", models.JSONField()),
                ("bot", models.CharField(max_length=20)),
                (
                    "lineups",
                    models.JSONField(
                        help_text="The player's and the bot's, frozen so that no upgrade alters them."
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fighter_id", models.CharField(max_length=60)),
                (
                    "discipline",
                    models.CharField(
                        choices=[
                            ("boxing", "Boxing"),
                            ("kickboxing", "Kickboxing"),
                            ("muay_thai", "Muay Thai"),
                            ("kyokushin", "Kyokushin"),
                            ("lethwei", "Lethwei"),
                            ("taekwondo", "Taekwondo"),
                            ("mma", "MMA"),
                            ("wrestling", "Wrestling"),
                            ("judo", "Judo"),
                            ("bjj", "BJJ"),
                        ],
                        help_text="The fighter's at the start. It sets the rules.",
                        max_length=20,
                    ),
                ),
                (
                    "opponents",
                    models.JSONField(
                        help_text="For each fight, a person's card's id, or null for the house's."
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(help_text="When its player began another.", null=True)),
                (
                    "deck",
                    models.ForeignKey(
                        help_text="The last used, if not the ready-made one.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("left_at", None)), fields=("user",), name="one_campaign_at_a_time"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Try",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "No result"),
                            (1, "Gave up"),
                            (2, "Lost"),
                            (3, "Drew"),
                            (4, "Won on points"),
                            (5, "Won inside the distance"),
                        ],
                        help_text="Null until it ends.",
                        null=True,
                    ),
                ),
                (
                    "margin",
                    models.SmallIntegerField(
                        default=0, help_text="The player's Condition at the end, less the bot's."
                    ),
                ),
                (
                    "bout",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="daily_try", to="bouts.bout"
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tries", to="campaign.day"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_tries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["day", "-outcome", "-margin"], name="daily_table"),
                    models.Index(
                        condition=models.Q(("outcome", None)), fields=["bout"], name="daily_tries_unscored"
                    ),
                ],
                "constraints": [models.UniqueConstraint(fields=("user", "day"), name="one_try_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Fight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rung", models.PositiveSmallIntegerField()),
                (
                    "bout",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaign_fight",
                        to="bouts.bout",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fights",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
    ]
