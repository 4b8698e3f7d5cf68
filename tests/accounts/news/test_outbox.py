import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts import notifications, tasks
from accounts.models import News, User
from accounts.news.kinds import Kind
from accounts.news.outbox import announce
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from decks import notifications as deck_news
from operations.personal_data.deleting import delete_account
from registry.services.rejecting import reject
from registry.services.submitting import submit
from registry.services.verifying import change_title_level
from tests.support.bouts import start_bout
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.news import store_sentence, told
from tests.support.registry import bout, carded_fighter, consenting_person, verified_title


def challenge(host, other):
    return lobby.open_table(host, read_table_request({"game": "fisto", "opponents": [other.username]}))


def test_news_follows_a_rename_and_a_deletion_because_it_holds_no_name(player, rival, api):
    table = challenge(player, rival)
    assert list(News.objects.values_list("kind", "subject_id", "facts")) == [
        ("bout.challenged", str(table.pk), {"by": player.pk})
    ]
    User.objects.filter(pk=player.pk).update(username="100%(x)s")

    [row] = api(rival).get("/api/v1/notifications/").json()["results"]
    assert (row["kind"], row["text"]) == (
        "bout.challenged",
        "100%(x)s challenges you to a bout of Super Fisto",
    )
    assert row["page"].endswith(table.get_absolute_url())

    delete_account(player)
    assert told(rival, "challenges") == [
        f"Deleted player {player.pk} challenges you to a bout of Super Fisto"
    ]


def test_news_of_something_deleted_says_so_and_links_to_nothing(player):
    deck = make_deck(player)
    announce(deck_news.CARD_RETIRED, deck, [player.pk])
    deck.delete()

    assert player.notifications.get().wording[:2] == (
        "This was about a deck that you have since deleted.",
        "",
    )


def test_news_of_a_match_outlives_the_match(player, rival):
    event = Desk(rival, guests=3, accounts=[player], format="swiss", automatic=True)
    before = told(player)
    event.confirmed("take-back")

    assert not event.event.matches.exists()
    assert told(player, "is at table") == before == ["Test Open: Round 1 is at table 1."]


def test_a_decisions_news_never_takes_the_reason_of_a_later_one(player, reviewer):
    entry = submit(reviewer, consenting_person(reviewer, "Mara Quill", player), bout(), [])
    reject(reviewer, [entry], "The link is dead.")
    assert told(player)[0].endswith("was rejected: The link is dead.")

    type(entry).objects.update(status="pending")
    reject(reviewer, [entry], "It shows somebody else.")

    later, earlier = told(player, "rejected")
    assert later.endswith("was rejected: It shows somebody else.")
    assert earlier.endswith("was rejected.")


def test_a_corrected_title_is_told_with_its_new_level(player, reviewer):
    title = verified_title(reviewer, consenting_person(reviewer, "Mara Quill", player), "regional")

    change_title_level(reviewer, title, "world")

    assert told(player, "corrected") == [f"The level of “{title}” was corrected, and is now: World."]


def test_a_sentence_stored_by_release_1_is_shown_as_it_was(player, api):
    store_sentence(player, "100% of Nok's bouts", "/play/")

    [row] = api(player).get("/api/v1/notifications/").json()["results"]

    assert (row["kind"], row["text"], row["page"][-6:]) == (None, "100% of Nok's bouts", "/play/")


def test_a_longer_list_of_news_takes_no_more_queries(player, rival, reviewer, api):
    def add_news():
        start_bout(player, rival, game="fisto")
        challenge(rival, player)
        Desk(rival, guests=1, accounts=[player], automatic=True)
        announce(deck_news.CARD_RETIRED, make_deck(player), [player.pk])
        reject(reviewer, [submit(reviewer, profile, bout(50 + News.objects.count()), [])], "No proof.")

    def read():
        with CaptureQueriesContext(connection) as queries:
            rows = program.get("/api/v1/notifications/").json()["results"]
        return len(rows), len(queries)

    profile, program = carded_fighter(reviewer, owner=player), api(player)
    add_news()
    rows, queries = read()
    add_news()

    assert read() == (rows + 5, queries)


def test_news_is_rolled_back_with_its_change(player, rival):
    with transaction.atomic():
        challenge(player, rival)
        transaction.set_rollback(True)

    assert not News.objects.exists()


def test_a_name_cannot_be_stored_as_a_fact_nor_a_code_be_used_twice(player):
    with pytest.raises(ValueError, match="is text"):
        announce(notifications.ROLE_SET, player, [player.pk], role="Mara Quill")
    with pytest.raises(ValueError, match="Two kinds"):
        Kind("account.role_set", notifications.ROLE_SET.about, "Again.")


def test_news_is_forgotten_after_a_year_and_stored_sentences_are_not(player, time_machine):
    store_sentence(player, "From release 1")
    announce(notifications.TOKENS_REVOKED, player, [player.pk])
    time_machine.move_to(News.objects.get().created_at + tasks.NEWS_KEPT_FOR / 2)
    announce(notifications.ROLE_SET, player, [player.pk], role="member")
    time_machine.shift(tasks.NEWS_KEPT_FOR * 0.51)

    tasks.forget_old_news()

    assert told(player) == ["Your role is now: member.", "From release 1"]
    assert News.objects.count() == 1
