import re

import pytest

from games.fightcard.catalogue import arts
from registry.card_art.pictograms.drawings import drawing_names

pytestmark = pytest.mark.django_db


def test_every_card_has_a_drawing():
    assert {move.picture for art in arts().values() for move in art.moves} <= set(drawing_names())


def test_the_page_shows_every_deck_and_its_examples_do_what_their_captions_say(client):
    page = client.get("/rules/fightcard/")
    assert all(move.name in page.text for art in arts().values() for move in art.moves)
    assert "unofficial" in page.text
    red = {key: mat.halves[0] for key, mat, _ in page.context["examples"]}
    assert [play.result for play in red["attacks"].row] == ["blocked", "landed", "held"]
    assert red["stacks"].dealt == 3
    assert red["combos"].combo["marks"] == ["1", "1", "3"]


@pytest.mark.slow
def test_the_api_gives_the_rules_the_decks_and_a_pdf_with_four_sheets_for_each_art(client):
    rules = client.get("/api/v1/rules/fightcard/").json()
    assert [art["id"] for art in rules["components"]["arts"]] == list(arts())
    assert rules["topics"][-1]["title"] == "Winning"

    pdf = client.get(rules["print"])
    assert pdf["Content-Type"] == "application/pdf"
    assert len(re.findall(rb"/Type /Page\b", pdf.content)) == 1 + 4 * len(arts())
    bookmarks = re.findall(rb"/Title \(([\w ]+)\)", pdf.content)
    assert [title.decode() for title in bookmarks] == ["The rules", *(art.name for art in arts().values())]
