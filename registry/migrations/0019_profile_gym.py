"""Lets a search by gym, and a feed, read an index in place of the table of people."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("registry", "0018_guardians_language")]

    operations = [
        migrations.AddIndex("profile", index)
        for index in (
            models.Index(fields=["search_gym", "protection", "listed", "id"], name="profile_gym"),
            models.Index(fields=["id", "listed", "protection", "last_fought"], name="profile_last_fought"),
        )
    ]
