from bouts.games.fisto.card_faces import BACK, card_art
from games.fisto.cards import catalogue


def test_how_to_play_shows_every_card_and_says_that_it_is_unofficial(client, db):
    page = client.get("/rules/fisto/").text
    assert all(card.name in page for card in catalogue().values())
    assert "unofficial" in page


def test_print_and_play_has_a_page_of_rules_and_fourteen_sheets_of_cards(client, db):
    pdf = client.get("/rules/fisto/print-and-play.pdf")
    assert pdf["Content-Type"] == "application/pdf"
    assert b"/Count 15\n" in pdf.content


def test_every_card_has_a_picture_of_its_own():
    assert len({card_art(id) for id in (*catalogue(), BACK)}) == len(catalogue()) + 1
