"""What every hosted game must do. `samples.py` says how to add one."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.dice import Dice
from games.hosted import GAMES
from games.interface import IllegalAction, Withdrawal
from games.simulation import StandardFixture, run_chunk
from tests.games.playthrough import as_json, choose, record, replay, through_json
from tests.games.samples import SAMPLES
from tests.games.shape_check import fits

HERE = Path(__file__).parent
each_game = pytest.mark.parametrize("key", GAMES)


@cache
def recordings(key):
    """Return each sample setup played through, with the game's bots taking turns at it."""
    bots = [bot for bot in GAMES[key].bots if bot not in {*GAMES[key].slow_bots, *GAMES[key].bot_habits}]
    setups = SAMPLES[key].setups()
    return [
        record(key, setups[number % len(setups)], f"seed-{number}", bots[number % len(bots)])
        for number in range(max(len(setups), len(bots)))
    ]


def moments(key):
    """Yield every state of every recording, with the events so far."""
    for recording in recordings(key):
        state, events = replay(recording, 0)
        yield state, events
        for seat, action in recording["actions"]:
            events = events + state.apply(seat, action)
            yield state, events


def some_steps(key, count=6):
    """Yield a few points in each recording, for checks that must replay up to them."""
    for recording in recordings(key):
        length = len(recording["actions"])
        for step in sorted({length * part // count for part in range(count)}):
            yield recording, step


def ranked_seats(state):
    return sorted(seat for group in state.outcome().ranking for seat in group)


@cache
def seats_by_seed(key):
    return {recording["seed"]: ranked_seats(replay(recording)[0]) for recording in recordings(key)}


def known_to(state, seat):
    prompt = None if seat is None else state.prompt(seat)
    return through_json([state.view(seat), prompt and asdict(prompt), list(state.waiting())])


@each_game
def test_it_always_ends_with_every_seat_ranked(key):
    game = GAMES[key]
    for setup in SAMPLES[key].setups():
        for seed in "ab":
            recording = record(key, setup, seed)
            state, _ = replay(recording)
            seats = ranked_seats(state)
            assert seats == list(range(len(seats)))
            assert len(seats) in game.seats
            assert state.outcome().ending in game.endings
            assert not any(state.prompt(seat) for seat in seats)


@each_game
def test_the_first_round_takes_a_move_from_every_seat_and_then_stays_over(key):
    for setup in SAMPLES[key].setups():
        state, _ = GAMES[key].start(setup, "first round")
        moved = set()
        while not state.is_past_first_round():
            seat = state.waiting()[0]
            state.apply(seat, through_json(state.prompt(seat).default))
            moved.add(seat)
        assert state.waiting()
        while state.waiting():
            assert state.is_past_first_round()
            seat = state.waiting()[0]
            state.apply(seat, through_json(state.prompt(seat).default))
        assert moved == {seat for group in state.outcome().ranking for seat in group}


@each_game
def test_defaults_alone_finish_a_game_and_no_prompt_id_returns(key):
    for setup in SAMPLES[key].setups():
        state, _ = GAMES[key].start(setup, "defaults")
        answered = set()
        while state.waiting():
            assert state.outcome() is None
            seat = state.waiting()[-1]
            prompt = state.prompt(seat)
            assert (seat, prompt.id) not in answered
            answered.add((seat, prompt.id))
            state.apply(seat, through_json(prompt.default))
        assert state.outcome()


@each_game
def test_cards_are_conserved(key):
    cards = SAMPLES[key].cards
    for recording in recordings(key):
        state, _ = replay(recording, 0)
        at_the_start = sorted(cards(state))
        for seat, action in recording["actions"]:
            state.apply(seat, action)
            assert sorted(cards(state)) == at_the_start


@each_game
def test_the_same_seed_and_actions_give_the_same_events_in_a_fresh_process(key):
    fresh = subprocess.run(
        [sys.executable, "-m", "tests.games.playthrough"],
        input=json.dumps(recordings(key)),
        capture_output=True,
        text=True,
        check=True,
        cwd=HERE.parents[1],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert json.loads(fresh.stdout) == [recording["digest"] for recording in recordings(key)]


@each_game
def test_a_simulation_that_omits_presentation_has_the_results_of_one_that_omits_nothing(key):
    bots = [bot for bot in GAMES[key].bots if bot not in GAMES[key].slow_bots]
    for pair in zip(bots, bots[1:] + bots[:1], strict=True):
        as_functions = [GAMES[key].bots[bot] for bot in pair]
        omitting, whole = (
            run_chunk(StandardFixture(key, each), "s", range(1)) for each in (pair, as_functions)
        )
        assert omitting == whole


@each_game
def test_the_order_in_which_simultaneous_choices_arrive_changes_nothing(key):
    for recording, step in some_steps(key):
        state, events = replay(recording, step)
        choices = [(s, choose(GAMES[key], "random", state, s, events, Dice("x", s))) for s in state.waiting()]
        prompts = {seat: state.prompt(seat).id for seat, _ in choices}
        ends = []
        for order in (choices, choices[::-1]):
            state, _ = replay(recording, step)
            caused = []
            for seat, action in order:
                assert state.prompt(seat).id == prompts[seat]
                caused += state.apply(seat, action)
            ends.append([as_json(caused), [known_to(state, seat) for seat in (None, *prompts)]])
        assert ends[0] == ends[1]


@each_game
def test_changing_hidden_cards_changes_nothing_for_anyone_else(key):
    mattered = False
    for recording, step in some_steps(key):
        seats = seats_by_seed(key)[recording["seed"]]
        hider = seats[step % len(seats)]
        others = [None, *(seat for seat in seats if seat != hider)]
        plain, scrambled = replay(recording, step)[0], replay(recording, step)[0]
        SAMPLES[key].scramble(scrambled, hider, Dice("scramble", step))
        assert [known_to(plain, seat) for seat in others] == [known_to(scrambled, seat) for seat in others]
        mattered |= known_to(plain, hider) != known_to(scrambled, hider)
        for seat, action in SAMPLES[key].quiet_actions(plain):
            caused = [state.apply(seat, action) for state in (plain, scrambled)]
            assert [event.kind for event in caused[0]] == [event.kind for event in caused[1]]
            for viewer in others:
                seen = [as_json([event for event in each if event.visible_to(viewer)]) for each in caused]
                assert seen[0] == seen[1]
    assert mattered, "The scrambler changed nothing."


@each_game
def test_a_secret_choice_shows_nothing_until_the_last_one_is_in(key):
    for recording, step in some_steps(key):
        glimpses = []
        for seed in "ab":
            state, events = replay(recording, step)
            chooser, *others = state.waiting()
            if others:
                action = choose(GAMES[key], "random", state, chooser, events, Dice(seed))
                shown = [event for event in state.apply(chooser, action) if event.audience != (chooser,)]
                glimpses.append([as_json(shown), [known_to(state, seat) for seat in (None, *others)]])
        assert glimpses[:1] == glimpses[1:]


@each_game
def test_views_choices_and_actions_have_their_declared_shapes(key):
    shapes = GAMES[key].shapes
    for state, _ in moments(key):
        for seat in state.waiting()[:1]:
            prompt = state.prompt(seat)
            assert fits(through_json(prompt.choices), shapes.choices)
            assert fits(through_json(prompt.default), shapes.action)
    for recording, step in some_steps(key):
        for state in (replay(recording, step)[0], replay(recording, step + 1)[0]):
            assert all(fits(through_json(state.view(seat)), shapes.view) for seat in (None, 0, 1))
    assert all(fits(action, shapes.action) for each in recordings(key) for _, action in each["actions"])


@each_game
def test_stored_events_can_be_described_and_never_hold_the_seed(key):
    for recording in recordings(key):
        state, events = replay(recording)
        names = [f"{{Player {seat}}}" for seat in ranked_seats(state)]
        for event in events:
            line = GAMES[key].describe(event, names)
            event.data = through_json(event.data)
            assert GAMES[key].describe(event, names) == line
            assert line is None or (line and "None" not in line)
        assert GAMES[key].describe(events[-1], names)
        assert recording["seed"] not in json.dumps([as_json(events), state.view(0)])


@each_game
@pytest.mark.parametrize("how", Withdrawal)
def test_a_seat_can_withdraw_at_any_point_but_only_once(key, how):
    for recording, step in some_steps(key, 2):
        state, _ = replay(recording, step)
        leaver = state.waiting()[0]
        assert state.withdraw(leaver, how)
        with pytest.raises(IllegalAction):
            state.withdraw(leaver, how)
        while state.waiting():
            assert leaver not in state.waiting()
            state.apply(state.waiting()[0], state.prompt(state.waiting()[0]).default)
        assert leaver not in state.outcome().ranking[0]


@cache
def json_like(known_words):
    """Return a strategy for any JSON, often made of these words. Building one is slow, so it is kept."""
    words = st.sampled_from(known_words)
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | words
    values = st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner), max_leaves=4
    )
    return values | st.dictionaries(words, values, max_size=2)


def words_in(value):
    if isinstance(value, dict):
        return {*value, *words_in(list(value.values()))}
    if isinstance(value, list):
        return {word for item in value for word in words_in(item)}
    return {value} if isinstance(value, str) else set()


@each_game
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_json_is_played_or_refused_with_nothing_changed(key, data):
    steps = list(some_steps(key))
    recording, step = steps[data.draw(st.integers(0, len(steps) - 1))]
    seat, legal = recording["actions"][step]
    junk = json_like(tuple(sorted(words_in(legal) | {""})))
    spoilt = st.builds(lambda field, value: {**legal, field: value}, st.sampled_from(["", *legal]), junk)
    state, _ = replay(recording, step)
    before = known_to(state, seat)
    try:
        state.apply(seat, data.draw(junk | spoilt))
    except IllegalAction as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017
        assert known_to(state, seat) == before
