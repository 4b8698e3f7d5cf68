import pytest
from django.db import connection
from django.forms.models import model_to_dict

from accounts.models import User
from bouts.models import Bout, Seat, Status
from common.db.plain_sql import Columns, insert, save_fields, select
from common.push.feeds import Position
from tests.support.bouts import start_bout


def test_rows_read_as_the_orm_reads_them(player, rival):
    bout = start_bout(player, rival)

    for row in (bout, bout.seats.first(), User.objects.get(pk=player.pk)):
        [read] = Columns(type(row)).where("id = %s", row.pk)
        assert repr(model_to_dict(read)) == repr(model_to_dict(row))


def test_a_column_that_is_left_out_is_read_when_it_is_wanted(player, rival):
    bout = start_bout(player, rival)

    [read] = Columns(Bout, without={"setup"}).where("id = %s", bout.pk)

    assert read.get_deferred_fields() == {"setup"}
    assert read.setup == bout.setup


def test_a_number_too_large_for_a_column_matches_nothing(player):
    assert Columns(User).where("id = %s", 10**30) == []


def test_rows_written_the_quick_way_read_back_as_they_were_given(player, rival):
    bout, views = start_bout(player, rival), [{"text": f"'%s\" {number}"} for number in range(250)]
    insert(Seat(bout=bout, number=number, view=view) for number, view in enumerate(views, 2))
    first, *rest = bout.seats.all()[2:]
    assert [seat.view for seat in (first, *rest)] == views

    first.missed, first.prompt, first.bot = 3, {"id": "é"}, "not saved"
    save_fields(first, "missed", "prompt")

    assert list(Seat.objects.filter(missed=3).values_list("prompt", "bot")) == [({"id": "é"}, "")]


def test_json_is_written_as_the_orm_writes_it(player, rival):
    quick, usual = start_bout(player, rival).seats.all()
    quick.view = usual.view = {1: [Position(2, (0.5, None))], "status": Status.LIVE}
    save_fields(quick, "view")
    usual.save()

    views = list(Seat.objects.values_list("view", flat=True))
    assert views == [{"1": [[2, [0.5, None]]], "status": "live"}] * 2


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL prepares statements")
def test_a_plain_statement_that_is_used_again_is_prepared_and_the_orms_is_not(db):
    for pk in range(5):
        select("SELECT missed FROM bouts_seat WHERE id = %s", pk)
        list(Seat.objects.filter(pk=1).values("missed"))

    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        prepared = [statement for (statement,) in cursor.fetchall()]
    assert "SELECT missed FROM bouts_seat WHERE id = $1" in prepared
    assert not [statement for statement in prepared if '"bouts_seat"."missed"' in statement]
