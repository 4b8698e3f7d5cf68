"""No page, route or log gives away a secret choice, a hand, a private deck or the seed."""

import logging
import re

from django.db import transaction
from django.utils.html import escape

from bouts.live import advancing
from decks.services.editing import create_deck
from decks.services.legality import legal_deck
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support.bouts import prompt_of, start_bout

CSRF_TOKEN = re.compile(r'(X-CSRFToken": |csrfmiddlewaretoken" value=)"\w+"')


def playable_attacks(prompt):
    return [option["card"] for option in prompt["choices"]["attack"] if option["playable"]]


def test_blue_and_spectators_receive_the_same_whichever_card_red_chose(door, player, rival, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    bout = start_bout(player, rival, deck="boxing")
    prompt = prompt_of(bout, player)
    red, watchers = door(player), [door(rival), door(None)]
    before = watchers[0].everything(bout)
    received = []
    for attack in playable_attacks(prompt):
        with transaction.atomic():
            assert red.choose(bout, prompt, {"attack": attack})
            advancing.advance(bout.pk)
            received.append([CSRF_TOKEN.sub("", text) for w in watchers for text in w.everything(bout)])
            transaction.set_rollback(True)

    assert len(received) > 2
    assert all(texts == received[0] for texts in received)
    assert CSRF_TOKEN.sub("", before[0]) != received[0][0], "blue should be told that red is ready"


def test_no_route_or_log_gives_away_the_seed_the_deck_or_the_hand(
    door, worker, player, rival, administrator, caplog
):
    caplog.set_level(logging.DEBUG)
    deck = create_deck(player, "Secret plan", [card.id for card in starter_deck(Discipline.BJJ).cards])
    bout = start_bout(player, rival, deck=deck.pk, rules="boxing")
    for user in (player, rival):
        assert door(user).choose(bout, prompt_of(bout, user), {"attack": "basic-strike"})
    worker.settle()
    assert door(player).choose(bout, prompt_of(bout, player))
    worker.settle()
    red_deck, blue_deck = (legal_deck(seat.lineup["cards"]) for seat in bout.seats.all())
    hidden = set(red_deck.fight_cards) - set(blue_deck.cards)

    def leaks(texts):
        secrets = [bout.seed, "Secret plan", *(f'"{card.id}"' for card in hidden)]
        secrets += [f">{escape(card.name)}<" for card in hidden]
        return [secret for secret in secrets if any(secret in text for text in texts)]

    for watcher in (rival, administrator, None):
        seen = door(watcher).everything(bout)
        assert leaks([*seen, caplog.text]) == [], watcher
        assert bout.seed_hash in seen[0]
    own = door(player).everything(bout)
    assert leaks(own), "red's own hand should trip this check"
    assert bout.seed not in "".join(own)
