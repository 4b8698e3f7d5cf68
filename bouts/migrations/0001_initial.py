import functools
import secrets

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import bouts.models.table


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
    ]

    operations = [
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=1, help_text="Rises whenever a page would look different."
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("live", "Live"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "terms",
                    models.JSONField(
                        default=dict, help_text="What the host chose for this game, such as the venue."
                    ),
                ),
                ("clock_seconds", models.PositiveIntegerField(default=60)),
                ("rated", models.BooleanField(default=False)),
                (
                    "belt",
                    models.CharField(
                        blank=True, help_text="The division whose belt may be at stake.", max_length=20
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(
                        default=False, help_text="Anyone may take an open seat, without the invite."
                    ),
                ),
                (
                    "invite",
                    models.CharField(default=functools.partial(secrets.token_urlsafe, *(12,)), max_length=32),
                ),
                (
                    "event_path",
                    models.CharField(
                        blank=True, help_text="The page of the event that it is in.", max_length=200
                    ),
                ),
                (
                    "sealed",
                    models.BooleanField(
                        default=False, help_text="Its event still keeps the line-ups secret."
                    ),
                ),
                ("seed", models.CharField(default=bouts.models.table.new_seed, max_length=64)),
                ("setup", models.JSONField(null=True)),
                ("view", models.JSONField(help_text="What a spectator sees.", null=True)),
                ("event_count", models.PositiveIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When the worker next owes this bout something.", null=True
                    ),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(
                        default=0, help_text="Times in a row that its task has failed."
                    ),
                ),
                ("ending", models.CharField(blank=True, max_length=30)),
                ("ranking", models.JSONField(null=True)),
                (
                    "digest",
                    models.CharField(blank=True, help_text="What its export must come to.", max_length=64),
                ),
                (
                    "cancellation",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrawn", "The host closed the table."),
                            ("declined", "The challenge was declined."),
                            ("lapsed", "Nobody took the seat in time."),
                            ("abandoned", "Everybody ran out of time together, so there is no result."),
                            ("voided", "A ruling in its event made this bout void."),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematches",
                        to="bouts.bout",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="bouts_due"
                    ),
                    models.Index(fields=["status", "-id"], name="bouts_bout_status_632600_idx"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "finished"), models.Q(("ending", ""), _negated=True)),
                            models.Q(models.Q(("status", "finished"), _negated=True), ("ending", "")),
                            _connector="OR",
                        ),
                        name="only_a_finished_bout_has_an_ending",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status__in", ["finished", "cancelled"]),
                            ("due_at__isnull", False),
                            _connector="OR",
                        ),
                        name="an_open_bout_is_always_due",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("choice", "choice"),
                            ("timeout", "timeout"),
                            ("concede", "concede"),
                            ("forfeit", "forfeit"),
                        ],
                        max_length=10,
                    ),
                ),
                ("prompt", models.CharField(blank=True, max_length=40)),
                ("action", models.JSONField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="actions", to="bouts.bout"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "number"), name="actions_in_one_order"),
                    models.UniqueConstraint(
                        condition=models.Q(("prompt", ""), _negated=True),
                        fields=("bout", "seat", "prompt"),
                        name="one_answer_a_prompt",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="BoutEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=30)),
                ("data", models.JSONField()),
                (
                    "audience",
                    models.JSONField(
                        help_text="The only seats that may see it, if it is private.", null=True
                    ),
                ),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="events", to="bouts.bout"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "number"), name="events_in_one_order")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_pulse")],
            },
        ),
        migrations.CreateModel(
            name="RatedPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("day", models.DateField()),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rated_pairs",
                        to="bouts.bout",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("first", "second", "game", "day"), name="one_rated_result_a_day"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("first__lt", models.F("second"))), name="a_pair_has_one_order"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("rating", models.FloatField(default=1500)),
                ("deviation", models.FloatField(default=350)),
                ("volatility", models.FloatField(default=0.06)),
                ("bouts", models.PositiveIntegerField(default=0)),
                (
                    "opponents",
                    models.PositiveIntegerField(default=0, help_text="Different people met in rated bouts."),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["game", "-rating"], name="bouts_ratin_game_30ff83_idx")],
                "constraints": [models.UniqueConstraint(fields=("user", "game"), name="one_rating_a_game")],
            },
        ),
        migrations.CreateModel(
            name="Reign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("division", models.CharField(max_length=20)),
                ("began_at", models.DateTimeField()),
                ("defences", models.PositiveIntegerField(default=0)),
                ("defended_at", models.DateTimeField(help_text="Challenges before this need no answer.")),
                ("ended_at", models.DateTimeField(null=True)),
                ("vacated", models.BooleanField(default=False)),
                (
                    "holder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "won_in",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reign_begun",
                        to="bouts.bout",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)),
                        fields=("game", "division"),
                        name="one_champion",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Scorecard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("judge", models.CharField(max_length=20)),
                ("round", models.PositiveSmallIntegerField()),
                ("red", models.PositiveSmallIntegerField()),
                ("blue", models.PositiveSmallIntegerField()),
                ("reason", models.TextField()),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="scorecards",
                        to="bouts.bout",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "judge", "round"), name="one_score_a_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("lineup", models.JSONField(help_text="What it brings, such as a deck's cards.", null=True)),
                ("lineup_public", models.BooleanField(default=False)),
                ("view", models.JSONField(null=True)),
                ("prompt", models.JSONField(null=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("missed_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("missed", models.PositiveSmallIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("rating", models.FloatField(help_text="After this bout, if it was rated.", null=True)),
                ("rating_change", models.FloatField(null=True)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="bouts.bout"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("deadline__isnull", False)),
                        fields=["deadline"],
                        name="seats_on_the_clock",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "number"), name="one_of_each_seat"),
                    models.UniqueConstraint(fields=("bout", "user"), name="one_seat_a_user"),
                    models.CheckConstraint(
                        condition=models.Q(("user", None), ("bot", ""), _connector="OR"),
                        name="a_user_or_a_bot",
                    ),
                ],
            },
        ),
    ]
