from django.forms.models import model_to_dict

from accounts.models import User
from bouts.models import Bout, Seat
from common.db.plain_sql import Columns, insert, save_fields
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
