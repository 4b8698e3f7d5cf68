"""The version, rule set and numbers under which one bout is fought."""

from dataclasses import dataclass

from games.trading.engine.rule_sets import RuleSetLimits, rule_set_limits
from games.trading.engine.tuning import Tuning, tuning
from games.trading.enums import RuleSet
from games.trading.versions import RULES_VERSION


@dataclass(frozen=True, slots=True)
class Rulings:
    """All that a setup freezes besides its cards and its length. The engine asks nothing else for a rule."""

    version: int
    rules: RuleSet
    allowed: RuleSetLimits
    tuning: Tuning

    @classmethod
    def of(cls, rules: RuleSet, version: int = RULES_VERSION) -> "Rulings":
        """Return the rulings that a new bout of this rule set and version would freeze."""
        return cls(version, rules, rule_set_limits(rules, version), tuning(version))
