import functools
import secrets

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
        ("bouts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=4000)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("game", models.CharField(max_length=20)),
                (
                    "choices",
                    models.JSONField(default=dict, help_text="What the organiser chose on the game's form."),
                ),
                ("terms", models.JSONField(default=dict, help_text="Of its bouts.")),
                (
                    "mode",
                    models.CharField(
                        choices=[("online", "Online"), ("table", "In person")],
                        default="online",
                        max_length=10,
                    ),
                ),
                ("clock_seconds", models.PositiveIntegerField(default=60)),
                ("rated", models.BooleanField(default=True)),
                ("round_minutes", models.PositiveSmallIntegerField(default=30)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("single_elimination", "Single elimination"),
                            ("double_elimination", "Double elimination"),
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                        ],
                        default="single_elimination",
                        max_length=20,
                    ),
                ),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("rounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("table_size", models.PositiveSmallIntegerField(default=2)),
                ("groups", models.PositiveSmallIntegerField(default=1)),
                ("cut", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "cut_format",
                    models.CharField(
                        choices=[
                            ("single_elimination", "Single elimination"),
                            ("double_elimination", "Double elimination"),
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                        ],
                        default="single_elimination",
                        max_length=20,
                    ),
                ),
                ("third_place", models.BooleanField(default=False)),
                ("reset", models.BooleanField(default=True)),
                ("tiebreaks", models.JSONField(blank=True, default=list)),
                ("automatic", models.BooleanField(blank=True, null=True)),
                ("by_invitation", models.BooleanField(default=False)),
                ("cap", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "seeding",
                    models.CharField(
                        choices=[("rating", "By rating"), ("random", "At random"), ("hand", "By hand")],
                        default="rating",
                        max_length=10,
                    ),
                ),
                (
                    "lists_shown",
                    models.CharField(
                        choices=[
                            ("start", "At the start"),
                            ("cut", "At the top cut"),
                            ("end", "At the end"),
                            ("hand", "When the organiser says"),
                        ],
                        default="end",
                        max_length=10,
                    ),
                ),
                (
                    "salt",
                    models.CharField(
                        default=functools.partial(secrets.token_hex, *(16,)),
                        help_text="For all its chance.",
                        max_length=32,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("sign_up", "Sign-up"),
                            ("check_in", "Check-in"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="sign_up",
                        max_length=10,
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        blank=True,
                        choices=[("play", "Play"), ("pair", "Pair"), ("cut", "Cut"), ("done", "Done")],
                        max_length=10,
                    ),
                ),
                (
                    "round",
                    models.PositiveSmallIntegerField(default=0, help_text="The last Swiss round published."),
                ),
                (
                    "draft",
                    models.JSONField(
                        help_text="The next Swiss round's tables, until they are published.", null=True
                    ),
                ),
                (
                    "cut_without",
                    models.JSONField(help_text="Once the cut is made, the entries absent then.", null=True),
                ),
                (
                    "standings",
                    models.JSONField(
                        default=list, help_text="As last derived, so that reading them is cheap."
                    ),
                ),
                ("lists_open", models.BooleanField(default=False)),
                ("timer_ends_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(blank=True, help_text="Why the event cannot go on by itself.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "organisers",
                    models.ManyToManyField(
                        help_text="The owner is one.", related_name="organised", to=settings.AUTH_USER_MODEL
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
                "indexes": [
                    models.Index(fields=["status", "starts_at"], name="tournaments_status_8dd111_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=50)),
                (
                    "bracket",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("group", "Round robin"),
                            ("main", "Bracket"),
                            ("third", "Third place"),
                            ("upper", "Upper bracket"),
                            ("lower", "Lower bracket"),
                            ("final", "Grand final"),
                        ],
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField()),
                ("title", models.CharField(max_length=40)),
                ("group", models.PositiveSmallIntegerField(default=0)),
                (
                    "sides",
                    models.JSONField(help_text="Entries' ids. Null is not known yet, and 0 is nobody."),
                ),
                (
                    "awaits",
                    models.JSONField(
                        default=list, help_text="Where each side comes from, if the tree does not show it."
                    ),
                ),
                ("result", models.JSONField(null=True)),
                ("ready", models.BooleanField(default=False)),
                ("is_final", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("scorecards", models.JSONField(default=list)),
                ("disputed", models.BooleanField(default=False, help_text="Its players' reports disagree.")),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=1, help_text="Rises when its sides or result change."
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(
                        condition=models.Q(("ready", True)), fields=["tournament"], name="matches_ready"
                    ),
                    models.Index(
                        fields=["tournament", "bracket", "round", "position"],
                        name="tournaments_tournam_beb6a0_idx",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "key"), name="one_match_a_key"),
                    models.CheckConstraint(
                        condition=models.Q(("ready", False), ("result__isnull", True), _connector="OR"),
                        name="a_decided_match_is_not_ready",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="MatchBout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seated", models.JSONField(help_text="The entry in each seat.")),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("counted", "Counted"), ("void", "Void")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "bout",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match_bout",
                        to="bouts.bout",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bouts",
                        to="tournaments.storedmatch",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "open")), fields=("match",), name="one_open_bout_a_match"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=20)),
                (
                    "display_name",
                    models.CharField(blank=True, help_text="A guest's, or a bot's.", max_length=80),
                ),
                ("key", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("waiting", "Waiting list"),
                            ("entered", "Entered"),
                            ("dropped", "Dropped"),
                            ("disqualified", "Disqualified"),
                        ],
                        default="entered",
                        max_length=12,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False)),
                (
                    "seed",
                    models.PositiveSmallIntegerField(
                        help_text="Before the start, only if set by hand.", null=True
                    ),
                ),
                ("lineup", models.JSONField(help_text="Frozen when it was entered.", null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["joined_at", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "user"), name="one_entry_a_user"),
                    models.UniqueConstraint(fields=("tournament", "seed"), name="one_entry_a_seed"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("user", None), models.Q(("bot", ""), _negated=True)),
                            models.Q(("bot", ""), ("user__isnull", False)),
                            _connector="OR",
                        ),
                        name="a_person_or_a_bot",
                    ),
                ],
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
                ("result", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.storedmatch",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "entry"), name="one_report_a_player")
                ],
            },
        ),
    ]
