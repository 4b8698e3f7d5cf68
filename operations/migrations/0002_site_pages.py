"""Adds the text of the privacy, terms and contact pages."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="installation",
            name="contact",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="installation",
            name="privacy",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="installation",
            name="terms",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
