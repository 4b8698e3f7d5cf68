"""Adds rules versions, what makes a bout count, the queue, reviews and the figures of use.

Bouts that are already stored keep the first rating rules, and idle time is counted from now.
"""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("bouts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="past_first_round",
            field=models.BooleanField(
                default=False,
                help_text="Its first round or turn is over, and everybody still in has made a move.",
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="bout",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Guests and early concessions count, and a pair's repeats count for a belt"),
                    (2, "Only bouts that accounts really play count, and idle ratings grow less certain"),
                ],
                default=2,
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="remarks",
            field=models.JSONField(default=list, help_text="Missed clocks and overtaken choices."),
        ),
        migrations.AddField(
            model_name="bout",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("friendly", "It is a friendly."),
                    ("bots", "Bouts with bots are never rated."),
                    ("guest", "Bouts with a guest are never rated."),
                    ("repeat", "The same players get one rated result a day."),
                    ("left_early", "A player left before the first round or turn had been played."),
                    ("cancelled", "It was cancelled."),
                ],
                help_text="Why it does not count after all, once settled.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="bout",
            name="rated",
            field=models.BooleanField(
                default=False, help_text="It was arranged as rated, and may yet not count."
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="rules_version",
            field=models.PositiveSmallIntegerField(
                help_text="That of its setup, once it has one.", null=True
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
        migrations.AddField(
            model_name="bout",
            name="secret_until",
            field=models.DateTimeField(help_text="Until then, others may play with its seed.", null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="idle_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The deviation grows from then on."
            ),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="grounds",
            field=models.JSONField(
                help_text="The reason as codes and figures. Release 1 stored none.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_moved",
            field=models.BooleanField(default=False, help_text="By its own choice, and not by the clock."),
        ),
        migrations.AddField(
            model_name="seat",
            name="idle_days",
            field=models.PositiveIntegerField(default=0, help_text="By which its deviation had grown."),
        ),
        migrations.AddField(
            model_name="seat",
            name="left_early",
            field=models.BooleanField(default=False, help_text="It left too soon to be rated."),
        ),
        migrations.AddField(
            model_name="seat",
            name="needs_invite",
            field=models.BooleanField(default=False, help_text="Even at a listed table."),
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "subject",
                    models.CharField(
                        help_text="A card's id, or a list's digest.",
                        max_length=80,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "sample",
                    models.PositiveIntegerField(help_text="The decks counted, with or without the subject."),
                ),
                ("wins", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="QueueLock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_queue_lock")],
            },
        ),
        migrations.CreateModel(
            name="QueuePlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "entry",
                    models.JSONField(
                        default=dict, help_text="What they chose to bring, on the game's entry form."
                    ),
                ),
                ("rating", models.FloatField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("out", "Out"),
                            ("waiting", "Waiting"),
                            ("matched", "Matched"),
                            ("dropped", "Dropped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "by_page",
                    models.BooleanField(
                        help_text="They wait on a page, which can be asked if it is still open."
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When they last asked for news."
                    ),
                ),
                (
                    "bout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="bouts.bout",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("status", "matched"), ("bout", None), _connector="XOR"),
                        name="only_a_matched_place_has_a_bout",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BoutReview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("ready", "Ready"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "findings",
                    models.JSONField(help_text="Ids and numbers, in its game's own shape.", null=True),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="review", to="bouts.seat"
                    ),
                ),
            ],
        ),
    ]
