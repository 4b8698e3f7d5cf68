"""The `flush` command, which empties the whole site."""

from typing import Any

from django.core.management.commands import flush

from common import audit


class Command(flush.Command):
    """Django's flush, which empties the whole site and so must get past the audit log's trigger."""

    def handle(self, **options: Any) -> None:
        audit.allow_flush(options["database"])
        try:
            super().handle(**options)
        finally:
            audit.protect(options["database"])
