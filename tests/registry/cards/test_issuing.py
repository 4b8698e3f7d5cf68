"""Issuing, revising and retiring cards as careers change. Everyone here is fictional."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.models import ImmutableError
from games.trading.cards.catalogue import catalogue
from registry.cards import issuing
from registry.cards.issuing import mark_stale, refresh_stale
from registry.cards.playable import card_names, cards_named, playable_cards, revision_ids
from registry.enums import Cause
from registry.models import AttestedBlock, Batch, Card, CardRevision, Profile, RecordEntry
from registry.services.claims import claim_profile
from registry.services.profiles import create_profile, give_consent, update_profile, withdraw_consent
from registry.services.rejecting import revoke
from registry.services.submitting import submit, submit_all
from registry.services.verifying import verify
from registry.signals import cards_changed
from registry.tasks import refresh_cards
from tests.support.registry import bout, carded_crew, carded_fighter, verified_bouts, verified_title


def card_of(profile):
    return playable_cards([profile.fighter_card_id]).get(profile.fighter_card_id)


@pytest.fixture
def changes():
    heard = []

    def listen(card_ids, **kwargs):
        heard.extend(card_ids)

    cards_changed.connect(listen)
    yield heard
    cards_changed.disconnect(listen)


def test_migrating_brings_the_whole_catalogue(db):
    assert {card.id: card.playable() for card in Card.objects.published()} == dict(catalogue())
    boxing = Card.objects.in_discipline("boxing").filter(type="fighter")
    assert [card.id for card in boxing] == ["house-boxing"]


def test_the_card_follows_the_record_up_and_down_and_its_owner_is_told(reviewer, player, changes):
    mara = carded_fighter(reviewer, wins=9, owner=player)
    (tenth,) = verified_bouts(reviewer, mara, losses=1)
    assert (card_of(mara).tier, card_of(mara).purse) == ("contender", 6)
    revoke(reviewer, [tenth], "It never happened.")
    history = CardRevision.objects.order_by("number").values_list("number", "tier", "cause")
    assert list(history) == [
        (1, "prospect", "issued"),
        (2, "contender", "bout_verified"),
        (3, "prospect", "bout_revoked"),
    ]
    assert changes == [mara.fighter_card_id] * 3
    news = [note.text for note in player.notifications.all()]
    assert "Your Fighter card has been upgraded from Prospect to Contender." in news
    assert "Your Fighter card has dropped from Contender to Prospect. A bout was revoked." in news
    assert revision_ids([mara.fighter_card_id, "jab"]) == {
        mara.fighter_card_id: CardRevision.objects.get(number=3).pk
    }
    with pytest.raises(ImmutableError):
        CardRevision.objects.first().save()


def test_a_change_that_leaves_the_card_alone_makes_no_revision(reviewer):
    mara = carded_fighter(reviewer)
    verified_bouts(reviewer, mara, wins=2, kind="exhibition")
    verified_bouts(reviewer, mara, wins=2, kind="walkover")
    verified_bouts(reviewer, mara, wins=2, kind="cancelled")
    submit(reviewer, mara, bout(50))
    update_profile(reviewer, mara, name="Mára O’Quill")
    assert CardRevision.objects.count() == 1
    assert cards_named(["mara o'quill", "nobody"]) == {"mara o'quill": [card_of(mara)]}


def test_an_unclaimed_fighter_has_a_tier_but_a_card_needs_identity_and_consent(reviewer, player):
    mara = create_profile(reviewer, "Mara Quill")
    verified_bouts(reviewer, mara, wins=10)
    assert (mara.tier, mara.record, mara.listed, card_of(mara)) == ("contender", "10–0–0", True, None)
    verify(reviewer, [claim_profile(player, mara)])
    assert card_of(mara) is None
    give_consent(player, mara)
    assert card_of(mara).name == "Mara Quill"


def test_consent_without_a_verified_identity_makes_no_card(reviewer):
    mara = create_profile(reviewer, "Mara Quill")
    give_consent(reviewer, mara)
    verified_bouts(reviewer, mara, wins=3)
    assert card_of(mara) is None


def test_withdrawing_consent_retires_the_card_and_keeps_the_results(reviewer, player, changes):
    mara = carded_fighter(reviewer, owner=player)
    changes.clear()
    withdraw_consent(player, mara)
    assert (card_of(mara), changes) == (None, [mara.fighter_card_id])
    assert card_names([mara.fighter_card_id, "jab"]) == {
        mara.fighter_card_id: "Retired fighter",
        "jab": "Jab",
    }
    assert not Profile.objects.public().exists()
    assert RecordEntry.objects.verified().count() == 3
    give_consent(player, mara)
    assert card_of(mara).name == "Mara Quill"


def test_an_attested_block_counts(reviewer):
    mara = carded_fighter(reviewer, discipline="muay_thai")
    block = AttestedBlock(
        wins=40, losses=6, draws=1, first_year=2540, last_year=2547, discipline="muay_thai", attested_by="Gym"
    )
    verify(reviewer, [submit(reviewer, mara, block)])
    assert (block.years, card_of(mara).tier) == ("1997–2004", "legend")


def test_a_corner_card_follows_the_best_fighter_cornered(reviewer):
    mara, ines = carded_fighter(reviewer), carded_fighter(reviewer, "Ines Roque", wins=10)
    crew = carded_crew(reviewer, role="head_trainer", cornered=[mara, ines])
    assert playable_cards([crew.corner_card_id])[crew.corner_card_id].tier == "contender"
    verified_title(reviewer, mara, "world")
    revision = Card.objects.get(id=crew.corner_card_id).revision
    assert (revision.tier, revision.role, revision.cause) == (
        "world_champion",
        "head_trainer",
        "cornered_tier",
    )


def test_a_corner_card_follows_a_fighter_who_was_recounted_as_part_of_a_crew(reviewer):
    pupil = carded_fighter(reviewer)
    coach = carded_crew(reviewer, "Odile Marsh", cornered=[pupil])
    verified_bouts(reviewer, coach, wins=10)
    cutman = carded_crew(reviewer, cornered=[coach])
    assert playable_cards([cutman.corner_card_id])[cutman.corner_card_id].tier == "contender"
    RecordEntry.objects.filter(pk=RecordEntry.objects.latest("pk").pk).update(kind="exhibition")
    mark_stale(Profile.objects.filter(pk=coach.pk), Cause.DAY_CAME)

    issuing.refresh([pupil.pk])
    refresh_stale()

    assert playable_cards([cutman.corner_card_id])[cutman.corner_card_id].tier == "prospect"


def test_a_future_bout_counts_once_the_sweep_finds_its_day_has_come(reviewer, monkeypatch):
    mara = carded_fighter(reviewer, wins=9)
    day = timezone.localdate() + timedelta(days=3)
    verified_bouts(reviewer, mara, wins=1, year=day.year, month=day.month, day=day.day)
    refresh_cards()
    assert card_of(mara).tier == "prospect"
    monkeypatch.setattr(timezone, "localdate", lambda: day)
    refresh_cards()
    assert (card_of(mara).tier, CardRevision.objects.latest("id").cause) == ("contender", "day_came")


def staged(count):
    batch = Batch.objects.create()
    people = Profile.objects.bulk_create(Profile(name=f"Fighter {n}", batch=batch) for n in range(count))
    RecordEntry.objects.bulk_create(
        bout(n, fighter=fighter, opponent=opponent, status="verified", batch=batch)
        for fighter, opponent in zip(people, people[1:] + people[:1], strict=True)
        for n in range(2)
    )
    mark_stale(batch.profiles.all(), Cause.IMPORTED)
    return batch


def publish(batch):
    batch.status = "published"
    batch.save()
    mark_stale(batch.profiles.all(), Cause.IMPORTED)


def test_a_staged_import_counts_for_nothing_until_it_is_published(db):
    batch = staged(5)
    refresh_stale()
    assert set(Profile.objects.values_list("tier", "wins", "listed")) == {("", 0, False)}
    publish(batch)
    assert refresh_stale() == 5
    assert set(Profile.objects.values_list("tier", "wins", "losses", "listed")) == {("prospect", 2, 2, True)}


def test_recomputing_resumes_where_it_stopped(db, monkeypatch):
    publish(staged(5))
    real, calls = issuing.refresh, iter([True, False])
    with monkeypatch.context() as patch:
        patch.setattr(issuing, "refresh", lambda ids: real(ids) if next(calls) else date.fromordinal(0))
        with pytest.raises(ValueError, match="ordinal"):
            refresh_stale(batch_size=2)
    assert refresh_stale() == 3


@pytest.mark.usefixtures("whole_statements")
def test_queries_do_not_grow_with_the_fighters_or_bouts(reviewer):
    def queries(work):
        with CaptureQueriesContext(connection) as captured:
            work()
        return len(captured)

    def recomputing(count):
        publish(staged(count))
        return queries(refresh_stale)

    def verifying(count):
        # Either count raises her card, which costs queries of its own.
        fighter = carded_fighter(reviewer, wins=9)
        entries = submit_all(reviewer, fighter, [bout(n + 9) for n in range(count)])
        return queries(lambda: verify(reviewer, entries))

    assert recomputing(3) == recomputing(25)
    assert verifying(2) == verifying(25)
    assert queries(lambda: playable_cards(Card.objects.values_list("id", flat=True))) == 2


@pytest.mark.sqlite
def test_sqlite_reads_one_career_through_its_own_rows(db):
    if connection.vendor != "sqlite":
        return  # PostgreSQL chooses by its statistics, which an empty table does not have.
    assert "fighter_id=?" in RecordEntry.objects.verified().about(1).explain()
    assert "recordentry_unverified" in RecordEntry.objects.waiting().explain()
    assert "merged" not in Profile.objects.current().named("Mara Quill").explain()
