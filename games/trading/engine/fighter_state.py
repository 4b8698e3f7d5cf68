"""One fighter's state during a bout: Condition, Gas, cards and the effects in force."""

from copy import copy

from games.dice import Dice
from games.trading.engine.judging import RoundTally
from games.trading.engine.modifiers import Modifiers, Totals
from games.trading.engine.prepared_deck import PreparedDeck, PreparedMove
from games.trading.engine.tuning import Tuning
from games.trading.enums import Place, Zone

_STANDING, _TOP = Place.STANDING, Place.TOP
_GROUND = (Place.TOP, Place.BOTTOM)


class FighterState:
    def __init__(
        self, seat: int, kit: PreparedDeck, tuning: Tuning, modifiers: Modifiers, dice: Dice
    ) -> None:
        self.seat = seat
        self.kit = kit
        self.stats = kit.fighter.stats
        # Every prompt reads these, and a named tuple's fields are slower to reach.
        _, self._speed, self._technique, self._defence, _, self._heart = self.stats
        self.tuning = tuning
        self.modifiers = modifiers

        self.max_condition = (
            tuning.base_condition
            + tuning.condition_per_heart * self.stats.heart
            + modifiers.general.max_condition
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
        self.max_gas = self.tuning.base_gas + self.stats.stamina + self.modifiers.general.max_gas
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
        return self._speed - self.slowed + self.modifiers.general.speed

    @property
    def recovery(self) -> int:
        return max(0, self.tuning.base_recovery + self.stats.heart + self.modifiers.general.recovery)

    @property
    def swaps(self) -> int:
        return max(0, self.tuning.swaps + self.modifiers.general.swaps)

    def skill_against(self, opponent: "FighterState") -> int:
        return self.tuning.accuracy_per_point * (self._technique - opponent._defence)

    def accuracy(self) -> int:
        """Return the accuracy that position and general effects give to every attack."""
        return self.modifiers.general.accuracy + (self.tuning.top_accuracy if self.place is _TOP else 0)

    def sturdiness(self) -> int:
        """Return how much more than a move's `knockdown_at` it takes to knock this fighter down."""
        return self._heart - self.tuning.shaken_knockdown * self.knockdowns

    def can_knock_down(self, move: PreparedMove) -> bool:
        return move.is_strike and self.place not in _GROUND

    def into_opening(self, damage: int, move: PreparedMove, narrow: Totals) -> int:
        """Return what this damage grows to at the zone where the opponent is open."""
        more = self.modifiers.general.opening + narrow.opening + move.built_in.opening
        return damage + damage * (self.tuning.opening_percent + more) // 100

    def weigh(self, move: PreparedMove, opponent: "FighterState") -> tuple[int, int, int, bool, int]:
        """Return what an attack or a counter's reply is worth as things stand.

        That is the accuracy that comes from effects and position, how much of a guard it pierces, a clean
        hit's damage, whether that is a knockdown, and the judges' points that come from effects.
        """
        general, narrow = self.modifiers.general, self.modifiers.narrow[move.tags]
        damage = move.damage + general.damage + narrow.damage
        if move.zone is opponent.open:
            damage = self.into_opening(damage, move, narrow)
        if damage < 1:
            damage = 1
        needed = move.knockdown_at + opponent.sturdiness()
        return (
            self.accuracy() + narrow.accuracy,
            general.pierce + narrow.pierce + move.built_in.pierce,
            damage,
            damage + general.knockdown + narrow.knockdown >= needed and self.can_knock_down(move),
            general.score + narrow.score,
        )

    def damage_of(self, move: PreparedMove, opponent: "FighterState") -> int:
        return self.weigh(move, opponent)[2]

    def would_submit(self, move: PreparedMove, damage: int, opponent: "FighterState") -> bool:
        """Return whether a clean hit of this much damage makes the opponent tap."""
        if not move.is_submission or self.place not in _GROUND:
            return False
        general, narrow = self.modifiers.general, self.modifiers.narrow[move.tags]
        limit = self.tuning.worn_percent + general.finish + narrow.finish + move.built_in.finish
        return (opponent.condition - damage) * 100 <= opponent.max_condition * limit
