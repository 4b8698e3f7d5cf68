"""The stoppages that an attested block may give. Everyone here is fictional."""

import pytest

from registry.models import AttestedBlock
from registry.review.submission_details import facts
from registry.services.verifying import verify
from tests.support.registry import consenting_person

BLOCK = {
    "wins": 18,
    "losses": 8,
    "draws": 0,
    "first_year": 2001,
    "last_year": 2009,
    "discipline": "boxing",
    "bout_class": "pro",
    "attested_by": "Quay Gym",
}


@pytest.fixture
def mara(reviewer, player):
    return consenting_person(reviewer, "Mara Quill", owner=player)


def test_stoppages_typed_on_the_form_reach_the_reviewer_the_card_and_its_proof(mara, client, reviewer, api):
    client.force_login(mara.owner)
    typed = BLOCK | {"wins_by_stoppage": 15, "losses_by_stoppage": 0}
    assert client.post("/my-card/add/block/", typed).status_code == 302
    block = AttestedBlock.objects.get()
    assert {("Wins by stoppage", "15"), ("Losses by stoppage", "0")} <= set(facts(block, mara.pk, None))

    verify(reviewer, [block])

    proof = api().get(f"/api/v1/cards/{mara.fighter_card_id}/proof/").json()
    assert proof["record"]["attested"][0].items() >= typed.items()
    assert proof["signature"] == api().get(f"/api/v1/cards/{mara.fighter_card_id}/").json()["signature"]
    assert proof["signature"]["id"] == "heavy_hands"
    page = client.get(f"/cards/{mara.fighter_card_id}/").text
    assert "Wins by stoppage: 15. Losses by stoppage: 0." in page
    assert "Won 15 of 26 bouts by knockout or technical knockout." in page


def test_a_program_need_not_give_stoppages(mara, api, player):
    block = api(player).post("/api/v1/blocks/", BLOCK).json()
    assert (block["wins_by_stoppage"], block["losses_by_stoppage"]) == (None, None)


@pytest.mark.parametrize(("field", "count"), [("wins_by_stoppage", 19), ("losses_by_stoppage", 9)])
def test_more_stoppages_than_bouts_are_refused(mara, api, player, field, count):
    reply = api(player).post("/api/v1/blocks/", BLOCK | {field: count})
    assert (reply.status_code, list(reply.json()["fields"])) == (400, [field])
    assert f"({count - 1})" in reply.json()["detail"]
