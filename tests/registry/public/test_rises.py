"""Which rises of a card are news for the front page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from registry import consistency
from registry.cards.issuing import refresh
from registry.enums import Cause
from registry.models import CardRise, Title
from registry.public.rises import risen_this_week
from registry.services.merging import merge
from registry.services.profiles import give_consent, withdraw_consent
from registry.services.rejecting import revoke
from registry.services.submitting import submit
from registry.services.verifying import verify
from tests.support.children import born_ago, guardian_consents
from tests.support.registry import carded_fighter, days_ago, verified_bouts, verified_title


def headlines():
    return [(rise.card.name, rise.before, rise.after) for rise in risen_this_week()]


@pytest.fixture
def mara(reviewer):
    """She is one bout short of Contender."""
    return carded_fighter(reviewer, wins=9)


def test_a_recent_win_that_raises_a_card_is_a_headline_for_a_week(reviewer, mara, client, time_machine):
    verified_bouts(reviewer, mara, wins=1, **days_ago(29))

    assert headlines() == [("Mara Quill", "prospect", "contender")]
    assert "Prospect to Contender" in client.get("/").text
    assert [rise["card"] for rise in client.get("/api/v1/rises/").json()["results"]] == [mara.fighter_card_id]
    counts = [client.get("/api/v1/rises/", {"tier": tier}).json()["count"] for tier in ("contender", "elite")]
    assert counts == [1, 0]
    time_machine.move_to(timezone.now() + timedelta(days=7, minutes=1))
    assert headlines() == []


def test_an_old_career_raises_a_card_but_makes_no_headline_even_beside_a_recent_bout(reviewer):
    mara = carded_fighter(reviewer)
    verified_bouts(reviewer, mara, wins=1, **days_ago(2))
    verified_bouts(reviewer, mara, wins=8)
    verified_title(reviewer, mara, "world")

    rises = CardRise.objects.order_by("pk").values_list("before", "after")
    assert list(rises) == [("", "prospect"), ("prospect", "contender"), ("contender", "world_champion")]
    assert not CardRise.objects.filter(is_fresh=True).exists()


def test_a_headline_claims_only_the_step_that_the_recent_title_earned(reviewer, mara):
    old, new = (
        submit(reviewer, mara, Title(name=name, discipline="boxing", **day))
        for name, day in (("Old Belt", {"year": 2015}), ("New Belt", days_ago(3)))
    )
    verify(reviewer, [old, new], levels={old.pk: "continental", new.pk: "world"})

    assert headlines() == [("Mara Quill", "legend", "world_champion")]


def test_a_first_card_that_a_recent_bout_earned_is_a_headline_after_higher_tiers(reviewer, mara):
    verified_bouts(reviewer, mara, wins=1, **days_ago(1))
    verified_bouts(reviewer, carded_fighter(reviewer, "Ivo Marsh", wins=2), wins=1, **days_ago(1))

    assert headlines() == [("Mara Quill", "prospect", "contender"), ("Ivo Marsh", "", "prospect")]


def test_a_revoked_rise_is_forgotten(reviewer, mara):
    revoke(reviewer, verified_bouts(reviewer, mara, wins=1, **days_ago(1)), "It never happened.")

    assert list(CardRise.objects.values_list("after", flat=True)) == ["prospect"]
    assert headlines() == []


def test_withdrawing_hides_a_rise_and_coming_back_or_a_reissue_does_not_repeat_it(
    reviewer, mara, time_machine
):
    verified_bouts(reviewer, mara, wins=1, **days_ago(1))
    withdraw_consent(reviewer, mara)
    assert headlines() == []

    time_machine.move_to(timezone.now() + timedelta(days=8))
    give_consent(reviewer, mara)
    refresh([mara.pk], Cause.REISSUED)

    assert mara.cards.get().published
    assert headlines() == []


def test_a_merge_is_no_rise(reviewer, mara):
    twin = carded_fighter(reviewer, "Mara Quil", wins=0)
    verified_bouts(reviewer, twin, wins=1, **days_ago(1))

    merge(reviewer, mara, twin)

    assert mara.cards.get().tier == "contender"
    assert headlines() == []


def test_a_child_makes_no_headline(reviewer):
    kit = carded_fighter(reviewer, "Kit Young", wins=9, birth_date=born_ago(12))
    guardian_consents(reviewer, kit)
    verified_bouts(reviewer, kit, wins=1, **days_ago(1))

    assert kit.cards.published().get().tier == "contender"
    assert headlines() == []


def test_the_audit_finds_a_rise_that_the_card_does_not_bear_out(mara):
    assert list(consistency.problems([mara.pk])) == []
    CardRise.objects.update(after="elite")

    [problem] = consistency.problems([mara.pk])
    assert "risen to Elite" in problem
