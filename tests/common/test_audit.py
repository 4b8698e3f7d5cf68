import pytest
from django.db import IntegrityError, connection, transaction
from selectolax.lexbor import LexborHTMLParser

from common import audit
from common.models import AuditEntry, ImmutableError


@pytest.fixture
def entry(player):
    audit.record(player, "test.decide", player, points=3)
    return AuditEntry.objects.get()


def test_code_cannot_change_or_delete_an_entry(entry):
    for tamper in (entry.save, entry.delete, AuditEntry.objects.update, AuditEntry.objects.all().delete):
        with pytest.raises(ImmutableError):
            tamper()


@pytest.mark.parametrize(
    "sql", ["UPDATE common_auditentry SET action = 'x'", "DELETE FROM common_auditentry"]
)
def test_the_database_itself_refuses_to_change_an_entry(entry, sql):
    with pytest.raises(IntegrityError, match="cannot be edited"), transaction.atomic():
        connection.cursor().execute(sql)


def test_an_administrator_can_read_the_log_but_not_edit_it(client, administrator, entry):
    client.force_login(administrator)
    url = f"/admin/common/auditentry/{entry.pk}/"

    row = LexborHTMLParser(client.get("/admin/common/auditentry/").text).css("#result_list tbody td")
    assert [cell.text() for cell in row] == [
        "player",
        "Test decide",
        "player",
        "player",
        "Points: 3",
    ]
    assert "test.decide" in client.get(url + "change/").text
    assert client.post(url + "change/", {"action": "x"}).status_code == 403
    assert client.post(url + "delete/", {"post": "yes"}).status_code == 403


def test_an_actor_is_found_in_another_case_outside_ascii(api, make_user, reviewer):
    actor = make_user("Émile")
    audit.record(actor, "site.set_up", actor)

    for query in ("actor", "search"):
        assert len(api(reviewer).get("/api/v1/audit-log/", {query: "émile"}).json()["results"]) == 1
