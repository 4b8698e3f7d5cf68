"""The back of a card: its words, and its image. Everyone here is fictional."""

from datetime import timedelta
from io import BytesIO

from django.utils import timezone
from PIL import Image

from registry.services.profiles import withdraw_consent
from registry.services.submitting import submit, submit_all
from registry.services.verifying import verify
from tests.registry.samples import block
from tests.support.registry import bout, carded_crew, carded_fighter, consenting_person, verified_title


def back_of(api, card_id):
    return api().get(f"/api/v1/cards/{card_id}/back/").json()


def add(reviewer, profile, *submissions):
    verify(reviewer, submit_all(reviewer, profile, list(submissions)))


def test_a_back_has_the_career_in_brief_and_the_latest_five_fights_that_count(reviewer, api):
    mara = consenting_person(reviewer, "Mara Quill", gym="Quay Gym", country="PT")
    soon = timezone.localdate() + timedelta(days=1)
    add(
        reviewer,
        mara,
        *(bout(n, year=2010 + n, month=3, day=1, opponent_name=f"Rival {n}", method="ko") for n in range(5)),
        bout(5, "loss", year=2016, month=None, day=None, opponent_name="Last", method="decision", round=8),
        bout(6, year=2017, kind="exhibition"),
        bout(7, year=soon.year, month=soon.month, day=soon.day),
    )
    verified_title(reviewer, mara, "national")

    back = back_of(api, mara.fighter_card_id)

    assert back["home"] == "Quay Gym · Portugal"
    assert [figure["value"] for figure in back["figures"]] == ["5", "1", "0", "2010–2016"]
    assert back["wins_by"] == {"knockout": 5, "submission": 0, "decision": 0, "other": 0}
    assert [title.split(",")[0] for title in back["titles"]] == ["National title"]
    assert back["signature"] == "Heavy Hands"
    assert [(line["mark"], line["name"], line["when"]) for line in back["lines"]] == [
        ("L", "Last", "2016"),
        *(("W", f"Rival {n}", f"Mar {2010 + n}") for n in (4, 3, 2, 1)),
    ]
    assert back["lines"][0]["how"] == "Decision · Round 8"


def test_a_withdrawn_person_is_gone_at_once_from_every_back(reviewer, api, client, kept):
    mara, odile = carded_fighter(reviewer), carded_fighter(reviewer, "Odile Varga")
    cutman = carded_crew(reviewer, cornered=[odile])
    add(reviewer, mara, bout(8, year=2021, opponent=odile), bout(9, year=2022, opponent_name="Odile Varga"))
    cards = (mara.fighter_card_id, cutman.corner_card_id)
    assert all("Odile" in str(back_of(api, card)) for card in cards)
    before = [client.get(f"/cards/{card}/back.png") for card in cards]

    withdraw_consent(reviewer, odile)

    assert not any("Odile" in str(back_of(api, card)) for card in cards)
    assert [line["name"] for line in back_of(api, cards[0])["lines"][:2]] == ["Retired fighter"] * 2
    for card, old in zip(cards, before, strict=True):
        assert "no-cache" in old["Cache-Control"]
        assert (
            client.get(f"/cards/{card}/back.png", headers={"If-None-Match": old["ETag"]}).status_code == 200
        )
    assert kept() == []
    assert client.get(f"/cards/{odile.fighter_card_id}/back.png").status_code == 410


def test_a_career_of_only_totals_lists_its_blocks_and_claims_no_methods(reviewer, api):
    mara = consenting_person(reviewer, "Mara Quill")
    verify(reviewer, [submit(reviewer, mara, block(wins=58, losses=9))])
    back = back_of(api, mara.fighter_card_id)
    assert (back["wins_by"], back["heading"]) == (None, "Attested bouts")
    assert [(line["result"], line["mark"], line["name"]) for line in back["lines"]] == [
        (None, "58–9–0", "Attested by Gym")
    ]


def test_a_back_is_drawn_whatever_was_typed(reviewer, client):
    mara = carded_fighter(reviewer, "W" * 120, gym="𓀀𓀁" * 30, country="TH")
    add(reviewer, mara, bout(9, year=2022, opponent_name="𓀀" * 120, event="W" * 200, method_text="น็อก" * 50))
    png = client.get(f"/cards/{mara.fighter_card_id}/back.png").content
    assert Image.open(BytesIO(png)).size == (
        750,
        1050,
    )


def test_the_catalogues_cards_share_one_back_with_no_career(client, api, db):
    assert client.get("/cards/jab/back.png").content == client.get("/cards/house-judo/back.png").content
    assert back_of(api, "jab")["code"] == "no_back"
