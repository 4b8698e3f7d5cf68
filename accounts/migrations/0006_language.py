from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_suspension_and_blocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name=name,
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=15),
        )
        for name in ("language", "browser_language")
    ]
