"""Measures each of the campaign's fights, for a novice and for one who takes the corner's advice.

Run `python -m tests.campaign.difficulty BOUTS` for the table in the manual. It leaves out the title fight,
which takes hundreds of times as long, unless you name the bots to meet, as in `10 champion`.
"""

import sys

from campaign.ladder import LADDERS
from games.hosted import GAMES
from games.simulation import play
from games.trading.bots.characters import Character
from games.trading.decks.ready_made import deck_led_by
from games.trading.decks.starters import starter_deck, starters_built_for, starters_under
from games.trading.engine.setup import build_setup
from games.trading.enums import RuleSet

GAME = GAMES["trading"]
PLAYERS = {RuleSet.STRIKING: starters_under(RuleSet.STRIKING), RuleSet.MMA: starters_built_for(RuleSet.MMA)}


def unknown(view, events):
    return None


def always(zone):
    return lambda view, events: zone


def by_exchange(*zones):
    return lambda view, events: zones[view["exchange"] - 1]


def last_attacked_by(seat):
    def zone(view, events):
        attacks = (each.data["choices"][seat]["attack"] for each in reversed(events) if each.kind == "reveal")
        return next((attack["zone"] for attack in attacks if attack), None)

    return zone


def opening_of(seat):
    return lambda view, events: view["seats"][seat]["open"]


def reader(guard=unknown, spare=unknown, leave_open=unknown):
    """Return a novice who guards one zone, attacks any but a second, and wastes no guard on a third."""

    def attacks(view, events, options):
        guarded = spare(view, events)
        return [each for each in options if guarded is None or each["zone"] != guarded]

    def defends(view, events, options):
        coming, safe = guard(view, events), leave_open(view, events)
        if coming:
            return [each for each in options if coming in each["covers"]]
        return [each for each in options if safe not in each["covers"]]

    return Character("Takes the corner's advice.", attacks, defends)


_own, _climb = last_attacked_by(0), by_exchange("legs", "body", "head")
READERS = {
    "jabber": reader(spare=always("head")),
    "digger": reader(always("body"), always("body")),
    "chopper": reader(always("legs"), always("legs")),
    "headhunter": reader(always("head"), always("head")),
    "copycat": reader(_own, _own),
    "climber": reader(_climb, _climb),
    "sniper": reader(opening_of(0)),
    "brawler": reader(spare=opening_of(1)),
    "flincher": reader(spare=_own),
    "switcher": reader(leave_open=last_attacked_by(1)),
    "closer": reader(by_exchange(None, "body", "head")),
    "champion": reader(by_exchange("body", None, None)),
}


def win_rate(bot, rung, bouts):
    """Return how often a bot wins a fight outright, taking each starter that has these rules in turn."""
    rules = rung.rules
    theirs, wins = deck_led_by(rung.house_fighter, rules), 0
    for number in range(bouts):
        seed, own = f"ladder-{number}", starter_deck(PLAYERS[rules][number % len(PLAYERS[rules])])
        setup = build_setup([own, theirs], venue=rung.venue, title=rung.is_title, seed=seed)
        wins += play(GAME, GAME.start(setup, seed), (bot, rung.bot), seed).winner == 0
    return wins / bouts


if __name__ == "__main__":
    bouts, *named = sys.argv[1:]
    print("rules fight opponent novice advised")
    for rung in (rung for ladder in LADDERS.values() for rung in ladder):
        if rung.bot in named if named else not rung.is_title:
            rates = (f"{win_rate(bot, rung, int(bouts)):.0%}" for bot in ("novice", READERS[rung.bot]))
            print(rung.rules, rung.number, rung.bot, *rates, flush=True)
