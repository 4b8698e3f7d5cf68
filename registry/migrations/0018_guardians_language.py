from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("registry", "0017_entries_by_year")]

    operations = [
        migrations.AddField(
            model_name="guardianconsent",
            name="language",
            field=models.CharField(blank=True, db_default="", editable=False, max_length=10),
        ),
    ]
