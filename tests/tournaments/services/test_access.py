"""What an event's co-organisers may do. `tests/access` walks every route as every kind of caller."""


def test_only_organisers_get_guests_links_and_a_co_organiser_cannot_remove_the_owner(
    desk, api, player, administrator
):
    event = desk(2, accounts=[player])

    for client in (api(), api(player), api(administrator)):
        assert {entry["link"] for entry in client.get(f"{event.path}entries/").json()["results"]} == {None}

    event.do("appoint", username="player")
    assert event.post("timer", player).status_code == 200
    assert event.post("dismiss", player, username="organiser").json()["code"] == "owner"
