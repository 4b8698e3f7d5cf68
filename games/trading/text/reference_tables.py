"""Look-up tables for playing with printed cards, worked out from the engine's own numbers."""

from collections.abc import Iterable
from dataclasses import replace

from games.rulebook import Table
from games.text import listed, signed
from games.trading.cards.catalogue import basic_moves
from games.trading.cards.people import card_purse, fighter_purse, house_fighter
from games.trading.engine.judging import JUDGES, RoundTally, judge_points
from games.trading.engine.odds import odds
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.engine.rule_sets import RuleSetLimits, rule_set_limits
from games.trading.engine.rulings import Rulings
from games.trading.engine.setup import events_of
from games.trading.engine.tuning import Tuning
from games.trading.enums import CardType, Discipline, EventKind, Place, RuleSet, Tier, Weapon
from games.trading.text.card_text import card_paragraph, card_text
from games.translation import Translated, gettext_noop, pgettext
from games.translation import gettext as _

STATS = range(1, 11)
TALLY_LABELS = Translated(
    {
        "damage": gettext_noop("Damage done"),
        "landed": gettext_noop("Attacks landed"),
        "gas_landed": gettext_noop("Gas spent on them"),
        "clean": gettext_noop("Clean hits"),
        "stops": gettext_noop("Attacks stopped"),
        "counters": gettext_noop("Counters"),
        "control": gettext_noop("Control"),
        "style": gettext_noop("Points from cards"),
    }
)
_WEAPONS = {
    gettext_noop("Punches"): Weapon.PUNCH,
    gettext_noop("Kicks"): Weapon.KICK,
    gettext_noop("Knees"): Weapon.KNEE,
    gettext_noop("Elbows"): Weapon.ELBOW,
    gettext_noop("Headbutts"): Weapon.HEADBUTT,
    gettext_noop("Clinch"): Weapon.CLINCH,
    gettext_noop("Sweeps"): Weapon.SWEEP,
    gettext_noop("Throws"): Weapon.THROW,
    gettext_noop("Submissions"): Weapon.CHOKE,
}


def _table(title: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Table:
    return Table(title, list(map(str, header)), [list(map(str, row)) for row in rows])


def purse_table() -> Table:
    rows = [
        [CardType.FIGHTER.label, *map(fighter_purse, Tier)],
        [_("Any other card"), *map(card_purse, Tier)],
    ]
    return _table(_("Purse by tier"), [_("Card"), *(tier.label for tier in Tier)], rows)


def stats_table(tuning: Tuning) -> Table:
    condition = [tuning.base_condition + tuning.condition_per_heart * heart for heart in STATS]
    knockdown = [tuning.base_knockdown + heart for heart in STATS]
    rows: list[list[object]] = [
        [_("Stamina: Gas"), *(tuning.base_gas + stamina for stamina in STATS)],
        [_("Heart: Condition"), *condition],
        [_("Heart: corner recovery"), *(tuning.base_recovery + heart for heart in STATS)],
        [_("Heart: knocked down, head"), *knockdown],
        [_("Heart: knocked down, body"), *(damage + tuning.body_knockdown for damage in knockdown)],
        [_("Heart: knocked down, legs"), *(damage + tuning.legs_knockdown for damage in knockdown)],
        [_("Heart: worn at"), *(full * tuning.worn_percent // 100 for full in condition)],
    ]
    return _table(_("What a stat gives"), [_("Stat"), *STATS], rows)


def hit_table(tuning: Tuning) -> Table:
    bonuses = range(-40, 41, 10)
    chances = [odds(bonus, tuning) for bonus in bonuses]
    rows = [
        [_("Clean"), *(f"{chance['clean']}%" for chance in chances)],
        [_("Partial"), *(f"{chance['partial']}%" for chance in chances)],
        [_("Miss"), *(f"{chance['miss']}%" for chance in chances)],
    ]
    return _table(
        _("Odds of a hit"), [_("Added to the roll"), *(signed(b) if b else 0 for b in bonuses)], rows
    )


def damage_table(tuning: Tuning, damages: Iterable[int]) -> Table:
    fighter = house_fighter(Discipline.BOXING)
    strike = next(card for card in basic_moves() if card.is_attack)

    def dealt(damage: int, power: int) -> int:
        hitter = replace(fighter, stats=fighter.stats._replace(power=power))
        return PreparedMove(
            replace(strike, damage=damage), hitter, replace(Rulings.of(RuleSet.MMA), tuning=tuning)
        ).damage

    rows = [[damage, *(dealt(damage, power) for power in STATS)] for damage in damages]
    return _table(_("A strike's damage by Power"), [_("On the card"), *STATS], rows)


def basics_table() -> Table:
    """Return a table of the free moves, without each one's line about playing it in any position."""
    rows = [
        [card.shown_name, listed(zone.label for zone in card.zones), card_text(card)[0]]
        for card in basic_moves()
    ]
    return _table(_("Free moves, in any position"), [pgettext("noun", "Move"), _("Zone"), _("Does")], rows)


def events_table(kind: EventKind) -> Table:
    cards = events_of(kind)
    rows = [[f"{n}. {card.shown_name}", card_paragraph(card)] for n, card in enumerate(cards, start=1)]
    return _table(kind.label, [_("Card"), _("For both sides")], rows)


def rule_sets_table() -> Table:
    each = [rule_set_limits(rules) for rules in RuleSet]
    rows = [[_(name), *(_allows(allowed, weapon) for allowed in each)] for name, weapon in _WEAPONS.items()]
    rows.append(
        [
            _("Ground fighting"),
            *(
                pgettext("allowed", "Yes") if Place.TOP in allowed.places else pgettext("allowed", "No")
                for allowed in each
            ),
        ]
    )
    rows.append(
        [
            _("Gloves as Gear"),
            *(pgettext("allowed", "Yes") if allowed.gloves else _("No effect") for allowed in each),
        ]
    )
    return _table(_("What each rule set allows"), [_("Rules"), *(rules.label for rules in RuleSet)], rows)


def judges_table(tuning: Tuning) -> Table:
    rows = [
        [label, *(points or "–" for points in judge_points(RoundTally(**{field: 1}), tuning))]
        for field, label in TALLY_LABELS.items()
    ]
    return _table(_("Points with each judge"), [_("For each"), *JUDGES.values()], rows)


def _allows(allowed: RuleSetLimits, weapon: Weapon) -> str:
    return (
        pgettext("allowed", "No")
        if weapon in allowed.banned
        else _("Body only")
        if weapon in allowed.body_only
        else pgettext("allowed", "Yes")
    )
