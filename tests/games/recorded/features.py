"""What a version's recorded bouts must show between them, what one bout shows, and setups to try."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from games.fightcard.catalogue import arts
from games.fightcard.engine import setup as fightcard
from games.fisto import cards as fisto_cards
from games.fisto.engine import setup as fisto
from games.fisto.text.commentary import _LINES as FISTO_EVENTS
from games.trading.cards import CornerCard, FightCard, GearCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.effects import Duration, EffectKind, Trigger
from games.trading.cards.people import corner_card, reference_fighter
from games.trading.cards.signatures import SIGNATURES
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck, starters_under
from games.trading.engine import setup as trading
from games.trading.enums import CrewRole, Discipline, RuleSet, Tier


@dataclass(frozen=True)
class Features:
    required: Callable
    """() -> the features of today's rules, besides the endings, that some recorded bout must show."""
    shown: Callable
    """(setup, events) -> the features that a bout shows. The recorder keeps any bout with a new one."""
    setup: Callable
    """(dice, seed) -> a setup of the newest version, at random."""
    level_setup: Callable | None = None
    """(seed) -> a setup in which idle players sometimes reach a draw that is otherwise too rare to find."""


def each(label, values):
    return {f"{label} {value}" for value in values}


def trading_required():
    return {
        *each("rules", RuleSet),
        *each("title", [True, False]),
        *each("effect", EffectKind),
        *each("trigger", Trigger),
        *each("duration", Duration),
        *each("card", [id for id, card in catalogue().items() if card.type != "fighter"]),
        *each("attack", ["knockdown", "cut", "gas_drained", "slowed", "submission", "counter", "moved"]),
        *each("attack", ["into_opening", "style"]),
        *each("signature", SIGNATURES),
        *("counter into_opening", "corner gas"),
        *each("event", ["cancelled", "stand_up", "doctor", "corner"]),
    }


def trading_shown(setup, events):
    cards = {line["card"]["id"]: line["card"] for deck in setup["decks"] for line in deck}
    cards |= {card["id"]: card for card in (*setup["events"], *setup["basics"])}
    shown = {f"rules {setup['rules']}", f"title {setup['title']}"}
    shown |= each("signature", [card["signature"]["id"] for card in cards.values() if card.get("signature")])
    fired = {(id, "played") for id, card in cards.items() if card["type"] in ("gear", "event")}
    for event in events:
        data = event.data
        if event.kind == "reveal":
            shown.add(f"first by {data['why']}")
            for choice in data["choices"]:
                played = [choice["attack"], choice["defence"], *choice["training"]]
                fired |= {(card["card"], "played") for card in played if card}
        elif event.kind == "corner":
            fired |= {(id, "played") for id in data["corners"]}
            shown |= each("corner", [name for name, value in data.items() if value])
        elif event.kind == "attack":
            triggers = {"clean": ["clean", "landed"], "partial": ["landed"], "miss": ["missed"]}
            fired |= {(data["card"], trigger) for trigger in triggers[data["grade"]]}
            if data["grade"] == "miss" and data["guarded_by"]:
                fired.add((data["guarded_by"]["card"], "stopped"))
            shown |= each("attack", [name for name, value in data.items() if value])
            shown |= each("counter", [name for name, value in (data["counter"] or {}).items() if value])
        elif event.kind == "result":
            shown.add(f"{data['ending']} under {setup['rules']}")
    for id, trigger in fired:
        shown.add(f"card {id}")
        for effect in cards[id].get("effects", ()):
            if effect["when"] == trigger:
                shown |= {f"effect {effect['kind']}", f"trigger {trigger}", f"duration {effect['lasts']}"}
                shown.add(f"card {id} {trigger}")
    return shown


def trading_setup(dice, seed):
    # Only MMA has the ground, where the cards that are hardest to show are played.
    rules = dice.pick(list(RuleSet)) if dice.below(2) else RuleSet.MMA
    decks = [_trading_deck(dice, rules) for _ in range(2)]
    return trading.build_setup(decks, rules=rules, title=not dice.below(5), seed=seed)


def trading_level_setup(seed):
    return trading.build_setup([starter_deck(Discipline.MMA)] * 2, rules=RuleSet.MMA, title=True, seed=seed)


def _trading_deck(dice, rules):
    """Return a starter or a deck of any cards, legal or not, led by a house fighter or a person."""

    def some(kind, count):
        cards = [card for card in catalogue().values() if isinstance(card, kind)]
        dice.shuffle(cards)
        return cards[:count]

    discipline, tier = dice.pick(starters_under(rules)), dice.pick(list(Tier))
    if dice.below(2):
        return starter_deck(discipline)
    fighter = replace(reference_fighter(discipline, tier), id="fighter-1", house=False)
    fighter = replace(fighter, signature=dice.pick(list(SIGNATURES.values())))
    crew = corner_card("crew-1", "Crew", tier, dice.pick(list(CrewRole)))
    pile = some(FightCard, dice.pick([5, 20])) * 2
    return Deck((fighter, crew, *some(CornerCard, 1), *some(GearCard, 2), *pile))


def fightcard_required():
    return {
        *each("health", fightcard.HEALTH_TOTALS),
        *each("result", ["landed", "blocked", "dodged", "stacked", "wasted", "held", "idle", "late"]),
        *each("finish", ["on exactly zero", "after both were on zero"]),
        *each("event", ["taunt", "shuffle", "spoilt"]),
        *(f"{key} card {move.id}" for key, art in arts().items() for move in art.moves),
        *(f"{key} combo {combo.name}" for key, art in arts().items() for combo in art.combos),
    }


def fightcard_shown(setup, events):
    keys = [art["id"] for art in setup["arts"]]
    shown = {f"health {setup['health']}"}
    for event in events:
        if event.kind == "slot":
            for key, play in zip(keys, event.data["plays"], strict=True):
                shown |= {f"{key} card {play['card']}", f"result {play['result']}"}
        elif event.kind == "turn" and not any(event.data["health"]):
            shown.add("finish after both were on zero")
        elif event.kind == "damage" and min(event.data["health"]) < max(event.data["health"]) == 0:
            shown.add("finish on exactly zero")
        elif event.kind == "combo":
            shown.add(f"{keys[event.data['seat']]} combo {event.data['name']}")
    return shown


def fightcard_setup(dice, seed):
    setup = fightcard.build_setup(fightcard.draw_arts(seed), dice.pick(fightcard.HEALTH_TOTALS))
    return setup if dice.below(8) else {**setup, "turn_limit": 3}


def fisto_required():
    cards = fisto_cards.catalogue().values()
    return {
        *each("seats", fisto.SEATS),
        *each("event", FISTO_EVENTS),
        *each("cast", [card.id for card in cards if card.type == "thrack"]),
        *each("played", [card.id for card in cards if card.type in ("chibi", "physics")]),
        *each("countered", [card.id for card in cards if card.type == "fisto"]),
    }


def fisto_shown(setup, events):
    shown = {f"seats {setup['seats']}"}
    for event in events:
        data = event.data
        shown |= each(event.kind, [data[name] for name in ("card", "why", "how", "victim") if name in data])
        if data.get("mode"):
            shown.add(f"{event.kind} {data['card']} to {data['mode']}")
    return shown


def fisto_setup(dice, seed):
    seats = dice.pick(fisto.SEATS)
    setup = fisto.build_setup(seats, dice.pick([None, dice.below(seats)]))
    return setup if dice.below(8) else {**setup, "turn_limit": 12}


FEATURES = {
    "trading": Features(trading_required, trading_shown, trading_setup, trading_level_setup),
    "fightcard": Features(fightcard_required, fightcard_shown, fightcard_setup),
    "fisto": Features(fisto_required, fisto_shown, fisto_setup),
}


def required(game):
    steps = each("step", ["choice", "timeout", "concede", "forfeit"])
    return FEATURES[game.key].required() | each("ending", game.endings) | steps


def shown(game, setup, replay):
    return {
        f"ending {replay.state.outcome().ending}",
        *each("step", {step.kind for step in replay.steps}),
        *each("event", {event.kind for event in replay.events}),
        *FEATURES[game.key].shown(setup, replay.events),
    }
