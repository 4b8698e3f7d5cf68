"""Gives the cues of every passage of the recorded bouts."""

from functools import cache

from bouts.games.fightcard import cues as fightcard
from bouts.games.fightcard.table_state import TableState
from bouts.games.trading import cues as trading
from bouts.games.trading.exchanges import passage_starts
from games.trading.cards import card_from_json
from tests.games.recorded.recordings import load, replayed


@cache
def trading_passages(version):
    """Return the events, the cues and the starting place of each passage."""
    passages = []
    for bout in load("trading", version)["bouts"]:
        setup, events = bout["setup"], replayed("trading", bout).events
        listed = (*setup["basics"], *(line["card"] for deck in setup["decks"] for line in deck))
        cards = {card["id"]: card_from_json(card) for card in listed if card["type"] == "technique"}
        starts = passage_starts(events)
        for begins, ends in zip(starts, [*starts[1:], len(events)], strict=True):
            passage = events[begins:ends]
            passages.append((passage, trading.cues_of(passage, cards.get), trading.start_of(events, begins)))
    return passages


@cache
def fightcard_passages(version):
    passages = []
    for bout in load("fightcard", version)["bouts"]:
        events = replayed("fightcard", bout).events
        for shown, last in enumerate(events, 1):
            if last.kind in ("turn", "end"):
                mat = TableState(events[:shown])
                passages.append(([*mat.reveal, last], fightcard.cues_of(mat, last), "standing"))
    return passages


def every_passage():
    return [each for game in (trading_passages, fightcard_passages) for v in (1, 2) for each in game(v)]
