"""The version, rule set and numbers under which one bout is fought."""

from dataclasses import dataclass

from games.trading.engine.rule_sets import RuleSetLimits, rule_set_limits
from games.trading.engine.tuning import Tuning, tuning
from games.trading.enums import RuleSet
from games.trading.versions import RULES_VERSION


@dataclass(frozen=True, slots=True)
class Rulings:
    """The rules that a setup freezes, apart from its cards and its length. The engine reads no others."""

    version: int
    rules: RuleSet
    allowed: RuleSetLimits
    tuning: Tuning

    @classmethod
    def of(cls, rules: RuleSet, version: int = RULES_VERSION) -> "Rulings":
        """Return the rulings that a new bout of this rule set and version would freeze."""
        return cls(version, rules, rule_set_limits(rules, version), tuning(version))
