"""An event's log: what its lines say, and filtering them."""

from operations.personal_data.deleting import delete_account


def test_the_actor_filter_ignores_case_in_any_script(desk, make_user):
    event = desk(accounts=[make_user("Žofie"), make_user("Ирина")], start=False)

    assert [line["text"] for line in event.read("log", actor="žOFIE")] == ["Žofie signed up"]
    assert [line["text"] for line in event.read("log", actor="ирина")] == ["Ирина signed up"]


def test_the_actor_filter_finds_a_deleted_account_and_nothing_for_an_unknown_name(desk, player):
    event = desk(1, accounts=[player])
    event.favourites_win()
    delete_account(player)
    player.refresh_from_db()

    assert "event.joined" in [line["action"] for line in event.read("log", actor=player.username)]
    assert None in [line["actor"] for line in event.read("log")]
    assert event.read("log", actor="nobody") == []


def test_the_log_still_reads_when_somebody_in_a_match_that_was_taken_back_has_gone(desk):
    event = desk(4)
    event.do(f"matches/{event.match('P1', 'P4')['id']}/result", absent=[event.entry("P4").pk])
    event.confirmed("take-back")
    event.do(event.about("P4", "drop"))

    assert "P1 v a former entrant: P1 wins by forfeit" in [line["text"] for line in event.read("log")]
