from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "setup_token",
                    models.CharField(
                        blank=True, help_text="Creates the first administrator, once.", max_length=64
                    ),
                ),
                (
                    "demo_password",
                    models.CharField(blank=True, help_text="Set only on a demo site.", max_length=64),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_installation")
                ],
            },
        ),
    ]
