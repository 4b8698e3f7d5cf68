"""Adds signatures to revisions, stoppages to blocks, and the drawing that an owner chooses to profiles."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("registry", "0005_separate_bouts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
    ]
