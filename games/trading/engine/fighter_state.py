"""One fighter's state during a bout: Condition, Gas, cards and the effects in force."""

from copy import copy

from games.dice import Dice
from games.trading.cards.effects import EffectKind
from games.trading.engine.judging import RoundTally
from games.trading.engine.modifiers import (
    ACCURACY,
    DAMAGE,
    FINISH,
    GUARD,
    KNOCKDOWN,
    MAX_CONDITION,
    MAX_GAS,
    OPENING,
    PIERCE,
    RECOVERY,
    SPEED,
    SWAPS,
    Modifiers,
)
from games.trading.engine.prepared_deck import PreparedDeck, PreparedMove
from games.trading.engine.tuning import Tuning
from games.trading.enums import Place, Zone

_STANDING, _TOP = Place.STANDING, Place.TOP
_GROUND = (Place.TOP, Place.BOTTOM)
_BODY, _LEGS = Zone.BODY, Zone.LEGS


class FighterState:
    def __init__(
        self, seat: int, kit: PreparedDeck, tuning: Tuning, modifiers: Modifiers, dice: Dice
    ) -> None:
        self.seat = seat
        self.kit = kit
        self.stats = kit.fighter.stats
        self.tuning = tuning
        self.modifiers = modifiers

        self.max_condition = (
            tuning.base_condition
            + tuning.condition_per_heart * self.stats.heart
            + modifiers.general[MAX_CONDITION]
        )
        self.condition = self.max_condition
        self.cuts = 0
        self.slowed = 0
        self.stand()
        self.start_round()

        self._dice = dice
        self.pile = kit.pile.copy()
        dice.shuffle(self.pile)
        self.hand: list[PreparedMove] = []
        self.discards: list[PreparedMove] = []
        self.spent: list[PreparedMove] = []
        """Used Training, which has left the bout."""
        self.refill()

    def start_round(self) -> None:
        self.max_gas = self.tuning.base_gas + self.stats.stamina + self.modifiers.general[MAX_GAS]
        self.gas = self.max_gas
        self.knockdowns = 0
        """The knockdowns that the fighter has taken in this round."""
        self.tally = RoundTally()

    def stand(self) -> None:
        """Put the fighter at range with no opening, as at the start of a round."""
        self.place = _STANDING
        self.open: Zone | None = None
        """The zone at which the fighter's last strike has left them open."""

    def copy(self, dice: Dice) -> "FighterState":
        """Return a fighter in the same state, who shares nothing that play changes."""
        twin = copy(self)
        twin.modifiers, twin.tally, twin._dice = self.modifiers.copy(), copy(self.tally), dice
        twin.pile, twin.hand = self.pile.copy(), self.hand.copy()
        twin.discards, twin.spent = self.discards.copy(), self.spent.copy()
        return twin

    def refill(self) -> None:
        """Draw back up to a full hand, shuffling the discards if the pile runs out."""
        hand, full = self.hand, self.tuning.hand
        while len(hand) < full:
            if not self.pile:
                if not self.discards:
                    return
                self.pile, self.discards = self.discards, []
                self._dice.shuffle(self.pile)
            hand.append(self.pile.pop())

    def change_condition(self, amount: int) -> None:
        """Add to Condition or take from it, leaving at least 1: only an attack can take the last point."""
        self.condition = max(1, min(self.max_condition, self.condition + amount))

    def change_gas(self, amount: int) -> None:
        self.gas = max(0, min(self.max_gas, self.gas + amount))

    @property
    def speed(self) -> int:
        return self.stats.speed - self.slowed + self.modifiers.general[SPEED]

    @property
    def recovery(self) -> int:
        return max(0, self.tuning.base_recovery + self.stats.heart + self.modifiers.general[RECOVERY])

    @property
    def swaps(self) -> int:
        return max(0, self.tuning.swaps + self.modifiers.general[SWAPS])

    # The prompt and the exchange both ask the questions below, so the odds shown are the odds rolled.

    def skill_against(self, opponent: "FighterState") -> int:
        return self.tuning.accuracy_per_point * (self.stats.technique - opponent.stats.defence)

    def situation(self, move: PreparedMove) -> int:
        """Return the accuracy that comes from effects and position."""
        on_top = self.tuning.top_accuracy if self.place is _TOP else 0
        return self.modifiers.total(ACCURACY, move.tags) + on_top

    def bonus(self, kind: EffectKind, move: PreparedMove) -> int:
        """Return an attack's total modifier of this kind, from the card itself and the effects in force."""
        total = self.modifiers.total(kind, move.tags)
        return total + move.built_in[kind] if kind in move.built_in else total

    def damage_of(self, move: PreparedMove, opponent: "FighterState") -> int:
        damage = move.damage + self.modifiers.total(DAMAGE, move.tags)
        if move.zone is opponent.open:
            damage += damage * (self.tuning.opening_percent + self.bonus(OPENING, move)) // 100
        return damage if damage > 1 else 1

    def guard_of(self, strength: int) -> int:
        return strength + self.modifiers.general[GUARD]

    def through_guard(self, move: PreparedMove, guard: int) -> int:
        """Return what is left of a matching guard against this attack."""
        guard -= self.bonus(PIERCE, move)
        return guard if guard > 0 else 0

    def would_knock_down(self, move: PreparedMove, damage: int, opponent: "FighterState") -> bool:
        """Return whether a clean hit of this much damage is a knockdown."""
        if not move.is_strike or self.place in _GROUND:
            return False
        tuning = self.tuning
        needed = tuning.base_knockdown + opponent.stats.heart - tuning.shaken_knockdown * opponent.knockdowns
        if move.zone is _BODY:
            needed += tuning.body_knockdown
        elif move.zone is _LEGS:
            needed += tuning.legs_knockdown
        return damage + self.bonus(KNOCKDOWN, move) >= needed

    def would_submit(self, move: PreparedMove, damage: int, opponent: "FighterState") -> bool:
        """Return whether a clean hit of this much damage makes the opponent tap."""
        if not move.is_submission or self.place not in _GROUND:
            return False
        limit = self.tuning.worn_percent + self.bonus(FINISH, move)
        return (opponent.condition - damage) * 100 <= opponent.max_condition * limit
