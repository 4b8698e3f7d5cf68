from tests.support.news import store_sentence


def test_opening_the_page_marks_notifications_read_and_shows_their_text_as_text(client, player, rival):
    store_sentence(player, "<b>Nok</b> challenges you", "/play/")
    store_sentence(rival, "For somebody else")
    client.force_login(player)
    assert client.get("/account/").context["unread_notifications"] == 1

    page = client.get("/notifications/").text

    assert "&lt;b&gt;Nok&lt;/b&gt; challenges you" in page
    assert "somebody else" not in page
    assert client.get("/account/").context["unread_notifications"] == 0


def test_the_api_marks_read_only_up_to_the_one_named(api, player):
    for text in ("first", "second", "third"):
        store_sentence(player, text)

    api(player).post(f"/api/v1/notifications/{player.notifications.get(stored_text='second').pk}/read/")

    assert [
        row["text"] for row in api(player).get("/api/v1/notifications/?read=false").json()["results"]
    ] == ["third"]
