from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RenameField(model_name="entry", old_name="given_name", new_name="display_name"),
        migrations.RemoveField(model_name="storedmatch", name="awaits"),
        migrations.AddField(
            model_name="storedmatch",
            name="awaits",
            field=models.JSONField(
                default=list, help_text="Where each side comes from, if the tree does not show it."
            ),
        ),
    ]
