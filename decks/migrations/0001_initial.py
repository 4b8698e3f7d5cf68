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
            name="Deck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("published", models.BooleanField(default=False)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Rises whenever the cards change."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("legal", models.BooleanField(default=False)),
                ("purse", models.PositiveIntegerField(default=0)),
                ("fighter_id", models.CharField(blank=True, max_length=60)),
                (
                    "discipline",
                    models.CharField(
                        blank=True,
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
                        max_length=20,
                    ),
                ),
                ("catalogue", models.CharField(db_index=True, max_length=16)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-updated_at", "-id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["-updated_at", "-id"],
                        name="published_decks",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="deck_has_a_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DeckCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card_id", models.CharField(db_index=True, max_length=60)),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="decks.deck"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("deck", "card_id"), name="one_row_a_card"),
                    models.CheckConstraint(
                        condition=models.Q(("count__range", (1, 99))), name="count_in_range"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DeckVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("edited", "Edited"),
                            ("replaced", "List replaced"),
                            ("completed", "Completed"),
                            ("restored", "Restored"),
                            ("merged", "Profiles merged"),
                        ],
                        max_length=20,
                    ),
                ),
                ("counts", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="decks.deck"
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "constraints": [models.UniqueConstraint(fields=("deck", "number"), name="deck_version_once")],
            },
        ),
        migrations.CreateModel(
            name="LabRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deck_version", models.PositiveIntegerField()),
                ("cards", models.JSONField()),
                ("opponent_name", models.CharField(blank=True, max_length=80)),
                ("opponent_cards", models.JSONField(default=list)),
                ("seed", models.CharField(max_length=32)),
                ("bouts", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("stirred_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deck",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lab_runs",
                        to="decks.deck",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lab_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "running")),
                        fields=("owner",),
                        name="one_lab_run_at_a_time",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("played__lte", models.F("bouts"))), name="no_bout_counts_twice"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="LabChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starter",
                    models.CharField(
                        blank=True,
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
                        max_length=20,
                    ),
                ),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("striking", "Striking"),
                            ("mma", "MMA"),
                            ("boxing", "Boxing"),
                            ("kyokushin", "Kyokushin"),
                            ("lethwei", "Lethwei"),
                        ],
                        max_length=20,
                    ),
                ),
                ("first", models.PositiveIntegerField()),
                ("bouts", models.PositiveIntegerField()),
                ("claims", models.PositiveSmallIntegerField(default=0)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("result", models.JSONField(null=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="decks.labrun"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("run", "starter", "rules", "first"), name="lab_chunk_once"
                    )
                ],
            },
        ),
    ]
