from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bouts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="digest",
            field=models.CharField(blank=True, help_text="What its export must come to.", max_length=64),
        ),
    ]
