"""Adds gyms and promoters, shows, guardians' consent, mentions, signatures, drawings and form."""

import django.db.models.deletion
import django.utils.timezone
import django_countries.fields
from django.conf import settings
from django.db import migrations, models

import registry.models.guardians
import registry.models.rosters


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("registry", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="profile",
            name="profile_gallery",
        ),
        migrations.RemoveIndex(
            model_name="profile",
            name="profile_gallery_by_name",
        ),
        migrations.RemoveIndex(
            model_name="profile",
            name="profile_gallery_by_wins",
        ),
        migrations.AddField(
            model_name="attestedblock",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="attestedblock",
            name="losses_by_stoppage",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="attestedblock",
            name="wins_by_stoppage",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="cardrevision",
            name="signature_basis",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="cardrevision",
            name="cause",
            field=models.CharField(
                choices=[
                    ("issued", "The card was issued"),
                    ("bout_verified", "A bout was verified"),
                    ("bout_corrected", "A bout was corrected"),
                    ("now_exhibition", "A bout was reclassified as an exhibition"),
                    ("now_walkover", "A bout was reclassified as a walkover"),
                    ("now_cancelled", "A bout was reclassified as cancelled"),
                    ("bout_revoked", "A bout was revoked"),
                    ("event_revoked", "A whole event was revoked"),
                    ("title_verified", "A title was verified"),
                    ("title_corrected", "A title's level was corrected"),
                    ("title_revoked", "A title was revoked"),
                    ("block_verified", "A block of attested bouts was verified"),
                    ("block_revoked", "A block of attested bouts was revoked"),
                    ("crew_changed", "The role or the fighters cornered changed"),
                    ("cornered_tier", "A fighter cornered changed tier"),
                    ("profile_changed", "The profile changed"),
                    ("merged", "Two profiles of this person were merged"),
                    ("imported", "Imported bouts were verified"),
                    ("day_came", "The date of a bout or title arrived"),
                    ("reissued", "The card was reissued for the second edition"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="birth_date",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="cornering",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="crewapplication",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="build",
            field=models.CharField(
                blank=True,
                choices=[
                    ("lean", "Lean"),
                    ("athletic", "Athletic"),
                    ("powerful", "Powerful"),
                    ("heavy", "Heavy"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="hair",
            field=models.CharField(
                blank=True,
                choices=[
                    ("shaved", "Shaved"),
                    ("short", "Short"),
                    ("curls", "Curls"),
                    ("bun", "Bun"),
                    ("ponytail", "Ponytail"),
                    ("headscarf", "Headscarf"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="kit",
            field=models.CharField(
                blank=True,
                choices=[
                    ("trunks", "Trunks"),
                    ("sports_top", "Sports Top"),
                    ("vest", "Vest"),
                    ("rash_guard", "Rash Guard"),
                    ("gi", "Gi"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="kit_colour",
            field=models.CharField(
                blank=True,
                choices=[
                    ("red", "Red"),
                    ("blue", "Blue"),
                    ("green", "Green"),
                    ("gold", "Gold"),
                    ("orange", "Orange"),
                    ("pink", "Pink"),
                    ("black", "Black"),
                    ("white", "White"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="pose",
            field=models.CharField(
                blank=True,
                choices=[
                    ("stance", "Stance"),
                    ("victory", "Victory"),
                    ("fist_raised", "Fist Raised"),
                    ("flex", "Flex"),
                    ("high_guard", "High Guard"),
                    ("jab", "Jab"),
                    ("cross", "Cross"),
                    ("hook", "Hook"),
                    ("uppercut", "Uppercut"),
                    ("overhand", "Overhand"),
                    ("superman_punch", "Superman Punch"),
                    ("elbow", "Elbow"),
                    ("knee", "Knee"),
                    ("flying_knee", "Flying Knee"),
                    ("front_kick", "Front Kick"),
                    ("high_kick", "High Kick"),
                    ("side_kick", "Side Kick"),
                    ("axe_kick", "Axe Kick"),
                    ("flying_kick", "Flying Kick"),
                    ("grip", "Grip"),
                    ("level_change", "Level Change"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="profile",
            name="stale_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("issued", "The card was issued"),
                    ("bout_verified", "A bout was verified"),
                    ("bout_corrected", "A bout was corrected"),
                    ("now_exhibition", "A bout was reclassified as an exhibition"),
                    ("now_walkover", "A bout was reclassified as a walkover"),
                    ("now_cancelled", "A bout was reclassified as cancelled"),
                    ("bout_revoked", "A bout was revoked"),
                    ("event_revoked", "A whole event was revoked"),
                    ("title_verified", "A title was verified"),
                    ("title_corrected", "A title's level was corrected"),
                    ("title_revoked", "A title was revoked"),
                    ("block_verified", "A block of attested bouts was verified"),
                    ("block_revoked", "A block of attested bouts was revoked"),
                    ("crew_changed", "The role or the fighters cornered changed"),
                    ("cornered_tier", "A fighter cornered changed tier"),
                    ("profile_changed", "The profile changed"),
                    ("merged", "Two profiles of this person were merged"),
                    ("imported", "Imported bouts were verified"),
                    ("day_came", "The date of a bout or title arrived"),
                    ("reissued", "The card was reissued for the second edition"),
                ],
                db_index=True,
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="mentions_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="profile",
            name="protection",
            field=models.CharField(
                blank=True,
                choices=[
                    ("hidden", "Not shown"),
                    ("guarded", "Shown with a guardian's consent, without a photo"),
                    ("with_photo", "Shown with a guardian's consent, with a photo"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="hidden",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="profile",
            name="photo_hidden",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="profile",
            name="form",
            field=models.CharField(blank=True, db_default="", max_length=5),
        ),
        migrations.AddField(
            model_name="profile",
            name="last_fought",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="profile",
            name="search_gym",
            field=models.CharField(blank=True, db_default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="profile",
            name="search_weight",
            field=models.CharField(blank=True, db_default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="profile",
            name="winning_run",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="recordentry",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="recordentry",
            name="opponents_entry",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="registry.recordentry",
            ),
        ),
        migrations.AddField(
            model_name="title",
            name="appealed_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="title",
            name="went_with_entry",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("typed", models.JSONField(default=dict)),
                ("shown", models.JSONField(default=dict)),
                ("is_someone_else", models.BooleanField(default=False)),
                ("found_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "block",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="registry.attestedblock",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="registry.recordentry",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="registry.profile",
                    ),
                ),
                (
                    "title",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="registry.title",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("block", None), ("entry__isnull", False), ("title", None)),
                            models.Q(("block", None), ("entry", None), ("title__isnull", False)),
                            models.Q(("block__isnull", False), ("entry", None), ("title", None)),
                            _connector="OR",
                        ),
                        name="mention_is_on_one_row",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ImportRows",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rows", models.JSONField()),
                ("counts", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="row_groups",
                        to="registry.importjob",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "import rows",
                "constraints": [
                    models.UniqueConstraint(fields=("job", "number"), name="import_rows_are_numbered_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="SeparateBouts",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="registry.recordentry",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="registry.recordentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "separate bouts",
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="separate_bouts_once"),
                    models.CheckConstraint(
                        condition=models.Q(("first__lt", models.F("second"))), name="separate_bouts_in_order"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Organisation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(choices=[("gym", "Gym"), ("promoter", "Promoter")], max_length=10)),
                ("name", models.CharField(max_length=120)),
                ("town", models.CharField(blank=True, max_length=120, verbose_name="town or city")),
                ("country", django_countries.fields.CountryField(blank=True, max_length=2)),
                ("website", models.URLField(blank=True)),
                ("search_name", models.CharField(db_index=True, editable=False, max_length=200)),
                ("search_text", models.TextField(editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("statement", models.TextField(blank=True, max_length=2000)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for review"),
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                            ("revoked", "Revoked"),
                            ("appealed", "Under appeal"),
                            ("superseded", "Superseded"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("trusted", models.BooleanField(default=False)),
                (
                    "evidence",
                    models.ManyToManyField(
                        blank=True, related_name="organisation_set", to="registry.evidence"
                    ),
                ),
                (
                    "managers",
                    models.ManyToManyField(related_name="organisations", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["search_name", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["gym", "promoter"])), name="organisation_has_a_kind"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="GuardianConsent",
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
                            ("pending", "Waiting for review"),
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                            ("revoked", "Revoked"),
                            ("appealed", "Under appeal"),
                            ("superseded", "Superseded"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("reason", models.TextField(blank=True)),
                ("appeal", models.TextField(blank=True)),
                ("guardian_name", models.CharField(max_length=120, verbose_name="guardian's full name")),
                (
                    "relationship",
                    models.CharField(blank=True, max_length=60, verbose_name="relationship to the child"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="guardian's email address"),
                ),
                (
                    "phone",
                    models.CharField(blank=True, max_length=40, verbose_name="guardian's phone number"),
                ),
                (
                    "allows_photo",
                    models.BooleanField(default=False, verbose_name="the card may show a photo"),
                ),
                (
                    "key",
                    models.CharField(
                        default=registry.models.guardians.new_key, editable=False, max_length=40, unique=True
                    ),
                ),
                ("is_owed_mail", models.BooleanField(default=False, editable=False)),
                ("language", models.CharField(blank=True, db_default="", editable=False, max_length=10)),
                (
                    "appealed_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)s_set",
                        to="registry.batch",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="%(class)s_set", to="registry.evidence"),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="guardian_consents",
                        to="registry.profile",
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "guardian's consent",
                "verbose_name_plural": "guardians' consents",
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="guardianconsent_unverified",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ProfileChange",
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
                            ("pending", "Waiting for review"),
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                            ("revoked", "Revoked"),
                            ("appealed", "Under appeal"),
                            ("superseded", "Superseded"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("reason", models.TextField(blank=True)),
                ("appeal", models.TextField(blank=True)),
                ("details", models.JSONField(blank=True, default=dict)),
                (
                    "appealed_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)s_set",
                        to="registry.batch",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="%(class)s_set", to="registry.evidence"),
                ),
                (
                    "photo",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="registry.evidence",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="registry.profile",
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="profilechange_unverified",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CardRise",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "before",
                    models.CharField(
                        blank=True,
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
                (
                    "after",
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
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_fresh", models.BooleanField()),
                (
                    "card",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rises",
                        to="registry.card",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("is_fresh", True)), fields=["at"], name="fresh_rises")
                ],
                "constraints": [models.UniqueConstraint(fields=("card", "after"), name="one_rise_to_a_tier")],
            },
        ),
        migrations.CreateModel(
            name="Membership",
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
                            ("invited", "Invited by the gym"),
                            ("asked", "Asked to join"),
                            ("joined", "On the roster"),
                            ("ended", "Ended"),
                        ],
                        max_length=10,
                    ),
                ),
                ("made_profile", models.BooleanField(default=False)),
                ("offered_details", models.JSONField(blank=True, default=dict)),
                ("offered_photo", models.FileField(blank=True, upload_to="")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "code",
                    models.CharField(
                        default=registry.models.rosters.new_key, editable=False, max_length=32, unique=True
                    ),
                ),
                ("own_key", models.CharField(blank=True, db_index=True, editable=False, max_length=32)),
                (
                    "consent_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("phone", "By QR code"),
                            ("form", "By signed form"),
                            ("account", "From their own account"),
                        ],
                        max_length=10,
                    ),
                ),
                ("consented_at", models.DateTimeField(blank=True, null=True)),
                ("consented_from_manager", models.BooleanField(default=False)),
                ("confirmed_at", models.DateTimeField(blank=True, null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="membership_set", to="registry.evidence"),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="registry.profile",
                    ),
                ),
                (
                    "gym",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="registry.organisation",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "joined")), fields=("profile",), name="one_gym_a_person"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "ended"), _negated=True),
                        fields=("gym", "profile"),
                        name="one_open_place_a_gym",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RosterSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(max_length=255)),
                ("content", models.JSONField()),
                ("options", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "gym",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="registry.organisation",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Show",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("date", models.DateField()),
                ("venue", models.CharField(blank=True, max_length=90)),
                ("town", models.CharField(max_length=60, verbose_name="town or city")),
                ("country", django_countries.fields.CountryField(blank=True, max_length=2)),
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
                        max_length=20,
                    ),
                ),
                (
                    "bout_class",
                    models.CharField(
                        choices=[("pro", "Professional"), ("amateur", "Amateur")],
                        default="pro",
                        max_length=10,
                        verbose_name="class",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "promoter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shows",
                        to="registry.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["-date", "-id"],
                "indexes": [models.Index(fields=["date"], name="show_date")],
            },
        ),
        migrations.CreateModel(
            name="SheetPhoto",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="")),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="registry.rostersheet",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ShowSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("date", models.DateField()),
                ("venue", models.CharField(blank=True, max_length=90)),
                ("town", models.CharField(max_length=60, verbose_name="town or city")),
                ("country", django_countries.fields.CountryField(blank=True, max_length=2)),
                ("kind", models.CharField(choices=[("bill", "Bill"), ("results", "Results")], max_length=10)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Not sent yet"),
                            ("pending", "Waiting for review"),
                            ("published", "Published"),
                            ("rejected", "Sent back"),
                            ("revoked", "Revoked"),
                            ("superseded", "Replaced"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("source", models.TextField(blank=True)),
                ("typed_bouts", models.JSONField(default=list)),
                ("answers", models.JSONField(default=dict)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField(blank=True)),
                ("by_trust", models.BooleanField(default=False)),
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="showsheet_set", to="registry.evidence"),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "show",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sheets", to="registry.show"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["draft", "pending", "published"])),
                        fields=("show", "kind", "status"),
                        name="one_current_sheet_a_show",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind", "results"),
                            models.Q(models.Q(("status", "pending"), _negated=True), ("by_trust", False)),
                            _connector="OR",
                        ),
                        name="bill_is_never_reviewed",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ShowBout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("win", "Win"),
                            ("loss", "Loss"),
                            ("draw", "Draw"),
                            ("no_contest", "No contest"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("contest", "Contest"),
                            ("exhibition", "Exhibition"),
                            ("walkover", "Walkover"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="contest",
                        max_length=10,
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ko", "KO"),
                            ("tko", "TKO"),
                            ("submission", "Submission"),
                            ("decision", "Decision"),
                            ("disqualification", "Disqualification"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("method_text", models.CharField(blank=True, max_length=200)),
                ("round", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("time", models.CharField(blank=True, max_length=10)),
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
                        max_length=20,
                    ),
                ),
                (
                    "bout_class",
                    models.CharField(
                        choices=[("pro", "Professional"), ("amateur", "Amateur")], max_length=10
                    ),
                ),
                ("owns_entry", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="show_bouts",
                        to="registry.recordentry",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="registry.showsheet",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("sheet", "number"), name="show_bout_number_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="JoinedEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="joins",
                        to="registry.recordentry",
                    ),
                ),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="joined",
                        to="registry.showbout",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "joined entries",
            },
        ),
        migrations.CreateModel(
            name="ShowCorner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_blue", models.BooleanField()),
                ("name", models.CharField(max_length=120)),
                ("person", models.PositiveSmallIntegerField()),
                ("passed_over", models.JSONField(default=list)),
                ("is_child", models.BooleanField(default=False)),
                (
                    "tier_before",
                    models.CharField(
                        blank=True,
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
                (
                    "tier_after",
                    models.CharField(
                        blank=True,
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
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corners",
                        to="registry.showbout",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "ordering": ["bout_id", "is_blue"],
                "constraints": [models.UniqueConstraint(fields=("bout", "is_blue"), name="show_corner_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="attestedblock",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("losses_by_stoppage__lte", models.F("losses")),
                    ("wins_by_stoppage__lte", models.F("wins")),
                ),
                name="block_stoppages_fit",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("protection", ""), _negated=True),
                fields=["birth_date"],
                name="profile_protected",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "-tier_rank",
                    "search_name",
                    "id",
                    "discipline",
                    "country",
                    "has_card",
                    "crew_role",
                    "owner",
                    "winning_run",
                    "last_fought",
                ],
                name="profile_gallery",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "search_name",
                    "id",
                    "tier_rank",
                    "discipline",
                    "country",
                    "has_card",
                    "crew_role",
                    "owner",
                    "winning_run",
                    "last_fought",
                ],
                name="profile_gallery_by_name",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "-wins",
                    "losses",
                    "id",
                    "tier_rank",
                    "discipline",
                    "country",
                    "has_card",
                    "crew_role",
                    "owner",
                    "winning_run",
                    "last_fought",
                ],
                name="profile_gallery_by_wins",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "-winning_run",
                    "-wins",
                    "id",
                    "tier_rank",
                    "discipline",
                    "country",
                    "has_card",
                    "crew_role",
                    "owner",
                    "last_fought",
                ],
                name="profile_gallery_by_run",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "search_weight",
                    "-tier_rank",
                    "search_name",
                    "id",
                    "discipline",
                    "country",
                    "has_card",
                    "crew_role",
                    "owner",
                    "winning_run",
                    "last_fought",
                ],
                name="profile_gallery_by_weight",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("consent", "withdrawn"), ("mentions_hidden", True), _connector="OR"),
                fields=["id"],
                name="profile_name_hidden",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(fields=["search_gym", "protection", "listed", "id"], name="profile_gym"),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                fields=["id", "listed", "protection", "last_fought"], name="profile_last_fought"
            ),
        ),
        migrations.AddIndex(
            model_name="recordentry",
            index=models.Index(
                fields=["fighter", "year", "month", "day", "status", "kind", "batch", "id"],
                name="entry_fighter_year",
            ),
        ),
        migrations.AddIndex(
            model_name="recordentry",
            index=models.Index(
                fields=["opponent", "year", "month", "day", "status", "kind", "batch", "id"],
                name="entry_opponent_year",
            ),
        ),
    ]
