"""Adds webhooks and their deliveries."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import webhooks.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_news_blocks_and_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=500)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("standard", "JSON, for a program of your own"),
                            ("discord", "Readable messages, for a Discord channel"),
                        ],
                        default="standard",
                        max_length=10,
                    ),
                ),
                ("events", models.JSONField(help_text="The codes of its topics.")),
                ("secret", models.CharField(default=webhooks.models.new_secret, max_length=60)),
                (
                    "off_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("owner", "You switched it off."),
                            ("failing", "It was switched off because nothing had reached it for many hours."),
                            ("gone", "It was switched off because its receiver answered 410 Gone."),
                            ("suspended", "It was switched off when your account was suspended."),
                            ("revoked", "It was switched off when an administrator revoked your API tokens."),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_delivered_at", models.DateTimeField(null=True)),
                ("busy_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event", models.CharField(help_text="The code of its topic.", max_length=60)),
                ("key", models.UUIDField(default=uuid.uuid4)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                            ("dropped", "Dropped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                (
                    "tries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Since it was made, or last sent again."
                    ),
                ),
                ("log", models.JSONField(default=list, help_text="The latest attempts, oldest first.")),
                (
                    "news",
                    models.ForeignKey(
                        help_text="A test has none.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.news",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="webhooks.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "ordering": ["-id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["webhook", "due_at"],
                        name="deliveries_due",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("due_at__isnull", False), ("status", "waiting")),
                            models.Q(models.Q(("status", "waiting"), _negated=True), ("due_at", None)),
                            _connector="OR",
                        ),
                        name="only_a_waiting_delivery_is_due",
                    )
                ],
            },
        ),
    ]
