"""Marks each published Fighter card's profile as stale, so that the sweep reissues the card."""

from typing import Any

from django.db import migrations


def mark_for_reissue(apps: Any, schema_editor: Any) -> None:
    profiles = apps.get_model("registry", "Profile").objects
    # One that is stale already keeps its cause, and is reissued by the refresh that it is waiting for.
    profiles.filter(has_card=True, stale_because="").exclude(tier="").update(stale_because="reissued")


class Migration(migrations.Migration):
    dependencies = [("registry", "0003_find_authors_and_reasons")]

    operations = [migrations.RunPython(mark_for_reissue)]
