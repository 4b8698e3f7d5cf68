import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import escape

from common.errors import Refused
from decks import tasks
from decks.lab import chunks, runs
from decks.lab.results import results_of
from decks.models import LabChunk, LabRun
from decks.services import editing
from games.trading.cards import card_to_json
from games.trading.cards.catalogue import catalogue
from games.trading.enums import Discipline, RuleSet
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter

RUNS = "/api/v1/lab-runs/"


@pytest.fixture
def all_wins(monkeypatch):
    """Chunks of 25 bouts that take no time, for tests of how the work is shared out."""

    def win(play, deck, opponent, rules, seed, numbers, version):
        return Counter({"won": len(numbers), "won:ko": len(numbers)})

    monkeypatch.setattr(runs, "BOUTS_A_CHUNK", 25)
    monkeypatch.setattr(chunks, "run_aside", win)
    return win


def start(user, bouts=100):
    return runs.start_run(user, make_deck(user).pk, rule_sets=[RuleSet.BOXING], bouts=bouts)


def claim(run):
    return chunks.claim_chunk(run.pk, chunks.next_turn(run.pk))


def let_time_pass():
    past = timezone.now() - timedelta(hours=1)
    LabRun.objects.update(stirred_at=past)
    LabChunk.objects.exclude(claimed_until=None).update(claimed_until=past)


def test_the_worker_plays_a_run_whose_figures_add_up_and_follow_the_seed(api, player, worker):
    body = {"deck": make_deck(player).pk, "bouts": 100, "rule_sets": ["boxing", "lethwei"], "seed": "same"}

    def report():
        run = api(player).post(RUNS, body).json()
        worker.settle()
        return api(player).get(f"{RUNS}{run['id']}/").json()

    run = report()
    results, rate = run["results"], run["results"]["win_rate"]
    assert (run["status"], run["played"], rate["wins"] + rate["draws"] + rate["losses"]) == (
        "finished",
        100,
        100,
    )
    assert [(part["rules"], [o["starter"] for o in part["opponents"]]) for part in results["rule_sets"]] == [
        ("boxing", ["boxing"]),
        ("lethwei", ["lethwei"]),
    ]
    assert sum(ending["won"] for ending in results["endings"]) == rate["wins"]
    assert sum(card["count"] for card in results["cards"]) == 30
    assert report()["results"] == results


def test_by_default_a_deck_meets_the_starters_under_the_rule_sets_that_suit_it(player):
    run = runs.start_run(player, make_deck(player, "bjj").pk)
    assert set(run.chunks.values_list("rules", "starter")) == {("mma", one) for one in Discipline}
    assert run.bouts == runs.USUAL_BOUTS


def test_a_run_keeps_both_decks_as_they_were_and_no_persons_name(player, rival, reviewer):
    deck = make_deck(player, fighter=carded_fighter(reviewer, "Mara Quill").fighter_card_id)
    opponent = make_deck(rival, "judo", name="Gentle way", published=True)
    run = runs.start_run(player, deck.pk, opponent_id=opponent.pk, rule_sets=[RuleSet.MMA], bouts=100)
    editing.update_deck(player, deck.pk, card_ids=[])
    editing.delete_deck(rival, opponent.pk)

    tasks.play_lab_chunk(run.pk)
    [[result]] = [part.opponents for part in results_of(run).rule_sets]
    assert (result.name, result.win_rate.bouts) == ("Gentle way", 100)
    assert "Quill" not in repr(list(LabRun.objects.values()))


def test_a_run_that_release_1_began_is_finished_under_its_rules(player, monkeypatch):
    run = runs.start_run(player, make_deck(player).pk, rule_sets=[RuleSet.BOXING], bouts=100)
    versions = []
    monkeypatch.setattr(chunks, "run_aside", lambda *args: versions.append(args[-1]) or Counter(won=100))
    tasks.play_lab_chunk(run.pk)
    run = runs.start_run(player, run.deck_id, rule_sets=[RuleSet.BOXING], bouts=100)
    old = [card_to_json(catalogue(1)[card["id"]], 1) for card in run.cards]
    LabRun.objects.filter(pk=run.pk).update(cards=old)
    tasks.play_lab_chunk(run.pk)
    assert versions == [2, 1]


def test_every_idle_worker_joins_in(player, worker, all_wins, monkeypatch):
    both_working = threading.Barrier(2, timeout=60)

    def meet(*args):
        both_working.wait()
        return all_wins(*args)

    monkeypatch.setattr(chunks, "run_aside", meet)
    start(player)
    worker.settle()
    assert LabRun.objects.get().status == "finished"


def test_a_long_run_keeps_one_place_in_the_queue_so_a_later_one_takes_turns(
    player, rival, all_wins, monkeypatch
):
    queue = []
    for module in (runs, tasks):
        monkeypatch.setattr(module, "queue_after_commit", lambda task, *message: queue.append(message))
    long, short = start(player, bouts=2000), start(rival)
    # Neither a message that comes twice nor a sweep during a backlog wins a run a second place.
    queue.append(queue[0])
    let_time_pass()
    tasks.sweep_lab()
    assert len(queue) == 5
    for _ in range(3 + 8):
        tasks.play_lab_chunk(*queue.pop(0))
    assert [run_id for run_id, _ in queue] == [long.pk, short.pk]
    assert list(LabRun.objects.values_list("status", "played")) == [("finished", 100), ("running", 100)]


def test_the_lab_keeps_off_the_queue_of_live_bouts():
    route = tasks.play_lab_chunk.app.amqp.router.route({}, tasks.play_lab_chunk.name)
    assert route["queue"].name == "background"


def test_a_chunk_played_twice_counts_once(player, all_wins):
    run = start(player)
    slow = claim(run)
    let_time_pass()
    again = claim(run)
    assert again == slow != claim(run)
    chunks.play_chunk(again)
    chunks.play_chunk(slow)
    assert (LabRun.objects.get().played, results_of(run).win_rate.bouts) == (25, 25)


def test_the_sweep_finishes_a_run_whose_message_and_worker_were_lost(player, worker, all_wins, monkeypatch):
    monkeypatch.setattr(runs, "queue_after_commit", lambda *args: None)
    claim(start(player))
    let_time_pass()
    tasks.sweep_lab.delay()
    worker.settle()
    assert list(LabRun.objects.values_list("status", "played")) == [("finished", 100)]


def test_a_chunk_that_keeps_failing_ends_the_run_and_frees_the_lab(player):
    run = start(player)
    for _ in range(chunks.MOST_CLAIMS + 1):
        claim(run)
        let_time_pass()
    assert LabRun.objects.get().status == "failed"
    assert start(player).status == "running"


def test_cancelling_keeps_what_was_played_and_stops_the_rest(api, player, rival, all_wins):
    run = start(player)
    tasks.play_lab_chunk(run.pk)
    in_flight = claim(run)
    assert api(rival).post(f"{RUNS}{run.pk}/cancel/").status_code == 404
    assert api(player).post(f"{RUNS}{run.pk}/cancel/").json()["status"] == "cancelled"
    chunks.play_chunk(in_flight)
    assert claim(run) is None
    assert (LabRun.objects.get().played, results_of(run).win_rate.bouts) == (25, 25)


def test_a_user_has_one_run_at_a_time_and_so_many_bouts_a_day(player, rival, all_wins, monkeypatch):
    monkeypatch.setattr(runs, "BOUTS_A_DAY", 125)

    def refusal():
        with pytest.raises(Refused) as refused:
            start(player)
        return refused.value.status, refused.value.code

    run = start(player)
    assert refusal() == (409, "lab_busy")
    assert start(rival).status == "running"
    tasks.play_lab_chunk(run.pk)
    runs.cancel_run(player, run.pk)

    second = start(player)
    tasks.play_lab_chunk(second.pk)
    runs.cancel_run(player, second.pk)
    editing.delete_deck(player, second.deck_id)
    assert refusal() == (429, "lab_limit")
    LabRun.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert start(player).status == "running"


def test_the_lab_takes_only_legal_decks_that_the_user_may_see(api, player, rival):
    legal, draft = make_deck(player).pk, editing.create_deck(player, "Draft", ["jab"]).pk

    def refusal(**body):
        reply = api(player).post(RUNS, body).json()
        return reply["code"], list(reply["fields"])

    assert refusal(deck=draft) == ("illegal_deck", ["deck"])
    assert refusal(deck=legal, opponent=draft) == ("illegal_deck", ["opponent"])
    assert refusal(deck=legal, opponent=make_deck(rival).pk) == ("not_found", [])
    assert refusal(deck=legal, bouts=runs.MOST_BOUTS + 1) == ("invalid", ["bouts"])
    assert not LabRun.objects.exists()


def test_a_run_that_was_cancelled_early_says_which_pairings_it_played(api, client, player, all_wins):
    run = runs.start_run(player, make_deck(player).pk, rule_sets=[RuleSet.STRIKING], bouts=600)
    for turn in range(2):
        tasks.play_lab_chunk(run.pk, turn)
    runs.cancel_run(player, run.pk)
    client.force_login(player)

    page = client.get(run.get_absolute_url()).text
    results = api(player).get(f"{RUNS}{run.pk}/").json()["results"]

    assert ("against the starters" in page, "2 of its 6 pairings" in page) == (False, True)
    assert (results["pairings"], results["pairings_played"]) == (6, 2)
    assert [advice["code"] for advice in results["advice"]] == ["finish_the_run"]


def test_a_finished_run_ends_with_what_to_try(api, client, player, monkeypatch):
    def play(_, deck, opponent, rules, seed, numbers, version):
        drawn = {f"{card.id}:{what}": 25 for card in deck.fight_cards for what in ("drawn", "played")}
        won = 5 if opponent.fighter.id == "house-lethwei" else 15
        results = {"won": won, "won:ko": won, "lost": 25 - won, "lost:tko_doctor": 25 - won}
        return Counter(drawn | results | {"jab:played": 10})

    monkeypatch.setattr(runs, "BOUTS_A_CHUNK", 25)
    monkeypatch.setattr(chunks, "run_aside", play)
    run = runs.start_run(player, make_deck(player).pk, rule_sets=[RuleSet.STRIKING], bouts=300)
    for turn in range(12):
        tasks.play_lab_chunk(run.pk, turn)
    client.force_login(player)

    advice = api(player).get(f"{RUNS}{run.pk}/").json()["results"]["advice"]

    assert [(each["code"], each["card"]) for each in advice] == [
        ("swap_least_played", "jab"),
        ("weakest_pairing", None),
        ("commonest_loss", None),
        ("more_bouts", None),
    ]
    assert ("Lethwei starter" in advice[1]["text"], "Cutman" in advice[2]["text"]) == (True, True)
    ending = client.get(run.get_absolute_url()).text.split("What to try")[1]
    assert all(escape(each["text"]) in ending for each in advice)
