"""Works out each stored fighter's form, and folds their gym and weight class for the gallery's filters."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from registry.careers.form import form_of
from registry.models.search_columns import search_key
from registry.models.weight_classes import weight_key

_PEOPLE_A_QUERY = 500
_OPPOSITES = {"win": "loss", "loss": "win"}


def fill_in(apps: Any, schema_editor: Any) -> None:
    profiles = apps.get_model("registry", "Profile").objects.order_by("pk")
    entries = apps.get_model("registry", "RecordEntry").objects.filter(
        Q(batch=None) | Q(batch__status="published"), kind="contest", status="verified"
    )
    last = 0
    while people := list(profiles.filter(pk__gt=last)[:_PEOPLE_A_QUERY]):
        last, results = people[-1].pk, _results(entries, [person.pk for person in people])
        for person in people:
            person.form, person.winning_run, person.last_fought = form_of(results[person.pk])
            person.search_gym, person.search_weight = search_key(person.gym), weight_key(person.weight_class)
        profiles.bulk_create(
            people,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["form", "winning_run", "last_fought", "search_gym", "search_weight"],
        )


def _results(entries: Any, ids: list[int]) -> defaultdict[int, list[tuple[date, str]]]:
    today, results = timezone.localdate(), defaultdict(list)
    for side in ("fighter", "opponent"):
        rows = entries.filter(**{f"{side}__in": ids}).values_list(side, "result", "year", "month", "day")
        for pk, result, year, month, day in rows:
            if (earliest := date(year, month or 1, day or 1)) <= today:
                results[pk].append(
                    (earliest, result if side == "fighter" else _OPPOSITES.get(result, result))
                )
    return results


class Migration(migrations.Migration):
    dependencies = [("registry", "0005_protect_children")]

    operations = [migrations.RunPython(fill_in)]
