"""Adds the indexes that keep a large binder, and a long history of packs, quick to read."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("binders", "0004_trades_and_print_runs")]

    operations = [
        migrations.RemoveIndex(model_name="copy", name="copy_by_owner"),
        migrations.AddIndex(
            model_name="copy",
            index=models.Index(
                fields=["owner", "card", "serial", "acquired_at", "acquired_by", "showcased_at", "id"],
                name="copy_in_binder",
            ),
        ),
        migrations.AddIndex(
            model_name="pack", index=models.Index(fields=["user", "opened_at"], name="pack_by_opening")
        ),
        migrations.AddIndex(
            model_name="pack", index=models.Index(fields=["user", "day"], name="pack_by_day")
        ),
    ]
