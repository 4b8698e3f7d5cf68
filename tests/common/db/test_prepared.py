from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from accounts.models import Notification, User
from common.db.prepared import insert, prepared, save_fields


def notes_of(user_id, text):
    unread = Notification.objects.filter(read=False, text=text, user=user_id)
    return unread.select_related("user").defer("path")


def test_a_prepared_query_gives_what_the_plain_one_does_whatever_it_was_first_asked(
    player, rival, django_assert_num_queries
):
    for user, text, read in [
        (player, "a", False),
        (player, "a", True),
        (rival, "a", False),
        (rival, "'%s", False),
    ]:
        Notification.objects.create(user=user, text=text, read=read)
    quick = prepared(notes_of)

    for asked in [(player.pk, "a"), (rival.pk, "a"), (rival.pk, "'%s"), (player.pk, "'%s")]:
        assert quick(*asked) == list(notes_of(*asked))
    assert quick(10**30, "a") == []
    with django_assert_num_queries(1):
        [note] = quick(player.pk, "a")
        assert (note.user.username, note.created_at.tzinfo is None) == ("player", False)
    assert note.get_deferred_fields() == {"path"}


def test_threads_that_share_a_prepared_query_each_get_their_own_rows(transactional_db):
    users = User.objects.bulk_create(User(username=f"user{number}") for number in range(4))
    name_of = prepared(lambda pk: User.objects.filter(pk=pk).values_list("username", flat=True))

    def names(user):
        try:
            return {name for _ in range(100) for name in name_of(user.pk)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        assert list(pool.map(names, users)) == [{user.username} for user in users]


def test_rows_written_the_quick_way_read_back_as_they_were_given(player):
    texts = [f"'%s\" {number}" for number in range(40)]
    insert(Notification(user=player, text=text) for text in texts)
    first, *rest = Notification.objects.order_by("pk")
    assert [note.text for note in (first, *rest)] == texts

    first.read, first.text, first.path = True, "é", "not saved"
    save_fields(first, "read", "text")

    assert list(Notification.objects.filter(read=True).values_list("text", "path")) == [("é", "")]
