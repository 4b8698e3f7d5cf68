"""The PDF of a gym's cards."""

import re

import pytest

from registry.organisations import leaving
from tests.support.organisations import carded_member
from tests.support.photos import near, opened
from tests.support.registry import carded_fighter


def page_count(pdf):
    return int(re.search(rb"/Count (\d+)", pdf)[1])


@pytest.mark.slow
def test_a_print_shop_gets_each_side_on_a_page_whose_bleed_continues_the_frame(api, gym, coach, reviewer):
    carded_member(reviewer, gym)

    shop, home = (
        api(coach).get(f"/api/v1/organisations/{gym.pk}/print/?{query}").content
        for query in ("layout=shop", "copies=9")
    )

    assert (page_count(shop), page_count(home)) == (2, 2)
    millimetres = [
        round(float(side) / 72 * 25.4) for side in re.search(rb"MediaBox \[0 0 (\S+) (\S+)\]", shop).groups()
    ]
    assert millimetres == [69, 94]
    front, back = map(opened, re.findall(rb"stream\n(\xff\xd8.*?\xff\xd9)\nendstream", shop, re.DOTALL))
    assert front.size == back.size == (822, 1122)
    assert front.tobytes() != back.tobytes()
    for outside, inside in (
        ((0, 500), (37, 500)),
        ((821, 500), (784, 500)),
        ((400, 0), (400, 37)),
        ((0, 0), (37, 37)),
    ):
        assert near(front.getpixel(outside), front.getpixel(inside))


def test_only_the_published_cards_of_the_roster_can_be_chosen(api, gym, coach, reviewer):
    gone = carded_member(reviewer, gym)
    leaving.remove(coach, gone)
    path = f"/api/v1/organisations/{gym.pk}/print/"

    for card in (gone.profile.fighter_card_id, carded_fighter(reviewer).fighter_card_id, "jab"):
        assert "not a published card of somebody" in api(coach).get(f"{path}?cards={card}").json()["detail"]
    assert "Choose from 1 to 100" in api(coach).get(path).json()["detail"]
