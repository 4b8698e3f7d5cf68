"""Look-up tables for playing with printed cards, worked out from the engine's own numbers."""

from collections.abc import Iterable
from dataclasses import replace

from games.rulebook import Table
from games.text import listed
from games.trading.cards import EventCard
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.people import card_purse, fighter_purse, house_fighter
from games.trading.engine.judging import JUDGES, RoundTally, judge_points
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.engine.prompts import odds
from games.trading.engine.rule_sets import RuleSetLimits, rule_set_limits
from games.trading.engine.rulings import Rulings
from games.trading.engine.tuning import Tuning
from games.trading.enums import Discipline, EventKind, Place, RuleSet, Tier, Weapon
from games.trading.text.card_text import card_text, signed

STATS = range(1, 11)
TALLY_LABELS = {
    "damage": "Damage done",
    "landed": "Attacks landed",
    "gas_landed": "Gas spent on them",
    "clean": "Clean hits",
    "stops": "Attacks stopped",
    "counters": "Counters",
    "control": "Control",
    "style": "Points from cards",
}
_WEAPONS = {
    "Punches": Weapon.PUNCH,
    "Kicks": Weapon.KICK,
    "Knees": Weapon.KNEE,
    "Elbows": Weapon.ELBOW,
    "Headbutts": Weapon.HEADBUTT,
    "Clinch": Weapon.CLINCH,
    "Sweeps": Weapon.SWEEP,
    "Throws": Weapon.THROW,
    "Submissions": Weapon.CHOKE,
}


def _table(title: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Table:
    return Table(title, list(map(str, header)), [list(map(str, row)) for row in rows])


def purse_table() -> Table:
    rows = [["Fighter", *map(fighter_purse, Tier)], ["Any other card", *map(card_purse, Tier)]]
    return _table("Purse by tier", ["Card", *(tier.label for tier in Tier)], rows)


def stats_table(tuning: Tuning) -> Table:
    condition = [tuning.base_condition + tuning.condition_per_heart * heart for heart in STATS]
    knockdown = [tuning.base_knockdown + heart for heart in STATS]
    rows: list[list[object]] = [
        ["Stamina: Gas", *(tuning.base_gas + stamina for stamina in STATS)],
        ["Heart: Condition", *condition],
        ["Heart: corner recovery", *(tuning.base_recovery + heart for heart in STATS)],
        ["Heart: knocked down, head", *knockdown],
        ["Heart: knocked down, body", *(damage + tuning.body_knockdown for damage in knockdown)],
        ["Heart: knocked down, legs", *(damage + tuning.legs_knockdown for damage in knockdown)],
        ["Heart: worn at", *(full * tuning.worn_percent // 100 for full in condition)],
    ]
    return _table("What a stat gives", ["Stat", *STATS], rows)


def hit_table(tuning: Tuning) -> Table:
    bonuses = range(-40, 41, 10)
    chances = [odds(bonus, tuning) for bonus in bonuses]
    rows = [
        ["Clean", *(f"{chance['clean']}%" for chance in chances)],
        ["Partial", *(f"{chance['partial']}%" for chance in chances)],
        ["Miss", *(f"{chance['miss']}%" for chance in chances)],
    ]
    return _table("Odds of a hit", ["Added to the roll", *(signed(b) if b else 0 for b in bonuses)], rows)


def damage_table(tuning: Tuning, damages: Iterable[int]) -> Table:
    fighter = house_fighter(Discipline.BOXING)
    strike = next(card for card in basic_moves() if card.is_attack)

    def dealt(damage: int, power: int) -> int:
        hitter = replace(fighter, stats=fighter.stats._replace(power=power))
        return PreparedMove(
            replace(strike, damage=damage), hitter, replace(Rulings.of(RuleSet.MMA), tuning=tuning)
        ).damage

    rows = [[damage, *(dealt(damage, power) for power in STATS)] for damage in damages]
    return _table("A strike's damage by Power", ["On the card", *STATS], rows)


def basics_table() -> Table:
    """Return a table of the free moves, without each one's line about playing it in any position."""
    rows = [
        [card.name, listed(zone.label for zone in card.zones), card_text(card)[0]] for card in basic_moves()
    ]
    return _table("Free moves, in any position", ["Move", "Zone", "Does"], rows)


def events_table(kind: EventKind) -> Table:
    cards = (card for card in catalogue().values() if isinstance(card, EventCard) and card.kind is kind)
    rows = [[f"{n}. {card.name}", " ".join(card_text(card))] for n, card in enumerate(cards, start=1)]
    return _table(kind.label, ["Card", "For both sides"], rows)


def rule_sets_table() -> Table:
    each = [rule_set_limits(rules) for rules in RuleSet]
    rows = [[name, *(_allows(allowed, weapon) for allowed in each)] for name, weapon in _WEAPONS.items()]
    rows.append(["Ground fighting", *("Yes" if Place.TOP in allowed.places else "No" for allowed in each)])
    rows.append(["Gloves as Gear", *("Yes" if allowed.gloves else "No effect" for allowed in each)])
    return _table("What each rule set allows", ["Rules", *(rules.label for rules in RuleSet)], rows)


def judges_table(tuning: Tuning) -> Table:
    rows = [
        [label, *(points or "–" for points in judge_points(RoundTally(**{field: 1}), tuning))]
        for field, label in TALLY_LABELS.items()
    ]
    return _table("Points with each judge", ["For each", *JUDGES.values()], rows)


def _allows(allowed: RuleSetLimits, weapon: Weapon) -> str:
    return "No" if weapon in allowed.banned else "Body only" if weapon in allowed.body_only else "Yes"
