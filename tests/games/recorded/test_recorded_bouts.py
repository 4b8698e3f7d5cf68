"""Each rules version plays as it did when it was recorded. `record.py` records a new one."""

import json

import pytest

from games import transcript
from games.hosted import GAMES
from games.trading.cards import card_to_json
from games.trading.cards.catalogue import catalogue
from tests.games.recorded import features, recordings

VERSIONS = [(key, version) for key, game in GAMES.items() for version in game.versions]


@pytest.mark.parametrize(("key", "version"), VERSIONS)
def test_recorded_bouts_show_every_feature_and_replay_to_the_same_events_views_and_prompts(key, version):
    recording, shown = recordings.load(key, version), set()
    for bout in recording["bouts"]:
        assert bout["setup"]["version"] == version
        replay, found = recordings.consequences(key, bout, recording["fields"])
        assert found == bout["pinned"], bout["seed"]
        shown |= features.shown(GAMES[key], bout["setup"], replay)
    assert set(recording["required"]) - shown == set()


@pytest.mark.slow
@pytest.mark.parametrize(("key", "version"), VERSIONS)
def test_the_exports_of_recorded_bouts_keep_their_digests_and_verify(key, version):
    for bout in recordings.load(key, version)["bouts"]:
        export = json.loads(json.dumps(recordings.export(key, bout, recordings.replayed(key, bout))))
        assert export["digest"] == bout["digest"], bout["seed"]
        transcript.verify(export)


@pytest.mark.parametrize("key", GAMES)
def test_the_newest_recording_was_required_to_show_all_that_the_game_has_today(key):
    newest = GAMES[key].versions[-1]
    assert features.required(GAMES[key]) - set(recordings.load(key, newest)["required"]) == set()


@pytest.mark.parametrize("version", GAMES["trading"].versions)
def test_a_new_trading_bout_of_any_version_gets_the_cards_and_numbers_that_the_version_had(version):
    new = GAMES["trading"].standard_setup(2, "any", version)
    cards = {id: card_to_json(card, version) for id, card in catalogue(version).items()}
    for bout in recordings.load("trading", version)["bouts"]:
        setup = bout["setup"]
        assert (setup["tuning"], setup["basics"]) == (new["tuning"], new["basics"])
        for card in [*setup["events"], *(line["card"] for deck in setup["decks"] for line in deck)]:
            assert card["type"] == "fighter" or card == cards.get(card["id"], card)


def test_the_grounds_of_version_1s_scorecards_stay_as_they_are():
    """Its recording is as release 1 stored bouts, with no grounds. A later version's recording holds them."""
    replays = [recordings.replayed("trading", bout) for bout in recordings.load("trading", 1)["bouts"]]
    grounds = [[row.grounds for row in replay.state.outcome().scorecards] for replay in replays]
    assert recordings.fingerprint(grounds) == "28882da811eb0631"
