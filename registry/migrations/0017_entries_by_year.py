"""Lets a feed find people's latest bouts without reading their whole careers."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("registry", "0016_fill_in_form")]

    operations = [
        migrations.AddIndex(
            "recordentry",
            models.Index(
                fields=[side, "year", "month", "day", "status", "kind", "batch", "id"],
                name=f"entry_{side}_year",
            ),
        )
        for side in ("fighter", "opponent")
    ]
