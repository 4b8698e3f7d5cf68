"""Namesakes, linked opponents, and bouts that both fighters submit. Everyone here is fictional."""

import pytest

from common.errors import Conflict, Forbidden
from registry.models import RecordEntry
from registry.review.flags import profile_flags
from registry.services.profiles import create_profile
from registry.services.submitting import submit, submit_all
from registry.services.verifying import link_opponent, verify
from tests.registry.services.stored import flag_codes, fresh, notification_texts, records
from tests.support.registry import bout


def test_namesakes_stay_apart_and_an_opponent_stays_text_until_linked(reviewer, player, mara):
    first, second = create_profile(reviewer, "Bruno Vale"), create_profile(reviewer, "Bruno Vale")
    assert [flag.profile for flag in profile_flags(first) if flag.code == "namesake"] == [second]
    entry = submit(player, mara, bout(opponent_name="Bruno Vale"))
    verify(reviewer, [entry])
    assert records(mara, first, second) == ["1–0–0", "0–0–0", "0–0–0"]
    with pytest.raises(Forbidden):
        submit(player, mara, bout(1, opponent=first))
    link_opponent(reviewer, entry, first)
    link_opponent(reviewer, entry, second)
    assert records(mara, first, second) == ["1–0–0", "0–0–0", "0–1–0"]


def test_an_ambiguous_name_asks_which(reviewer, player, client):
    namesakes = [create_profile(reviewer, "Bruno Vale", gym=gym) for gym in ("North Gym", "South Gym")]
    client.force_login(player)
    page = client.get("/my-card/", {"name": "brúno VALE"})
    assert list(page.context["found"]) == namesakes
    assert "North Gym" in page.text
    assert "South Gym" in page.text


def test_a_bout_that_two_namesakes_tell_of_is_linked_to_neither(reviewer, player, mara):
    for _ in range(2):
        submit(reviewer, create_profile(reviewer, "Bruno Vale"), bout(0, "loss", opponent_name="Mara Quill"))
    entry = submit(player, mara, bout(opponent_name="Bruno Vale"))
    verify(reviewer, [entry])
    assert fresh(entry).opponent is None


@pytest.mark.parametrize("order", ["first only", "together", "one after the other"])
def test_a_bout_that_both_submit_is_one_bout_on_both_records(reviewer, player, rival, mara, ines, order):
    hers = submit(player, mara, bout(opponent_name="the kestrel"))
    if order == "one after the other":
        verify(reviewer, [hers])
    theirs = submit(rival, ines, bout(0, "loss", opponent_name="Mara Quill", day=None))
    assert flag_codes(theirs) == ["same_bout"]
    verify(reviewer, {"first only": [hers], "together": [hers, theirs]}.get(order, [theirs]))
    assert list(RecordEntry.objects.standing()) == [hers]
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    assert any("verified" in text and "Mara Quill" in text for text in notification_texts(rival))


def test_two_bouts_in_one_night_stay_two_when_both_submit_them(reviewer, player, rival, mara, ines):
    verify(reviewer, submit_all(player, mara, [bout(opponent_name="Ines Roque")]))
    verify(reviewer, submit_all(rival, ines, [bout(0, "loss", opponent_name="Mara Quill") for _ in range(2)]))
    verify(reviewer, submit_all(player, mara, [bout(opponent_name="Ines Roque")]))
    assert records(mara, ines) == ["2–0–0", "0–2–0"]


def test_when_two_fighters_disagree_the_reviewer_sees_both(reviewer, player, rival, mara, ines, client):
    hers = submit(player, mara, bout(opponent_name="Ines Roque"))
    theirs = submit(rival, ines, bout(opponent_name="Mara Quill"))
    client.force_login(reviewer)
    page = client.get(f"/admin/registry/queue/{mara.pk}/change/").text
    assert "Mara Quill v Ines Roque" in page
    assert "Win for Inês Roque" in " ".join(page.split())
    with pytest.raises(Conflict, match="contradicts"):
        verify(reviewer, [hers, theirs])
    verify(reviewer, [hers])
    with pytest.raises(Conflict, match="contradicts"):
        verify(reviewer, [theirs])
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    verify(reviewer, [theirs], separate_bouts=True)
    assert records(ines) == ["1–1–0"]


def test_a_bare_year_does_not_take_the_only_bout_that_a_whole_date_could_be(reviewer, mara, ines):
    for profile, other, result, dates in [
        (ines, mara, "loss", [(5, None), (8, None)]),
        (mara, ines, "win", [(None, None), (5, 1)]),
    ]:
        bouts = [bout(0, result, opponent_name=other.name, year=2010, month=m, day=d) for m, d in dates]
        verify(reviewer, submit_all(reviewer, profile, bouts))

    assert RecordEntry.objects.verified().count() == 2
