"""Lets a bout be held back until a time."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bouts", "0003_rules_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="secret_until",
            field=models.DateTimeField(help_text="Until then, others may play with its seed.", null=True),
        ),
    ]
