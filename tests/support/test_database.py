"""What one test commits never reaches the next, and a saved site comes back whole."""

import pytest
from django.db import DatabaseError, connection

from common.models import AuditEntry
from registry.models import Card
from tests.support.database import SavedRows
from tests.support.registry import carded_fighter
from tests.support.tables import every_table


def test_saved_rows_come_back_as_they_were_and_the_audit_log_is_guarded_again(transactional_db, reviewer):
    carded_fighter(reviewer)
    saved, before = SavedRows(), every_table()
    carded_fighter(reviewer, "Ida Thorn")
    Card.objects.update(purse=99)

    saved.restore()

    assert every_table() == before
    with pytest.raises(DatabaseError, match="cannot be edited"), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {AuditEntry._meta.db_table}")
