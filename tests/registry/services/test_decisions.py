"""Reclassifying a bout, revoking an event, and who may decide. Everyone here is fictional."""

import pytest

from accounts.services.administration import Role, set_role
from common.errors import Forbidden
from registry.models import Card, Profile, Title
from registry.services import queue
from registry.services.claims import claim_profile
from registry.services.merging import merge
from registry.services.profiles import create_profile, give_consent
from registry.services.rejecting import revoke, revoke_event
from registry.services.submitting import edit_entry, submit
from registry.services.verifying import link_opponent, verify
from tests.registry.services.stored import fresh, records
from tests.support.registry import bout, carded_fighter, verified_bouts


def test_reclassifying_one_of_ten_bouts_drops_the_card_and_says_why(reviewer, mara, client):
    entry = verified_bouts(reviewer, mara, wins=10)[0]
    edit = entry.copy_details()
    edit.kind = "exhibition"
    verify(reviewer, [edit_entry(reviewer, entry, edit)])
    before, after = Card.objects.get(profile=mara).revisions.order_by("number")
    assert (before.tier, after.tier, after.wins) == ("contender", "prospect", 9)
    assert "A bout was reclassified as an exhibition" in client.get(f"/cards/{mara.fighter_card_id}/").text


def test_one_action_revokes_an_event_and_recomputes_every_card(reviewer, player, mara, ines):
    bystander = carded_fighter(reviewer, "Tom Ferris")
    verified_bouts(reviewer, bystander, wins=1, event="Phantom Night", year=2011)
    verified_bouts(reviewer, mara, wins=9)
    verified_bouts(reviewer, ines, wins=2)
    (invented,) = verified_bouts(reviewer, mara, wins=1, opponent=ines, event="Phantom Night", year=2010)
    title = submit(player, mara, Title(name="Phantom Belt", discipline="boxing", year=2010, entry=invented))
    verify(reviewer, [title], levels={title.pk: "world"})
    waiting = submit(player, mara, bout(30, event="PHANTOM  night", year=2010))

    revoke_event(reviewer, "phantom night", 2010, "The event never took place.")

    assert [fresh(row).status for row in (invented, title, waiting)] == ["revoked", "revoked", "rejected"]
    revision = Card.objects.get(profile=mara).revision
    assert (revision.tier, revision.cause) == ("prospect", "event_revoked")
    assert not Card.objects.get(profile=ines).published
    assert records(bystander) == ["4–0–0"]


def test_a_title_added_by_hand_goes_with_the_event_unless_another_win_fits_its_date(reviewer, mara, ines):
    night = {"event": "Phantom Night", "year": 2010, "month": 5, "day": 1}
    verified_bouts(reviewer, mara, wins=1, opponent=ines, **night)
    verified_bouts(reviewer, mara, wins=1, year=2010, month=9, day=1)
    titles = [
        submit(reviewer, holder, Title(name=name, discipline="boxing", year=2010, month=month))
        for holder, name, month in [(mara, "That night", 5), (mara, "Either", None), (ines, "She lost", 5)]
    ]

    revoke_event(reviewer, "Phantom Night", 2010, "The event never took place.")

    assert [fresh(title).status for title in titles] == ["rejected", "pending", "pending"]


def test_a_reviewer_who_loses_the_role_returns_their_queue(administrator, reviewer, player, mara):
    entry = submit(player, mara, bout())
    queue.take(reviewer, [mara])
    assert queue.queue_for(administrator, Profile.objects.all()).get().reviewer == reviewer
    set_role(administrator, fresh(reviewer), Role.MEMBER)
    assert queue.queue_for(administrator, Profile.objects.all()).get().reviewer is None
    with pytest.raises(Forbidden, match="Only a reviewer"):
        verify(reviewer, [entry])


def test_nobody_decides_their_own_career(reviewer, second_reviewer, player, mara):
    own = create_profile(reviewer, "Rex Viewer")
    (loss,) = verified_bouts(second_reviewer, own, losses=1, event="Harbour Night")
    queue.take(reviewer, [own])
    claim = claim_profile(reviewer, own)
    assert fresh(own).reviewer is None
    with pytest.raises(Forbidden, match="own career"):
        verify(reviewer, [claim])
    with pytest.raises(Forbidden, match="grants nothing"):
        give_consent(reviewer, own)
    verify(second_reviewer, [claim])
    win = submit(reviewer, own, bout(1, opponent_name="Mara Quill"))
    mirror = submit(player, mara, bout(1, "loss", opponent_name="Rex Viewer"))
    (other,) = verified_bouts(reviewer, mara, losses=1, year=2020)
    assert list(queue.queue_for(reviewer, Profile.objects.all())) == [mara]
    for decide in (
        lambda: verify(reviewer, [win]),
        lambda: verify(reviewer, [mirror]),
        lambda: revoke(reviewer, [loss], "I would rather not."),
        lambda: revoke_event(reviewer, "Harbour Night", loss.year, "I would rather not."),
        lambda: link_opponent(reviewer, other, own),
        lambda: merge(reviewer, own, create_profile(reviewer, "Rex Viewer")),
        lambda: queue.take(reviewer, [own]),
    ):
        with pytest.raises(Forbidden, match="own career"):
            decide()
