import django.db.models.deletion
import django.utils.timezone
import django_countries.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
    ]

    operations = [
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.CharField(max_length=60, primary_key=True, serialize=False)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("fighter", "Fighter"),
                            ("corner", "Corner"),
                            ("technique", "Technique"),
                            ("training", "Training"),
                            ("gear", "Gear"),
                            ("event", "Event"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=120)),
                ("search_name", models.CharField(db_index=True, max_length=200)),
                ("search_text", models.TextField(blank=True)),
                (
                    "tier",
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
                ("tier_rank", models.SmallIntegerField()),
                ("purse", models.PositiveSmallIntegerField()),
                ("gas", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("kind", models.CharField(blank=True, max_length=20)),
                ("search_disciplines", models.CharField(blank=True, max_length=200)),
                ("published", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["-tier_rank", "search_name", "id", "search_disciplines"],
                        name="card_gallery",
                    ),
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["type", "-tier_rank", "search_name", "id", "search_disciplines"],
                        name="card_gallery_by_type",
                    ),
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["search_name", "id", "type", "tier_rank", "search_disciplines"],
                        name="card_gallery_by_name",
                    ),
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["purse", "search_name", "id", "type", "tier_rank", "search_disciplines"],
                        name="card_gallery_by_purse",
                    ),
                    models.Index(
                        condition=models.Q(("published", True)),
                        fields=["type", "tier_rank", "search_disciplines"],
                        name="card_count",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("source_name", models.CharField(blank=True, max_length=255)),
                (
                    "status",
                    models.CharField(
                        choices=[("staged", "Staged"), ("published", "Published")],
                        default="staged",
                        max_length=10,
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
            },
        ),
        migrations.CreateModel(
            name="CardRevision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cause",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "tier",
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
                ("basis", models.JSONField()),
                ("disciplines", models.JSONField(default=list)),
                ("stat_sources", models.JSONField(default=dict)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("no_contests", models.PositiveIntegerField(default=0)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("head_trainer", "Head Trainer"),
                            ("trainer", "Trainer"),
                            ("cutman", "Cutman"),
                            ("ring_crew", "Ring Crew"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="registry.card",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("card", "number"), name="revision_number_once")
                ],
            },
        ),
        migrations.AddField(
            model_name="card",
            name="revision",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="registry.cardrevision",
            ),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.URLField(blank=True, max_length=500)),
                ("file", models.FileField(blank=True, upload_to="")),
                ("content_type", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("url", ""), ("file", ""), _connector="XOR"),
                        name="evidence_link_or_file",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ImportJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.FileField(blank=True, upload_to="")),
                ("source_name", models.CharField(max_length=255)),
                ("options", models.JSONField(default=dict)),
                ("verify", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reading", "Reading the file"),
                            ("ready", "Waiting for you"),
                            ("importing", "Importing"),
                            ("finishing", "Updating cards"),
                            ("done", "Imported"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("report", models.JSONField(blank=True, null=True)),
                ("totals", models.JSONField(default=dict)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claimed_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                (
                    "native_name",
                    models.CharField(blank=True, max_length=120, verbose_name="name in own script"),
                ),
                ("nickname", models.CharField(blank=True, max_length=60)),
                ("search_name", models.CharField(db_index=True, editable=False, max_length=200)),
                ("search_text", models.TextField(editable=False)),
                ("search_ring_names", models.TextField(blank=True, editable=False)),
                ("gym", models.CharField(blank=True, max_length=120)),
                ("country", django_countries.fields.CountryField(blank=True, max_length=2)),
                ("weight_class", models.CharField(blank=True, max_length=60)),
                ("photo", models.FileField(blank=True, upload_to="")),
                ("birth_date", models.DateField(blank=True, null=True)),
                ("stated_wins", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("stated_losses", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("stated_draws", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("identity_verified", models.BooleanField(default=False)),
                (
                    "consent",
                    models.CharField(
                        choices=[("not_given", "Not given"), ("given", "Given"), ("withdrawn", "Withdrawn")],
                        default="not_given",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("no_contests", models.PositiveIntegerField(default=0)),
                (
                    "tier",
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
                ("tier_rank", models.SmallIntegerField(default=-1)),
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
                (
                    "crew_role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("head_trainer", "Head Trainer"),
                            ("trainer", "Trainer"),
                            ("cutman", "Cutman"),
                            ("ring_crew", "Ring Crew"),
                        ],
                        max_length=20,
                    ),
                ),
                ("has_card", models.BooleanField(default=False)),
                (
                    "stale_because",
                    models.CharField(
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
                        ],
                        db_index=True,
                        max_length=20,
                    ),
                ),
                ("stale_on", models.DateField(blank=True, db_index=True, null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="profiles",
                        to="registry.batch",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.profile",
                    ),
                ),
                (
                    "owner",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="profile",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "registrant",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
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
                        ],
                        name="profile_gallery",
                    ),
                    models.Index(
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
                        ],
                        name="profile_gallery_by_name",
                    ),
                    models.Index(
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
                        ],
                        name="profile_gallery_by_wins",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["tier_rank", "discipline", "country", "has_card", "crew_role", "owner"],
                        name="profile_count",
                    ),
                    models.Index(
                        condition=models.Q(("merged_into__isnull", False)),
                        fields=["merged_into"],
                        name="profile_merged",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("merged_into", models.F("id")), _negated=True),
                        name="profile_not_merged_into_itself",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("owner", None),
                            models.Q(
                                ("identity_verified", True), ("merged_into", None), ("registrant", None)
                            ),
                            _connector="OR",
                        ),
                        name="owned_profile_is_verified",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ExternalRef",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(db_index=True, max_length=100)),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="refs",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("profile", "ref"), name="external_ref_once")],
            },
        ),
        migrations.CreateModel(
            name="CrewApplication",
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
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("head_trainer", "Head Trainer"),
                            ("trainer", "Trainer"),
                            ("cutman", "Cutman"),
                            ("ring_crew", "Ring Crew"),
                        ],
                        max_length=20,
                    ),
                ),
                ("statement", models.TextField(blank=True, max_length=2000)),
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
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="%(class)s_set", to="registry.evidence"),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="crew_applications",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "verbose_name": "crew role",
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="crewapplication_unverified",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "verified")),
                        fields=("profile",),
                        name="one_verified_role_a_person",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Cornering",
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
                (
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="%(class)s_set", to="registry.evidence"),
                ),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cornered_by",
                        to="registry.profile",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cornerings",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "verbose_name": "fighter cornered",
                "verbose_name_plural": "fighters cornered",
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="cornering_unverified",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("profile", models.F("fighter")), _negated=True),
                        name="nobody_corners_themselves",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ("pending", "appealed", "verified"))),
                        fields=("profile", "fighter"),
                        name="cornering_once",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Claim",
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
                ("statement", models.TextField(blank=True, max_length=2000)),
                ("consents", models.BooleanField(default=False, verbose_name="consents to a card")),
                ("profile_before", models.JSONField(default=dict, editable=False)),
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
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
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
                        related_name="claims",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="claim_unverified",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ("pending", "appealed", "verified"))),
                        fields=("user",),
                        name="one_standing_claim_an_account",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "verified")),
                        fields=("profile",),
                        name="one_approved_claim_a_profile",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="card",
            name="profile",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cards",
                to="registry.profile",
            ),
        ),
        migrations.CreateModel(
            name="AttestedBlock",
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
                ("wins", models.PositiveSmallIntegerField(default=0)),
                ("losses", models.PositiveSmallIntegerField(default=0)),
                ("draws", models.PositiveSmallIntegerField(default=0)),
                ("first_year", models.PositiveSmallIntegerField()),
                ("last_year", models.PositiveSmallIntegerField()),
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
                ("attested_by", models.CharField(max_length=200)),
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
                    "evidence",
                    models.ManyToManyField(blank=True, related_name="%(class)s_set", to="registry.evidence"),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="blocks",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="attestedblock_unverified",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first_year__lte", models.F("last_year"))),
                        name="block_years_in_order",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("draws", 0), ("losses", 0), ("wins", 0), _negated=True),
                        name="block_has_bouts",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Queue",
            fields=[],
            options={
                "verbose_name": "person waiting",
                "verbose_name_plural": "review queue",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("registry.profile",),
        ),
        migrations.CreateModel(
            name="RecordEntry",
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
                ("year", models.PositiveSmallIntegerField()),
                ("month", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("day", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("opponent_name", models.CharField(blank=True, max_length=120)),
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
                (
                    "method_text",
                    models.CharField(blank=True, max_length=200, verbose_name="method in detail"),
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
                ("event", models.CharField(blank=True, max_length=200)),
                ("search_event", models.CharField(editable=False, max_length=200)),
                ("location", models.CharField(blank=True, max_length=200)),
                ("round", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("time", models.CharField(blank=True, max_length=10)),
                ("notes", models.TextField(blank=True, max_length=2000)),
                ("from_both_sides", models.BooleanField(default=False)),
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
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.profile"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.profile",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="edits",
                        to="registry.recordentry",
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
                "verbose_name_plural": "record entries",
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status"],
                        name="recordentry_unverified",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("day", None), ("month__isnull", False), _connector="OR"),
                        name="recordentry_day_has_month",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("opponent", models.F("fighter")), _negated=True),
                        name="entry_has_two_fighters",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind", "contest"), ("result", ""), _negated=True),
                        name="contest_has_a_result",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ("pending", "appealed"))),
                        fields=("replaces",),
                        name="one_waiting_edit_an_entry",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RingName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("search_name", models.CharField(db_index=True, editable=False, max_length=200)),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ring_names",
                        to="registry.profile",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("profile", "search_name"), name="ring_name_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Title",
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
                ("year", models.PositiveSmallIntegerField()),
                ("month", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("day", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("name", models.CharField(max_length=200)),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("regional", "Regional"),
                            ("national", "National"),
                            ("major_stadium", "Major stadium"),
                            ("major_promotion", "Major promotion"),
                            ("continental", "Continental"),
                            ("international", "International"),
                            ("world", "World"),
                        ],
                        max_length=20,
                    ),
                ),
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
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="titles",
                        to="registry.recordentry",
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
                        related_name="titles",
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
                        name="title_unverified",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("day", None), ("month__isnull", False), _connector="OR"),
                        name="title_day_has_month",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level", ""), ("status", "verified"), _negated=True),
                        name="verified_title_has_a_level",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("profile", None), ("published", False), ("revision__isnull", False), _connector="OR"
                ),
                name="published_person_has_a_revision",
            ),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("profile", None),
                    ("published", True),
                    models.Q(("name", ""), ("search_name", ""), ("search_text", "")),
                    _connector="OR",
                ),
                name="retired_card_has_no_name",
            ),
        ),
    ]
