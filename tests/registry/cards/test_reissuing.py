"""Reissuing the cards of the first edition. Everyone here is fictional."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone

from registry import consistency
from registry.cards import issuing
from registry.models import Card, CardRevision, Profile
from registry.services.profiles import update_profile
from registry.tasks import refresh_cards
from tests.support.news import told
from tests.support.registry import carded_crew, carded_fighter, verified_bouts


def upgrade():
    """Put the stored cards as the first edition left them, and run the migration that follows it."""
    QuerySet(CardRevision).update(signature_basis={})
    import_module("registry.migrations.0004_reissue_cards").mark_for_reissue(apps, None)


def causes(profile):
    return list(
        CardRevision.objects.filter(card__profile=profile).order_by("pk").values_list("cause", flat=True)
    )


def problems():
    return list(consistency.problems(list(Profile.objects.values_list("pk", flat=True))))


def test_an_interrupted_reissue_resumes_and_tells_each_owner_once(reviewer, make_user, monkeypatch):
    owners = [make_user(f"owner{number}") for number in range(3)]
    fighters = [carded_fighter(reviewer, f"Fighter {owner}", wins=4, owner=owner) for owner in owners]
    cutman = carded_crew(reviewer, cornered=fighters[:1])
    crews = causes(cutman)
    upgrade()
    assert problems() == []

    with monkeypatch.context() as patch:
        patch.setattr(issuing.time, "sleep", lambda seconds: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            issuing.refresh_stale(batch_size=2)
    assert CardRevision.objects.filter(cause="reissued").count() == 2
    assert problems() == []

    refresh_cards()
    refresh_cards()
    assert [causes(fighter) for fighter in fighters] == [["issued", "reissued"]] * 3
    assert [len(told(owner, "a signature: Perfect Record.")) for owner in owners] == [1, 1, 1]
    assert causes(cutman) == crews
    assert problems() == []


def test_a_change_that_comes_before_the_sweep_reissues_the_card_under_its_true_cause(reviewer, player, rival):
    edited = carded_fighter(reviewer, "Mara Quill", wins=4, owner=player)
    fought = carded_fighter(reviewer, "Odile Varga", wins=4, owner=rival)
    upgrade()
    update_profile(player, edited, gym="Quay Gym")
    verified_bouts(reviewer, fought, losses=1)
    refresh_cards()
    assert (causes(edited), causes(fought)) == (["issued", "reissued"], ["issued", "bout_verified"])
    assert [len(told(owner, "reissued")) for owner in (player, rival)] == [1, 1]


def test_a_bout_whose_day_comes_before_the_sweep_is_not_put_down_to_the_reissue(reviewer, time_machine):
    mara = carded_fighter(reviewer, wins=4)
    day = timezone.localdate() + timedelta(days=2)
    verified_bouts(reviewer, mara, losses=1, year=day.year, month=day.month, day=day.day)
    upgrade()
    time_machine.move_to(timezone.now() + timedelta(days=3))
    refresh_cards()
    assert causes(mara) == ["issued", "day_came"]


def test_the_audit_still_checks_a_card_that_waits_and_reports_one_that_was_passed_over(reviewer):
    mara = carded_fighter(reviewer, wins=4)
    upgrade()
    Card.objects.filter(profile=mara).update(tier="legend")
    assert ["tier is “legend”" in problem for problem in problems()] == [True]
    Card.objects.filter(profile=mara).update(tier="prospect")
    Profile.objects.update(stale_because="")
    assert ["signature_basis" in problem for problem in problems()] == [True]
