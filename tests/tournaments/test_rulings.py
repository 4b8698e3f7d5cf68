"""Corrections, drops, disqualifications and late entries."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from common.errors import Refused
from tournaments.consistency import problems
from tournaments.formats.match import QUALIFYING
from tournaments.models import Tournament
from tournaments.services import entries, events, guests, reseating, results, rounds, taking_back
from tournaments.services.top_cut import places_in_cut
from tournaments.services.voiding import Unconfirmed


def test_t5_a_correction_previews_and_voids_only_what_depended_on_it(desk):
    wrong, right = desk(8, format="double_elimination"), desk(8, format="double_elimination")
    wrong.favourites_win()
    wrong.favourites_win()
    before, route = wrong.bracket(), f"matches/{wrong.match('P1', 'P8')['id']}/correct"

    refusal = wrong.post(route, winner=wrong.entry("P8").pk)
    assert refusal.status_code == 409
    assert wrong.bracket() == before
    assert wrong.correct("P8", "P1") == refusal.json()["fields"]["voids"]
    assert refusal.json()["fields"]["voids"] == [
        "Upper semi-final: P1 v P4 (P1 wins)",
        "Upper final: P1 v P2 (in play)",
        "Lower round 1: P8 v P5 (P5 wins)",
        "Lower round 2: P3 v P5 (in play)",
        "Lower round 2: P4 v P6 (in play)",
    ]

    for winner, loser in ["81", "45", "27", "36", "23", "67"]:
        right.beat(f"P{winner}", f"P{loser}")
    assert wrong.bracket() == right.bracket()
    assert wrong.standings() == right.standings()
    assert (
        wrong.read("log")[0]["text"] == "Corrected P1 v P8 from “P1 wins” to “P8 wins”. This voided 5 matches"
    )


def test_consent_lapses_if_more_is_played_after_the_preview(desk):
    event = desk(8)
    event.favourites_win()
    event.favourites_win()
    route, winner = f"matches/{event.match('P1', 'P8')['id']}/correct", event.entry("P8").pk
    [token] = event.post(route, winner=winner).json()["fields"]["confirm"]
    event.favourites_win()

    assert len(event.post(route, winner=winner, confirm=token).json()["fields"]["voids"]) == 2
    assert event.event.status == "finished"


def test_correcting_only_the_score_voids_nothing(desk):
    event = desk(4, best_of=3)
    event.favourites_win()
    event.favourites_win()

    reply = event.do(f"matches/{event.match('P1', 'P4')['id']}/correct", wins=[2, 1])

    assert (reply["summary"], event.event.status) == ("P1 wins 2–1", "finished")


def test_t6_correcting_the_grand_final_to_the_unbeaten_finalist_voids_the_reset(desk):
    event = desk(2, format="double_elimination")
    event.beat("P1", "P2")
    final = event.match("P1", "P2")
    event.beat("P2", "P1")
    event.beat("P2", "P1")
    assert event.standings() == {"P2": 1, "P1": 2}

    voids = event.confirmed(f"matches/{final['id']}/correct", winner=event.entry("P1").pk)

    assert voids == ["Reset: P1 v P2 (P2 wins)"]
    assert "reset" not in event.bracket()
    assert (event.standings(), event.event.status) == ({"P1": 1, "P2": 2}, "finished")


def test_t7_a_disqualification_walks_over_in_both_brackets_and_can_be_undone(desk):
    event = desk(4, format="double_elimination")
    event.beat("P2", "P3")
    before = event.bracket()

    event.do(event.about("P1", "disqualify"))

    assert event.match("P1", "P4")["summary"] == "P4 wins by walkover"
    assert event.match("P1", "P3")["summary"] == "P3 wins by walkover"
    assert (event.ready(), event.standings()["P1"]) == ([("P4", "P2")], 4)
    event.confirmed(event.about("P1", "admit"))
    assert event.bracket() == before


def test_t7_a_double_forfeit_carries_through_both_brackets_and_can_be_undone(desk):
    event = desk(4, format="double_elimination")
    event.beat("P2", "P3")
    before, match = event.bracket(), event.match("P1", "P4")

    event.do(f"matches/{match['id']}/result", absent=[side["entry"] for side in match["sides"]])

    assert [each["title"] for each in event.read("matches", ready="true")] == ["Grand final"]
    assert event.standings() == {"P2": None, "P3": None, "P1": 3, "P4": 3}
    event.confirmed(f"matches/{match['id']}/reopen")
    assert event.bracket() == before


def test_a_walkover_stands_when_its_winner_later_drops_too(desk):
    event = desk(8)
    event.do(event.about("P1", "drop"))
    event.favourites_win()
    event.beat("P8", "P4")

    event.do(event.about("P8", "drop"))

    assert event.match("P8", "P4")["summary"] == "P8 wins"


@pytest.mark.django_db(transaction=True)
def test_t8_of_two_conflicting_results_at_once_one_is_stored_and_the_other_is_a_conflict(desk):
    event = desk(4)
    match, barrier = event.match("P1", "P4"), Barrier(2)

    def send(side):
        barrier.wait()
        try:
            return event.post(
                f"matches/{match['id']}/result", event.organiser, winner=side["entry"]
            ).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        statuses = list(pool.map(send, match["sides"]))

    assert sorted(statuses) == [200, 409]
    winner = match["sides"][statuses.index(200)]["entry"]
    assert event.do(f"matches/{match['id']}/result", winner=winner)["winner"] == winner


def test_t8_reports_that_disagree_tell_the_organiser_and_those_that_agree_confirm(
    desk, player, rival, reviewer
):
    event = desk(accounts=[player, rival], best_of=3)
    route = f"matches/{event.match('player', 'rival')['id']}/report"

    assert event.post(route, reviewer, wins=[2, 0]).status_code == 403
    assert event.do(route, player, wins=[2, 0])["result"] is None
    assert event.do(route, player, wins=[2, 0])["result"] is None
    disputed = event.do(route, rival, wins=[2, 1])
    assert (disputed["disputed"], disputed["result"], len(disputed["reports"])) == (True, None, 2)
    assert "reports disagree" in event.organiser.notifications.get().text

    agreed = event.do(route, player, wins=[2, 1])
    assert (agreed["disputed"], agreed["summary"]) == (False, "player wins 2–1")


def test_a_result_for_a_match_whose_players_have_changed_is_refused(desk):
    event = desk(4)
    event.favourites_win()
    final = event.match("P1", "P2")
    event.correct("P4", "P1")

    reply = event.post(f"matches/{final['id']}/result", wins=[1, 0], version=final["version"])

    assert (reply.status_code, reply.json()["code"]) == (409, "stale_match")


def test_t11_when_no_pairing_is_possible_nothing_is_saved(desk):
    event = desk(2, format="swiss", rounds=3)
    event.do("publish")
    event.favourites_win()
    version = event.event.version

    assert "Lower the number of rounds" in event.post("pair").json()["detail"]
    assert (event.event.version, event.event.draft) == (version, None)
    assert event.client.patch(event.path, {"rounds": 1}).json()["status"] == "finished"


def test_t11_an_automatic_event_that_cannot_be_paired_tells_its_organiser(desk):
    event = desk(2, format="swiss", rounds=2, automatic=True)
    event.favourites_win()

    assert "repeats a match" in event.organiser.notifications.get().text
    event.do("pair", allow_rematches=True)
    assert event.do("publish")["problem"] == ""
    assert event.ready() == [("P1", "P2")]


def test_t12_a_late_entry_and_a_return_leave_other_tables_alone_and_a_missed_round_scores_nothing(desk):
    event = desk(6, format="swiss", rounds=4)
    event.do("publish")
    tables = event.read("matches")
    event.do("guests", text="Latecomer")
    assert event.read("matches") == tables

    event.favourites_win()
    event.do(event.about("P1", "drop"))
    event.next_round()
    tables = event.read("matches", round=2)
    event.do(event.about("P1", "admit"))
    assert event.read("matches", round=2) == tables
    assert {name for pair in event.ready() for name in pair} == {"P2", "P3", "P4", "P5", "P6", "Latecomer"}

    event.favourites_win()
    points = event.standings("points")
    assert (points["P1"], points["Latecomer"]) == (3, 0)
    event.next_round()
    assert len(event.read("matches", round=3, entry=event.entry("P1").pk)) == 1


def test_a_late_entry_to_a_full_bracket_voids_only_the_matches_that_it_changes(desk):
    event = desk(8)
    event.favourites_win()

    assert event.confirmed("guests", text="P9") == [
        "Quarter-final: P1 v P8 (P1 wins)",
        "Semi-final: P1 v P4 (in play)",
    ]
    assert sorted(event.ready()) == [("P2", "P3"), ("P8", "P9")]


def test_pairings_are_private_until_published_and_can_be_edited(desk, api):
    event = desk(5, format="swiss")
    ids = {number: event.entry(f"P{number}").pk for number in range(1, 6)}
    assert api().get(event.path).json()["draft"] is None
    assert event.read("matches") == []

    assert event.post("pairings", tables=[[ids[1], ids[2]]]).json()["code"] == "bad_pairings"
    event.do("swap", first=ids[3], second=ids[2])
    event.do(event.about("P4", "drop"))
    event.do("publish")

    assert event.ready() == [("P1", "P2"), ("P3", "P5")]
    assert [each["table"] for each in event.read("matches")] == [1, 2]


def test_a_correction_that_changes_the_cut_voids_it_in_part_and_a_drop_after_it_reseeds_nothing(desk):
    event = desk(5, format="round_robin", cut=4, automatic=True)
    while event.event.cut_without is None:
        event.favourites_win()
    event.favourites_win()

    assert event.correct("P5", "P4") == ["Semi-final: P1 v P4 (P1 wins)", "Final: P1 v P2 (in play)"]
    event.do(event.about("P5", "drop"))
    assert event.ready() == [("P1", "P2")]


def test_a_round_can_be_taken_back(desk):
    event = desk(4, format="swiss", automatic=True)
    event.favourites_win()
    event.beat("P1", "P2")

    assert event.confirmed("take-back") == ["Round 2: P1 v P2 (P1 wins)", "Round 2: P3 v P4 (in play)"]
    assert (event.event.round, event.event.step, event.standings("points")["P1"]) == (1, "pair", 3)


def test_the_judges_cards_decide_a_bout_and_are_kept(desk):
    event = desk(2)
    route = f"matches/{event.match('P1', 'P2')['id']}/result"
    scores = zip(event.event.hosting.game.judges, [(10, 9), (9, 10), (8, 10)], strict=True)
    cards = [{"judge": judge, "round": 1, "red": red, "blue": blue} for judge, (red, blue) in scores]

    assert "Each judge" in event.post(route, scorecards=cards[:2]).json()["detail"]
    match = event.do(route, scorecards=cards)
    assert (match["summary"], match["scorecards"]) == ("P2 wins", cards)


def test_the_check_finds_a_tampered_standing_and_a_tampered_match(desk):
    event = desk(4)
    event.favourites_win()
    event.assert_consistent()

    Tournament.objects.update(standings=event.event.standings[::-1])
    event.event.matches.filter(is_final=True).update(sides=[event.entry("P1").pk, event.entry("P3").pk])

    assert [problem.split(": ")[1][:13] for problem in problems(event.event)] == [
        "match u1-1 do",
        "the standings",
    ]


def assert_the_cut_is_read_as_it_was_made(event):
    if event.cut_without is not None:
        knockout = event.matches.exclude(bracket__in=QUALIFYING)
        assert places_in_cut(event).keys() == {side for match in knockout for side in match.sides if side}


class Mischief:
    """Random results and rulings, through the services."""

    def __init__(self, desk, seed):
        self.user, self.desk, self.chance, self.done = desk.organiser, desk, Random(seed), Counter()

    def apply(self, service, *ids, **values):
        try:
            service(self.user, self.desk.id, *ids, **values)
        except Unconfirmed as preview:
            service(self.user, self.desk.id, *ids, **values, confirm=preview.token)
            self.done["voided"] += 1

    def score(self, match):
        if len(match.sides) > 2:
            return {"places": [self.chance.randint(0, 3) for _ in match.sides]}
        absent = [{"absent": match.sides[:1]}, {"absent": match.sides}]
        return self.chance.choice([{"winner": side} for side in match.sides] * 6 + absent)

    def go_on(self, event):
        if event.is_ahead:
            self.apply(guests.add_guests, text=f"Walk-in {self.chance.random()}")
            self.apply(events.start)
        elif event.step == "cut":
            self.apply(rounds.make_cut)
        elif event.step == "pair":
            self.apply(rounds.pair, allow_rematches=True)
            self.apply(rounds.publish)
        elif event.step == "play":
            match = self.chance.choice(list(event.matches.filter(ready=True).order_by("id")))
            self.apply(results.enter, match.pk, **self.score(match))

    def meddle(self, event):
        if event.is_ahead:
            self.go_on(event)
            return
        entry, other = (each.pk for each in self.chance.sample(list(event.entries.all()), 2))
        options = [
            (entries.drop, [entry], {}),
            (entries.disqualify, [entry], {}),
            (taking_back.take_back, [], {}),
        ]
        options += [(entries.admit, [each.pk], {}) for each in event.entries.all() if each.is_absent]
        options.append((guests.add_guests, [], {"text": f"Late {self.chance.random()}"}))
        if event.round:
            options.append((rounds.swap, [], {"first": entry, "second": other}))
            options.append((reseating.seat, [], {"entry": event.entries.last().pk, "opponent": other}))
        if decided := [each for each in event.matches.order_by("id") if each.result and all(each.sides)]:
            match = self.chance.choice(decided)
            options += [(results.correct, [match.pk], self.score(match))] * 3 + [
                (results.reopen, [match.pk], {})
            ]
        service, ids, values = self.chance.choice(options)
        try:
            self.apply(service, *ids, **values)
        except Refused:
            assert self.desk.event.version == event.version
        else:
            self.done[service.__name__] += 1


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "single_elimination", "third_place": True},
        {"format": "double_elimination"},
        {"format": "round_robin", "groups": 2, "cut": 4},
        {"format": "swiss", "cut": 3, "cut_format": "double_elimination"},
        {"format": "swiss", "game": "fisto", "table_size": 4, "automatic": True},
    ],
    ids=lambda settings: settings.get("game", settings["format"]),
)
def test_random_results_drops_and_corrections_always_end_consistently(desk, settings):
    done = Counter()
    for field in (5, 7, 10):
        running = desk(field, **settings)
        mischief = Mischief(running, seed=f"{field}{settings}")
        for _ in range(25):
            (mischief.meddle if mischief.chance.random() < 0.4 else mischief.go_on)(running.event)
            running.assert_consistent()
            assert_the_cut_is_read_as_it_was_made(running.event)
            busy = [side for match in running.event.matches.filter(ready=True) for side in match.sides]
            assert len(busy) == len(set(busy)) or settings["format"] == "swiss"
        for _ in range(100):
            if (event := running.event).status == "finished":
                break
            mischief.go_on(event)

        running.assert_consistent()
        assert event.status == "finished"
        assert not event.matches.filter(result__isnull=True).exists()
        assert sorted(row.entrant for row in event.ranking) == sorted(
            event.entries.values_list("pk", flat=True)
        )
        places = [row.place for row in event.ranking]
        assert places == sorted(places)
        assert places.count(1) <= 1
        assert places[-1] <= len(places) + 1
        done += mischief.done
    assert done["correct"]
    assert done["drop"] + done["disqualify"]


def test_a_correction_that_only_swaps_the_finalists_seeds_leaves_their_final_standing(desk):
    event = desk(3, format="round_robin", cut=2)
    for _ in range(3):
        event.favourites_win()
    group_match = event.match("P1", "P2")["id"]
    event.do("cut")
    event.beat("P1", "P2")

    assert event.confirmed(f"matches/{group_match}/correct", winner=event.entry("P2").pk) == []
    assert (event.standings("rank")["P2"], event.standings()["P1"]) == (1, 1)
    event.assert_consistent()


def test_the_round_timer_stops_with_the_rounds_last_result(desk):
    event = desk(4, format="swiss")
    event.do("publish")
    event.do("timer")
    event.beat("P1", "P3")
    assert event.event.timer_ends_at

    event.beat("P2", "P4")
    assert event.event.timer_ends_at is None
