"""Adds the outbox and the choice of mail. Sentences that are already stored stay as they are."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_keep_usernames_apart"),
    ]

    operations = [
        migrations.RenameField(
            model_name="notification",
            old_name="path",
            new_name="stored_path",
        ),
        migrations.RenameField(
            model_name="notification",
            old_name="text",
            new_name="stored_text",
        ),
        migrations.AddField(
            model_name="notification",
            name="mail_attempts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="notification",
            name="mail_due_at",
            field=models.DateTimeField(help_text="When to mail it, for as long as that is owed.", null=True),
        ),
        migrations.AlterField(
            model_name="notification",
            name="stored_text",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="MailChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("turn", "It is my turn in a bout by correspondence"),
                            ("match", "My next match in an event is ready"),
                            ("card", "There is a decision on my card or my record"),
                        ],
                        max_length=20,
                    ),
                ),
                ("last_mailed_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mail_choices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="News",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=60)),
                ("subject_id", models.CharField(max_length=60)),
                (
                    "facts",
                    models.JSONField(
                        default=dict, help_text="Ids, figures and codes. Never names or sentences."
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "news",
                "indexes": [models.Index(fields=["kind", "subject_id"], name="accounts_ne_kind_d4c863_idx")],
            },
        ),
        migrations.AddField(
            model_name="notification",
            name="news",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notifications",
                to="accounts.news",
            ),
        ),
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("mail_due_at__isnull", False)), fields=["mail_due_at"], name="mail_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="mailchoice",
            constraint=models.UniqueConstraint(fields=("user", "topic"), name="one_choice_a_mail_topic"),
        ),
    ]
