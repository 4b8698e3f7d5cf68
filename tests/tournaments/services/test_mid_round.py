"""The short cut for results in the middle of a Swiss round stores what a whole derivation would."""

from random import Random

import pytest

from tournaments.consistency import problems
from tournaments.formats.plan import Tiebreak
from tournaments.models import StoredScores
from tournaments.services import results, stored_matches


@pytest.fixture
def derivations(monkeypatch):
    made, derive = [], stored_matches.derive
    monkeypatch.setattr(stored_matches, "derive", lambda *args: made.append(args) or derive(*args))
    return made


def in_play(event):
    return list(event.event.matches.filter(ready=True).order_by("id"))


def random_score(match, dice):
    if len(match.sides) > 2:
        return {"places": dice.sample(range(1, len(match.sides) + 1), len(match.sides))}
    scores = [{"wins": (2, 0)}, {"wins": (1, 2)}, {"wins": (1, 1), "draws": 1}, {"absent": match.sides[:1]}]
    return dice.choice(scores)


@pytest.mark.parametrize(
    "settings",
    [{"best_of": 3, "tiebreaks": Tiebreak.values}, {"game": "fisto", "table_size": 4}],
    ids=["pairs", "tables"],
)
def test_only_the_last_result_of_a_round_derives_the_event(desk, derivations, settings):
    event, dice = desk(11, format="swiss", rounds=3, automatic=True, **settings), Random(1)
    for round in range(3):
        *others, last = in_play(event)
        for match in others:
            derivations.clear()
            results.enter(event.organiser, event.id, match.pk, **random_score(match, dice))
            assert derivations == []
            event.assert_consistent()
        if round == 0:
            event.do(f"entries/{others[0].sides[1]}/disqualify")
        results.enter(event.organiser, event.id, last.pk, **random_score(last, dice))
    assert event.event.status == "finished"


def test_a_drop_with_a_result_still_ends_the_players_match_in_a_reopened_round(desk):
    event = desk(6, format="swiss", rounds=2, automatic=True)
    reopened = in_play(event)[0]
    event.favourites_win()
    event.confirmed(f"matches/{reopened.pk}/reopen")
    leaver = reopened.sides[0]
    match = next(each for each in in_play(event) if each.round == 2 and leaver in each.sides)

    results.enter(event.organiser, event.id, match.pk, winner=leaver, drop=[leaver])

    reopened.refresh_from_db()
    assert reopened.result["how"] == "walkover"
    event.assert_consistent()


def test_an_event_from_before_scores_were_stored_gains_them_with_its_next_result(desk):
    event = desk(8, format="swiss", automatic=True)
    event.favourites_win()
    StoredScores.objects.all().delete()
    event.assert_consistent()

    match = in_play(event)[0]
    results.enter(event.organiser, event.id, match.pk, winner=match.sides[0])

    assert StoredScores.objects.count() == 8
    event.assert_consistent()


def test_the_audit_finds_scores_that_do_not_follow_from_the_results(desk):
    event = desk(4, format="swiss", automatic=True)
    event.favourites_win()
    entry = event.entry("P1").pk
    StoredScores.objects.filter(entry=entry).update(scores=[])

    assert list(problems(event.event)) == [
        f"Event {event.id}: the scores of entry {entry} do not follow from the results."
    ]
