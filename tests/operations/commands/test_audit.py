"""`ringside audit` finds nothing on an honest site, and names each row that was tampered with."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from bouts.models import Action, Bout, BoutEvent, Cancellation, RatedPair, Rating, Reign, Scorecard, Seat
from bouts.rankings.belts import vacate_undefended
from bouts.services import ending, lobby, play
from bouts.services.table_requests import read_table_request
from common.db.snapshot import snapshot
from registry.cards.issuing import mark_stale
from registry.enums import Cause
from registry.models import Card, CardRevision, Profile, RecordEntry
from registry.services.merging import merge
from registry.services.profiles import withdraw_consent
from registry.services.rejecting import revoke
from registry.services.submitting import edit_entry
from registry.services.verifying import verify
from tests.support.bouts import beat, play_out, prompt_of, start_bout
from tests.support.events import Desk
from tests.support.registry import bout as real_bout
from tests.support.registry import carded_crew, carded_fighter, verified_bouts
from tournaments.formats.match import How, Result
from tournaments.models import StoredMatch, Tournament
from tournaments.models.match import result_to_json

TITLE = {"deck": "boxing", "title": True}


def audit():
    output, status = StringIO(), 0
    try:
        call_command("audit", "--json", stdout=output)
    except SystemExit as exit:
        status = exit.code
    problems = json.loads(output.getvalue())["problems"]
    assert status == (1 if problems else 0)
    return problems


def assert_caught(model, where, change, saying):
    """Alter a row behind the site's back, see the audit say so, and put it back."""
    row = QuerySet(model).filter(**where).order_by("pk")[:1].values("pk", *change).get()
    rows = QuerySet(model).filter(pk=row.pop("pk"))
    rows.update(**change)
    assert saying in "\n".join(audit())
    rows.update(**row)


def test_cards_are_clean_after_revocations_corrections_merges_and_withdrawals(reviewer):
    fighter = carded_fighter(reviewer, wins=9, title="national")
    twin = carded_fighter(reviewer, "Mara Quil", wins=2, discipline="judo")
    carded_crew(reviewer, cornered=[fighter, twin])
    first, second = RecordEntry.objects.filter(fighter=fighter).order_by("pk")[:2]
    assert audit() == []

    revoke(reviewer, [first], "It never took place.")
    verify(reviewer, [edit_entry(reviewer, second, real_bout(1, "loss"))])
    merge(reviewer, fighter, twin)
    withdraw_consent(reviewer, carded_fighter(reviewer, "Ida Thorn"))

    assert Profile.objects.get(pk=fighter.pk).record == "9–1–0"
    assert audit() == []


def test_a_card_that_waits_to_be_recomputed_is_no_difference(reviewer, time_machine):
    imported, booked = carded_fighter(reviewer), carded_fighter(reviewer, "Ida Thorn")
    RecordEntry.objects.filter(fighter=imported).update(result="loss")
    assert audit() != []
    mark_stale(Profile.objects.filter(pk=imported.pk), Cause.IMPORTED)
    tomorrow = timezone.localdate() + timedelta(days=1)
    RecordEntry.objects.filter(pk=verified_bouts(reviewer, booked, wins=1)[0].pk).update(
        year=tomorrow.year, month=tomorrow.month, day=tomorrow.day
    )
    verified_bouts(reviewer, booked, wins=1)
    assert booked.stale_on == tomorrow

    time_machine.move_to(timezone.now() + timedelta(days=1))

    assert audit() == []


def test_a_tampered_card_is_caught(reviewer):
    fighter = carded_fighter(reviewer)
    card = fighter.fighter_card_id

    assert_caught(Card, {"id": card}, {"tier": "legend"}, f"Card {card}: tier is “legend”")
    assert_caught(CardRevision, {"card": card}, {"wins": 30}, "wins is “30”, and should be “3”")
    assert_caught(CardRevision, {"card": card}, {"stat_sources": {}}, "stat_sources")
    assert_caught(
        Card,
        {"id": card},
        {"published": False, "name": "", "search_name": "", "search_text": ""},
        "not published",
    )
    assert_caught(Profile, {}, {"losses": 1}, f"Profile {fighter.pk}: losses is “1”")
    assert_caught(Profile, {}, {"consent": "not_given"}, "supports no card")
    assert_caught(Card, {"id": "jab"}, {"purse": 99}, "Card jab: purse is “99”")
    assert audit() == []


def test_bouts_are_clean_at_every_stage(player, rival):
    lobby.open_table(player, read_table_request({"deck": "boxing", "opponents": ["rival"]}))
    for request in ({"deck": "boxing"}, {"game": "fightcard"}, {"game": "fisto"}):
        beat(player, rival, **request)
    ending.cancel(start_bout(player, rival, deck="boxing"), Cancellation.VOIDED)
    unresolved, conceded = (start_bout(player, rival, deck="boxing") for _ in range(2))
    for user in (player, rival):
        prompt = prompt_of(unresolved, user)
        play.choose(user, unresolved.pk, prompt["id"], prompt["default"])
    play.concede(rival, conceded.pk)

    assert audit() == []


def test_a_tampered_bout_is_caught(player, rival):
    bout = play_out(start_bout(player, rival, deck="boxing"))
    judge = bout.scorecards.first().judge

    assert_caught(Scorecard, {}, {"red": 7}, f"Bout {bout.pk}: the scorecard of {judge} for round 1")
    assert_caught(BoutEvent, {"number": 3}, {"data": {}}, "event 3 is not")
    assert_caught(Bout, {}, {"ending": "tko_towel"}, f"its result should be {bout.ending}")
    assert_caught(Bout, {}, {"digest": "0" * 64}, "do not come to the digest")
    assert_caught(Bout, {}, {"seed": "0" * 64}, f"Bout {bout.pk}: ")
    assert_caught(Bout, {}, {"setup": {}}, f"Bout {bout.pk}: its results cannot be recomputed")
    assert_caught(Action, {}, {"prompt": "other"}, "against the rules")
    assert_caught(Seat, {}, {"place": 3}, "places do not follow")
    assert audit() == []


@pytest.fixture
def title_history(player, rival, make_user, time_machine):
    """A belt is won, defended twice, lost, left unanswered until it is vacant, and won again."""
    third = make_user("third")

    def later(**duration):
        time_machine.move_to(timezone.now() + timedelta(**duration))

    for winner, loser in [(player, rival), (player, rival), (rival, third), (player, third), (third, player)]:
        beat(winner, loser, **TITLE)
        later(hours=29)
    lobby.open_table(rival, read_table_request({"opponents": ["third"], **TITLE}))
    later(days=31)
    vacate_undefended(timezone.now())
    later(hours=1)
    beat(rival, player, **TITLE)
    assert list(Reign.objects.values_list("defences", "vacated")) == [(0, False), (0, True), (2, False)]


def test_a_tampered_rating_is_caught(title_history, player):
    assert audit() == []
    for change in ({"rating": F("rating") + 1}, {"deviation": 30}, {"opponents": 5}):
        assert_caught(Rating, {"user": player}, change, f"User {player.pk}: their trading rating is")
    assert_caught(Seat, {}, {"rating_change": 400}, "the rating shown for seat 0")
    assert_caught(Bout, {}, {"rated": False}, "is not a finished, rated bout")

    RatedPair.objects.latest("pk").delete()

    assert "the pairs that it rated are not" in audit()[0]


def test_a_tampered_belt_is_caught(title_history, player):
    assert_caught(Reign, {"ended_at": None}, {"holder": player.pk}, "did not begin with its holder's win")
    assert_caught(Reign, {}, {"defences": 3}, "counts 3 defences, and the bouts show 2")
    assert_caught(Reign, {}, {"defences": 1}, "counts 1 defences, and the bouts show 2")
    assert_caught(Reign, {"ended_at": None}, {"ended_at": timezone.now()}, "neither lost")

    Reign.objects.get(ended_at=None).delete()

    assert "should have taken it" in audit()[0]


def test_a_corrected_event_is_clean_and_a_tampered_standing_is_caught(player):
    event = Desk(player, guests=4, format="swiss")
    event.next_round()
    (winner, loser), _ = event.ready()
    event.favourites_win()
    event.correct(loser, winner)
    assert audit() == []

    upside_down = {"standings": event.event.standings[::-1]}
    assert_caught(Tournament, {}, upside_down, f"Event {event.id}: the standings do not follow")
    assert_caught(StoredMatch, {}, {"result": result_to_json(Result((1, 1), How.PLAYED))}, "the standings")


def test_a_snapshot_neither_sees_nor_holds_up_a_writer(transactional_db):
    def sign_up():
        User.objects.create_user("newcomer")
        connection.close()

    with snapshot(), ThreadPoolExecutor() as elsewhere:
        assert not User.objects.exists()
        elsewhere.submit(sign_up).result()
        assert not User.objects.exists()
    assert User.objects.exists()
