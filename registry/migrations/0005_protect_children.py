"""Takes the page and cards of everybody under 18 out of public view, until a guardian consents.

`registry.services.children.finish_upgrade` does the rest, when the last migration has run.
"""

from datetime import date
from typing import Any

from django.db import migrations
from django.utils import timezone


def protect_children(apps: Any, schema_editor: Any) -> None:
    today = timezone.localdate()
    day = 28 if (today.month, today.day) == (2, 29) else today.day
    children = apps.get_model("registry", "Profile").objects.filter(
        birth_date__gt=date(today.year - 18, today.month, day)
    )
    children.update(protection="hidden", listed=False, has_card=False, stale_because="profile_changed")
    cards = apps.get_model("registry", "Card").objects.filter(profile__in=children)
    cards.update(published=False, name="", search_name="", search_text="")


class Migration(migrations.Migration):
    dependencies = [("registry", "0004_reissue_cards")]

    operations = [migrations.RunPython(protect_children)]
