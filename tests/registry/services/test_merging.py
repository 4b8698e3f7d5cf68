"""Merging two profiles of one person. Everyone here is fictional."""

import pytest

from common.errors import Conflict
from registry.models import Card, Profile
from registry.services.claims import register
from registry.services.merging import merge
from registry.services.profiles import create_profile
from registry.services.submitting import submit_all
from registry.services.verifying import verify
from registry.signals import cards_changed
from tests.registry.services.stored import fresh, records
from tests.support.registry import bout, carded_crew, consenting_person, verified_bouts


def test_a_merge_counts_shared_bouts_once(reviewer, player, client):
    keep = create_profile(reviewer, "Mara Quill")
    duplicate = consenting_person(reviewer, "M. Quill", player, gym="Harbour Gym")
    verify(reviewer, submit_all(reviewer, keep, [bout(n) for n in range(6)]))
    shared = [bout(4, opponent_name="OPPONENT 4"), bout(5, month=None, day=None)]
    verify(reviewer, submit_all(reviewer, duplicate, [*shared, bout(6), bout(7), bout(8)]))
    crew = carded_crew(reviewer, cornered=[keep, duplicate])
    heard = {}

    def listen(replaced_by, **kwargs):
        heard.update(replaced_by)

    cards_changed.connect(listen)
    merge(reviewer, keep, duplicate)

    keep, duplicate = fresh(keep), fresh(duplicate)
    assert (keep.record, keep.tier, keep.owner, keep.gym) == ("9–0–0", "prospect", player, "Harbour Gym")
    assert (duplicate.merged_into, duplicate.listed) == (keep, False)
    assert list(Profile.objects.current().named("m. quill")) == [keep]
    assert {card.id for card in Card.objects.published().exclude(profile=None)} == {
        keep.fighter_card_id,
        crew.corner_card_id,
    }
    assert heard == {duplicate.fighter_card_id: keep.fighter_card_id}
    assert crew.cornerings.verified().get().fighter == keep
    assert client.get(f"/fighters/{duplicate.pk}/").url == f"/fighters/{keep.pk}/"


def test_a_merge_keeps_two_bouts_of_one_night_and_corrects_the_opponent(reviewer, ines):
    keep, duplicate = create_profile(reviewer, "Mara Quill"), create_profile(reviewer, "Mara Quill")
    verify(reviewer, submit_all(reviewer, keep, [bout(opponent=ines)]))
    verify(
        reviewer, submit_all(reviewer, duplicate, [bout(opponent=ines), bout(opponent_name="The Kestrel")])
    )
    assert records(ines) == ["0–2–0"]
    merge(reviewer, keep, duplicate)
    assert records(keep, ines) == ["2–0–0", "0–1–0"]


def test_people_who_cannot_be_one_are_not_merged(reviewer, mara, ines, make_user):
    opponent = create_profile(reviewer, "Mara Quill")
    verified_bouts(reviewer, mara, wins=1, opponent=opponent)
    unproven = register(make_user("newcomer"), "Mara Quill").profile
    for other, code in [(ines, "two_owners"), (opponent, "opponents"), (unproven, "unverified")]:
        with pytest.raises(Conflict) as refusal:
            merge(reviewer, mara, other)
        assert refusal.value.code == code
