"""Lets decks be searched and hidden, and records why each version is kept."""

from typing import Any

from django.db import migrations, models

from games.text import fold


def fill(apps: Any, schema_editor: Any) -> None:
    """Make stored decks searchable, and keep the versions that the lab has run and that are published."""
    decks, versions, runs = (
        apps.get_model("decks", name).objects for name in ("Deck", "DeckVersion", "LabRun")
    )
    names = decks.values_list("pk", "name", "owner__username")
    folded = [decks.model(pk=pk, search_text=fold(f"{name} {owner}")) for pk, name, owner in names]
    decks.bulk_update(folded, ["search_text"], batch_size=500)
    run = runs.filter(deck=models.OuterRef("deck"), deck_version=models.OuterRef("number"))
    versions.filter(models.Exists(run)).update(used_for="lab")
    versions.filter(deck__published=True, number=models.F("deck__version")).update(used_for="published")


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="deck",
            name="search_text",
            field=models.TextField(
                blank=True, help_text="Its name and its owner's, without case or accents."
            ),
        ),
        migrations.AddField(
            model_name="deckversion",
            name="used_for",
            field=models.CharField(
                blank=True,
                choices=[
                    ("lab", "Run in the lab"),
                    ("bout", "Fought with"),
                    ("event", "Entered in an event"),
                    ("published", "Published"),
                ],
                help_text="Its latest use.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="deck", name="hidden", field=models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
