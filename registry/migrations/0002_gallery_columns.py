from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import Concat, Trim

TEXT = models.TextField()


def fill(apps: Any, schema_editor: Any) -> None:
    profiles, cards = (apps.get_model("registry", name).objects for name in ("Profile", "Card"))
    ring_names = apps.get_model("registry", "RingName").objects.order_by("id")
    for pk, key in list(ring_names.values_list("profile", "search_name")):
        profiles.filter(pk=pk).update(
            search_ring_names=Trim(Concat("search_ring_names", models.Value(f" {key}"), output_field=TEXT)),
            search_text=Concat("search_text", models.Value(f" {key}"), output_field=TEXT),
        )
    people = cards.filter(published=True).exclude(profile=None)
    profiles.filter(pk__in=people.values("profile")).update(has_card=True)
    people.update(search_text=profiles.filter(pk=models.OuterRef("profile")).values("search_text"))
    cards.filter(profile=None).update(search_text=models.F("search_name"))


class Migration(migrations.Migration):
    dependencies = [
        ("registry", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="card",
            name="retired_card_has_no_name",
        ),
        migrations.RemoveIndex(
            model_name="card",
            name="card_gallery",
        ),
        migrations.RemoveIndex(
            model_name="card",
            name="card_gallery_by_type",
        ),
        migrations.RemoveIndex(
            model_name="card",
            name="card_gallery_by_name",
        ),
        migrations.RemoveIndex(
            model_name="card",
            name="card_gallery_by_purse",
        ),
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
        migrations.RenameField(
            model_name="card",
            old_name="disciplines",
            new_name="search_disciplines",
        ),
        migrations.AddField(
            model_name="card",
            name="search_text",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="profile",
            name="has_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="profile",
            name="search_ring_names",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("published", True)),
                fields=["-tier_rank", "search_name", "id", "search_disciplines"],
                name="card_gallery",
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("published", True)),
                fields=["type", "-tier_rank", "search_name", "id", "search_disciplines"],
                name="card_gallery_by_type",
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("published", True)),
                fields=["search_name", "id", "type", "tier_rank", "search_disciplines"],
                name="card_gallery_by_name",
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("published", True)),
                fields=["purse", "search_name", "id", "type", "tier_rank", "search_disciplines"],
                name="card_gallery_by_purse",
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("published", True)),
                fields=["type", "tier_rank", "search_disciplines"],
                name="card_count",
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
                ],
                name="profile_gallery_by_wins",
            ),
        ),
        migrations.AddIndex(
            model_name="profile",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["tier_rank", "discipline", "country", "has_card", "crew_role", "owner"],
                name="profile_count",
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
        migrations.RunPython(fill, elidable=True),
    ]
