"""Gives each account the keys that keep look-alike usernames apart."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.usernames import case_key, shape_key, validate_username


def give_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give every account its keys. One whose name is like an older account's keeps it, as a namesake."""
    users = apps.get_model("accounts", "User")._default_manager
    cases, shapes, rows = set(), set(), []
    for pk, username in users.order_by("pk").values_list("pk", "username"):
        case, shape = case_key(username), shape_key(username)
        rows.append((case, shape, pk if case in cases or shape in shapes else 0, pk))
        cases.add(case)
        shapes.add(shape)
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_user SET case_key = %s, shape_key = %s, namesake = %s WHERE id = %s", rows
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_token_names")]

    operations = [
        # `restore` has dropped this index already, to load names that only SQLite told apart.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS one_account_a_name",
            state_operations=[migrations.RemoveConstraint("user", "one_account_a_name")],
        ),
        migrations.AlterModelManagers("user", []),
        migrations.AlterField(
            "user", "username", models.CharField(max_length=150, unique=True, validators=[validate_username])
        ),
        migrations.AddField(
            "user",
            "case_key",
            models.CharField(default="", editable=False, max_length=32),
            preserve_default=False,
        ),
        migrations.AddField(
            "user",
            "shape_key",
            models.CharField(default="", editable=False, max_length=32),
            preserve_default=False,
        ),
        migrations.AddField("user", "namesake", models.PositiveBigIntegerField(default=0, editable=False)),
        migrations.RunPython(give_keys),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=("case_key", "namesake"), name="one_account_a_name_in_any_case"),
        ),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=("shape_key", "namesake"), name="one_account_a_name_by_its_look"),
        ),
    ]
