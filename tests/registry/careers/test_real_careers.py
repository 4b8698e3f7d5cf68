"""How varied the cards of the real careers in ../shared/data are. Run it with `-s` to see the figures."""

from collections import Counter, defaultdict
from datetime import date

import pytest

from games.trading.cards.people import career_cards, reference_fighter
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import Discipline, Tier
from registry.careers.career import Career, CountedBout
from registry.careers.earning import earned_by
from registry.imports.findings import Options
from registry.imports.reading.records_file import read_records

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cards(shared_data):
    careers = defaultdict(Career)
    for bout in read_records((shared_data / "mma_results.csv").read_bytes(), Options(), date.max).bouts:
        for side in (bout, bout.from_the_other_side()):
            counted = CountedBout(side.result, Discipline.MMA, True, side.method, side.round)
            careers[side.fighter.ref].add_bout(counted, side.date.earliest)
    earned = [card for career in careers.values() if (card := earned_by(career))]
    assert len(earned) == 2_110
    return earned


def shifts(card):
    return tuple(source["record"] for source in card.stat_sources.values())


def test_real_careers_make_cards_of_their_own(cards):
    unmoved = sum(not any(shifts(card)) for card in cards) / len(cards)
    alike = Counter((card.stats, card.signature_id) for card in cards)
    commonest = max(alike.values()) / len(cards)
    print(f"Unmoved {unmoved:.1%}, different {len(alike)}, commonest {commonest:.1%}")
    assert unmoved <= 0.15
    assert len(alike) >= 500
    assert commonest <= 0.08


def test_every_signature_is_earned_and_none_by_more_than_a_quarter(cards):
    holders = Counter(card.signature_id for card in cards)
    print(", ".join(f"{id} {count / len(cards):.1%}" for id, count in holders.most_common()))
    assert holders.keys() == SIGNATURES.keys()
    assert max(holders.values()) <= len(cards) / 4


def test_the_shapes_that_balance_is_measured_with_are_real_and_reach_every_extreme(cards):
    plain = reference_fighter(Discipline.MMA, Tier.PROSPECT).stats
    measured = {
        (tuple(own - base for own, base in zip(card.stats, plain, strict=True)), card.signature.id)
        for card in career_cards(Discipline.MMA, Tier.PROSPECT)
    }
    assert measured <= {(shifts(card), card.signature_id) for card in cards}
    assert {signature for _, signature in measured} == SIGNATURES.keys()
    for points in zip(*(shape for shape, _ in measured), strict=True):
        assert (min(points), max(points)) == (-2, 2)
