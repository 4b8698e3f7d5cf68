"""Resolves one play, through the five steps of the order of operations.

The steps are the Fisto battle, the Thrack, the loser's draw, the main Physics pile and the private ones.
"""

from functools import partial

from games.fisto.cards import CHARGE, DRAIN, MELLOW, NIGHTMIRROR
from games.fisto.engine import battles, thracks
from games.fisto.engine.battles import BattleResult
from games.fisto.engine.decisions import CheckedMove, Flow, ask, ask_unless_forced
from games.fisto.engine.options import Option, physics_piles
from games.fisto.engine.piles import CHI, PHYSICS, owner_of, private_key
from games.fisto.engine.placing import lay, place
from games.fisto.engine.table import FistoTable, Play
from games.fisto.engine.thrack_aims import SHOWN, aims

PhysicsTrigger = tuple[str, int, str]
"""A pile, the turn on which a Physics card was played there, and that card."""


def make_play(table: FistoTable, move: CheckedMove) -> Flow[None]:
    """Resolve the active player's one play of the turn, from start to finish."""
    seat, armed, controller = table.turn.seat, _triggers(table), None
    table.turn.played = True
    table.turn.flipped.clear()
    if move.do == "cast":
        controller = yield from _cast(table, seat, move)
    elif move.do == "attack":
        yield from _attack(table, seat, move)
    elif move.do == "burn":
        table.add_event("burned", seat=seat, card=move.card, pile=move.pile)
        lay(table, seat, move.card, move.pile)
    elif move.do == "three_snoop":
        table.leave(seat, "three_snoop")
    else:
        place(table, seat, move)
    table.clear_play()
    if armed:
        yield from _physics(table, armed, controller)
    table.place_players_with_no_cards()


def _cast(table: FistoTable, seat: int, move: CheckedMove) -> Flow[int | None]:
    """Run steps 1 to 3 for a Thrack, and return the seat for which it resolved, if it did."""
    aim = {"mode": move.mode, "target": move.target, "second": move.second}
    table.add_event("cast", seat=seat, card=move.card, pile=move.pile, chi=move.chi, **aim)
    play = table.play = Play(seat, move.card, move.pile, move.chi, move.mode, move.target, move.second)
    if move.chi:
        table.aside.append(table.take(seat, move.chi))
        if move.pile == CHI:
            table.turn.on_main.append((seat, move.chi))
    lay(table, seat, move.card, move.pile)
    battle = None
    if move.pile == CHI and not table.cards[move.card].super:
        battle = yield from battles.fight(table, play)
    spell: thracks.Spell | None = _spell(play, seat, move)
    if battle and battle.winner != seat:
        spell = yield from _resolve_counter(table, play, battle.winner)
    if spell:
        yield from thracks.resolve(table, spell)
    table.clear_play()
    if battle:
        yield from _fisto_draw(table, battle)
    return spell.seat if spell else None


def _spell(play: Play, seat: int, move: CheckedMove) -> thracks.Spell:
    second, holder = (play.second, play.seat) if move.second == SHOWN else (move.second, seat)
    return thracks.Spell(seat, play.card, play.pile, move.mode, move.target, second, holder)


def _resolve_counter(table: FistoTable, play: Play, winner: int) -> Flow[thracks.Spell | None]:
    """Smash, Reverse or Transfer a countered Thrack. Only a Reverse leaves something to resolve."""
    move = None
    if winner in table.playing:
        move = yield from ask_unless_forced(winner, "outcome", partial(_outcomes, table, play, winner))
    if move is None or move.do == "smash":
        table.add_event("smashed", seat=winner, card=play.card)
        return None
    if move.do == "transfer":
        assert move.target is not None
        table.give(move.target, table.piles[play.pile].cards.pop(-len(play.counters) - 1))
        table.add_event("transferred", seat=winner, card=play.card, target=move.target)
        return None
    spell = _spell(play, winner, move)
    aim = {"mode": spell.mode, "target": spell.target, "second": spell.second}
    table.add_event("reversed", seat=winner, card=play.card, holder=spell.holder, **aim)
    if not _reversals(table, play, winner):
        table.add_event("fizzled", card=play.card)
        return None
    return spell


def _outcomes(table: FistoTable, play: Play, winner: int) -> list[Option]:
    allowed = table.cards[play.counters[0][1]].outcomes
    options: list[Option] = [{"do": "smash"}]
    if "reverse" in allowed:
        options += _reversals(table, play, winner) or [{"do": "reverse"}]
    if "transfer" in allowed:
        options.append({"do": "transfer", "target": table.clockwise(play.seat)})
    return options


def _reversals(table: FistoTable, play: Play, winner: int) -> list[Option]:
    hand = [] if table.is_blind(winner) else table.in_order(set(table.players[winner].hand))
    return [{"do": "reverse"} | aim for aim in aims(table, winner, play.card, hand, shown=bool(play.second))]


def _attack(table: FistoTable, seat: int, move: CheckedMove) -> Flow[None]:
    victim = table.piles[move.pile].cards[-1]
    table.add_event("attacked", seat=seat, card=move.card, pile=move.pile, victim=victim)
    table.aside.append(table.take(seat, move.card))
    table.play = Play(seat, move.card, move.pile, victim=victim)
    battle = yield from battles.fight(table, table.play)
    if battle and battle.winner != seat:
        table.add_event("physics_survived", card=victim)
    elif pile := table.piles.get(move.pile):
        table.to_dustbin(pile.cards.pop())
        table.add_event("physics_destroyed", card=victim, uncovered=pile.cards[-1] if pile.cards else None)
    if battle:
        yield from _fisto_draw(table, battle)


def _fisto_draw(table: FistoTable, battle: BattleResult) -> Flow[None]:
    """Make a battle's loser draw the highest Fisto's level, or discard if that was a Mini Fisto."""
    table.draw(battle.loser, max(battle.level, 0), "battle")
    for _ in range(-battle.level):
        yield from _discard(table, battle.loser, "battle")


def _triggers(table: FistoTable) -> list[PhysicsTrigger]:
    """Return the active Charge and Drain cards: the main pile's, then private piles' in turn order."""
    armed = []
    for key in physics_piles(table):
        pile = table.piles[key]
        if pile.cards and pile.cards[-1] in (CHARGE, DRAIN, NIGHTMIRROR):
            armed += [(key, turn, card) for turn, card in pile.in_force() if card in (CHARGE, DRAIN)]
    if len(armed) > 1:
        keys = [PHYSICS] + [private_key(PHYSICS, seat) for seat in table.clockwise(table.turn.seat)]
        armed.sort(key=lambda trigger: keys.index(trigger[0]))
    return armed


def _physics(table: FistoTable, armed: list[PhysicsTrigger], controller: int | None) -> Flow[None]:
    """Run steps 4 and 5. A Physics card acts only if it was active when the play began, and still is."""
    for key, turn, card in [trigger for trigger in _triggers(table) if trigger in armed]:
        owner = owner_of(key)
        affected = table.clockwise(table.turn.seat) if owner is None else [owner]
        if card == CHARGE:
            for seat in affected:
                table.draw(seat, _charge_draws(table, seat, since=turn), CHARGE)
        elif controller is not None and controller in affected:
            yield from _discard(table, controller, DRAIN)
            controller = None


def _charge_draws(table: FistoTable, seat: int, since: int) -> int:
    """Return how many cards Charge makes this seat draw.

    Charge and Mellow disagree about a player's own Chibis, so the later of the two prevails.
    """
    piles = [table.piles[key] for key in (PHYSICS, private_key(PHYSICS, seat)) if key in table.piles]
    spared = any(card == MELLOW and turn > since for pile in piles for turn, card in pile.in_force())
    return sum(
        not (spared and player == seat and table.cards[card].type == "chibi")
        for player, card in table.turn.on_main
    )


def _discard(table: FistoTable, seat: int, why: str) -> Flow[None]:
    hand = table.players[seat].hand

    def options() -> list[Option]:
        if table.is_blind(seat):
            return [{"do": "flip", "position": list(range(len(hand)))}]
        return [{"do": "discard", "card": table.in_order(set(hand))}]

    if hand and (move := (yield from ask(seat, "discard", options))):
        card = table.pick_blind(seat, move.position) if move.do == "flip" else move.card
        table.to_dustbin(table.take(seat, card))
        table.add_event("discarded", seat=seat, card=card, why=why)
