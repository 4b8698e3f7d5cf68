"""Adds binders, packs, numbered copies and their ledger, follows, trades and printed runs."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
        ("registry", "0002_gyms_shows_and_guardians"),
    ]

    operations = [
        migrations.CreateModel(
            name="Binder",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="binder",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("public", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="OptOut",
            fields=[
                (
                    "profile",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="opt_out",
                        serialize=False,
                        to="registry.profile",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "card",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="series",
                        serialize=False,
                        to="registry.card",
                    ),
                ),
                ("last_serial", models.PositiveIntegerField()),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.CreateModel(
            name="Pack",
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
                            ("starting", "Starting pack"),
                            ("daily", "Daily pack"),
                            ("earned", "Earned pack"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cause", models.CharField(max_length=60)),
                ("day", models.DateField(default=django.utils.timezone.localdate)),
                ("opened_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="packs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "opened_at"], name="pack_by_opening"),
                    models.Index(fields=["user", "day"], name="pack_by_day"),
                ],
                "constraints": [models.UniqueConstraint(fields=("user", "cause"), name="one_pack_a_cause")],
            },
        ),
        migrations.CreateModel(
            name="Want",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "card",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wants",
                        to="registry.card",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["card", "user"], name="want_by_card")],
                "constraints": [models.UniqueConstraint(fields=("user", "card"), name="want_once")],
            },
        ),
        migrations.CreateModel(
            name="Follow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "gym",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="registry.organisation",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="registry.profile",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="follows",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("profile", None), ("gym", None), _connector="XOR"),
                        name="follows_a_person_or_a_gym",
                    ),
                    models.UniqueConstraint(fields=("user", "profile"), name="follows_a_person_once"),
                    models.UniqueConstraint(fields=("user", "gym"), name="follows_a_gym_once"),
                ],
            },
        ),
        migrations.CreateModel(
            name="PrintRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("cancelled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="print_runs",
                        to="registry.card",
                    ),
                ),
                (
                    "printed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="print_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trade",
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
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                            ("replaced", "Replaced"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "lapse",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("copy_moved", "One of its copies has changed hands."),
                            ("renumbered", "One of its copies has been renumbered."),
                            ("not_tradeable", "One of its cards can no longer be traded."),
                            ("unavailable", "The two of you can no longer trade with each other."),
                        ],
                        max_length=15,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "receiver",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trades_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "replaces",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="replacement",
                        to="binders.trade",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trades_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["sender", "status"], name="trade_by_sender"),
                    models.Index(fields=["receiver", "status"], name="trade_by_receiver"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("sender", models.F("receiver")), _negated=True),
                        name="trade_with_another",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("closed_at", None), ("status", "open")),
                            models.Q(
                                models.Q(("status", "open"), _negated=True),
                                models.Q(("closed_at", None), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="closed_trade_has_a_time",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "lapsed"), models.Q(("lapse", ""), _negated=True)),
                            models.Q(models.Q(("status", "lapsed"), _negated=True), ("lapse", "")),
                            _connector="OR",
                        ),
                        name="lapsed_trade_has_a_reason",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField()),
                (
                    "stamp_tier",
                    models.CharField(
                        choices=[
                            ("prospect", "Prospect"),
                            ("contender", "Contender"),
                            ("elite", "Elite"),
                            ("legend", "Legend"),
                            ("world_champion", "World Champion"),
                        ],
                        max_length=20,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "acquired_by",
                    models.CharField(
                        choices=[
                            ("pack", "Came out of a pack"),
                            ("number_one", "Kept for the person on the card"),
                            ("printed", "Printed"),
                            ("claimed", "Claimed with its printed code"),
                            ("cancelled", "Cancelled with its printed run"),
                            ("traded", "Traded"),
                            ("given", "Given"),
                            ("released", "Left its binder"),
                            ("renumbered", "Renumbered when two profiles were merged"),
                        ],
                        max_length=12,
                    ),
                ),
                ("acquired_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("showcased_at", models.DateTimeField(blank=True, null=True)),
                (
                    "card",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="copies",
                        to="registry.card",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="copies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="binders.pack",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
                "indexes": [
                    models.Index(fields=["card", "owner"], name="copy_holders"),
                    models.Index(
                        fields=[
                            "owner",
                            "card",
                            "serial",
                            "acquired_at",
                            "acquired_by",
                            "showcased_at",
                            "id",
                        ],
                        name="copy_in_binder",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("card", "serial"), name="serial_once"),
                    models.CheckConstraint(
                        condition=models.Q(("serial__gte", 1)), name="serials_start_at_one"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("owner__isnull", False), ("showcased_at", None), _connector="OR"),
                        name="showcased_copy_has_an_owner",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("pack", "Came out of a pack"),
                            ("number_one", "Kept for the person on the card"),
                            ("printed", "Printed"),
                            ("claimed", "Claimed with its printed code"),
                            ("cancelled", "Cancelled with its printed run"),
                            ("traded", "Traded"),
                            ("given", "Given"),
                            ("released", "Left its binder"),
                            ("renumbered", "Renumbered when two profiles were merged"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ref", models.PositiveBigIntegerField(null=True)),
                ("serial", models.PositiveIntegerField()),
                (
                    "copy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="history", to="binders.copy"
                    ),
                ),
                (
                    "giver",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "receiver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger",
                "indexes": [
                    models.Index(
                        condition=models.Q(("giver__isnull", False)), fields=["giver"], name="ledger_by_giver"
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("step", "renumbered"),
                            ("giver", None),
                            ("receiver", None),
                            models.Q(("giver", models.F("receiver")), _negated=True),
                            _connector="OR",
                        ),
                        name="copy_moves_to_another",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PrintedCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(editable=False, max_length=16, unique=True)),
                (
                    "copy",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="printed_code",
                        to="binders.copy",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="codes",
                        to="binders.printrun",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TradeLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("from_sender", models.BooleanField()),
                (
                    "copy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trade_lines",
                        to="binders.copy",
                    ),
                ),
                (
                    "trade",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="binders.trade",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("trade", "copy"), name="copy_once_in_a_trade")
                ],
            },
        ),
    ]
