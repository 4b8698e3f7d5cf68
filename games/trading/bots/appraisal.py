"""Works out what a card is worth now, in points of damage, given what a bot expects of its opponent."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from games.interface import Json
from games.trading.bots.assumptions import assumptions_for

ZONES = ("head", "body", "legs", "grappling")

# What the judges give, besides the damage, for landing at all, landing clean and each point of control.
LANDING_WORTH = 2.0
CLEAN_WORTH = 2.5
CONTROL_WORTH = 1.5
# The worth of each point of a modifier, in each exchange that it lasts.
_MODIFIER_WORTH = {
    "accuracy": 0.2,
    "damage": 0.5,
    "knockdown": 0.12,
    "cut": 0.01,
    "pierce": 0.08,
    "finish": 0.03,
    "score": 0.25,
    "opening": 0.025,
    "guard": 0.09,
    "cover": 1.2,
    "speed": 0.2,
    "max_gas": 0.5,
    "recovery": 0.1,
    "swaps": 0.05,
}
_ATTACK_MODIFIERS = frozenset(
    {"accuracy", "damage", "knockdown", "cut", "pierce", "finish", "score", "opening"}
)


@dataclass(slots=True)
class Expectations:
    """What a bot expects of the coming exchange, and what it is playing for."""

    guarded: Mapping[str, float]
    """The chance that the opponent's guard covers each zone."""
    threat: Mapping[str, float]
    """The chance that the opponent attacks each zone."""
    incoming: float = 0.0
    """The damage expected from the opponent's attack, or 0 for that of a typical one."""
    harder: Mapping[str, float] = field(default_factory=dict)
    """How much more than that an attack on a zone would do, as a share. An opening is the usual cause."""
    score: Callable[[float], float] = float
    """Turns points with the judges into worth. By default they count at face value."""
    harm: float = 0.0
    """What a point of damage is worth besides, as a step towards a stoppage."""
    knockdown: float = 12.0
    finish: float = 40.0
    caution: float = 1.0
    """How much damage taken matters, beside damage done."""


class Appraisal:
    """Puts a worth on each attack, defence and Training card in a prompt."""

    def __init__(self, view: Json, expected: Expectations) -> None:
        self.expected = expected
        self.assumed = assumptions_for(view)
        self.hand: Sequence[Json] = view["hand"]
        self.me: Json = view["seats"][view["seat"]]
        self.them: Json = view["seats"][1 - view["seat"]]
        self.later: int = view["exchanges"] - view["exchange"]
        """Exchanges left in the round after this one."""
        self.rounds_later: int = view["rounds"] - view["round"]
        self._spans = {
            "exchange": 1,
            "next": min(1, self.later),
            "round": self.later + 1,
            "bout": self.later + 1 + view["exchanges"] * self.rounds_later,
        }
        self._ground: bool = view["rules"] == "mma"

    def attack(self, option: Json) -> float:
        expected = self.expected
        guarded = expected.guarded[option["zone"]]
        open_odds, guarded_odds = option["odds"], option["odds_guarded"]
        clean = (open_odds["clean"] * (1 - guarded) + guarded_odds["clean"] * guarded) / 100
        partial = (open_odds["partial"] * (1 - guarded) + guarded_odds["partial"] * guarded) / 100
        half = option["partial_damage"]
        worth = clean * self._clean_hit(option) + partial * (
            expected.score(half + LANDING_WORTH + self.assumed.style_worth * option["style"])
            + expected.harm * half
        )
        if half >= self.them["condition"] and option["kind"] != "submission":
            worth += partial * expected.finish
        for effect in option["effects"]:
            when = effect["when"]
            if when == "played":
                worth += self.effect(effect)
            elif when == "missed":
                worth += (1 - clean - partial) * self.effect(effect)
            else:
                worth += (clean if when == "clean" else clean + partial) * self.effect(effect)
        return float(worth + CONTROL_WORTH * (option["kind"] == "submission"))

    def _clean_hit(self, option: Json) -> float:
        expected = self.expected
        damage: int = option["damage"]
        points = damage + LANDING_WORTH + CLEAN_WORTH + self.assumed.style_worth * option["style"]
        worth = expected.score(points) + expected.harm * damage
        if option["submits"] or damage >= self.them["condition"]:
            return worth + expected.finish
        if option["knocks_down"]:
            worth += expected.knockdown * (1 + self.them["knockdowns"])
        if option["zone"] == "body" and self.later:
            worth += self.assumed.gas_worth * (damage // self.assumed.damage_per_gas)
        elif option["zone"] == "legs":
            worth += 0.15 * self._spans["bout"]
        return worth

    def defence(self, option: Json) -> float:
        expected = self.expected
        match = harm = 0.0
        for zone in option["covers"]:
            match += expected.threat[zone]
            harm += expected.threat[zone] * (1 + expected.harder.get(zone, 0))
        guard, bare = option["guard"], self.assumed.bare_miss
        misses = max(0, bare + guard)
        # Each point of guard turns a clean hit into a partial one, and a partial one, if any, into a miss.
        saved = (guard + misses - max(0, bare)) / 2
        stopped = match * misses / 100
        incoming = expected.incoming or self.assumed.typical_damage
        worth = harm * saved / 100 * (incoming + LANDING_WORTH + CLEAN_WORTH) * expected.caution + stopped
        if option["damage"]:
            finishes = option["damage"] >= self.them["condition"]
            points = option["damage"] + 1 + self.assumed.style_worth * option["style"]
            reply = expected.score(points) + expected.harm * option["damage"]
            worth += stopped * (reply + expected.finish * finishes)
        for effect in option["effects"]:
            worth += (1 if effect["when"] == "played" else stopped) * self.effect(effect)
        return float(worth)

    def training(self, option: Json, attack: Json | None) -> float:
        """Return what a Training card adds when it is played with this attack."""
        worth = 0.0
        tags = (attack["kind"], attack["weapon"], attack["zone"], None) if attack else ()
        for effect in option["effects"]:
            if (
                effect["kind"] in _ATTACK_MODIFIERS
                and effect["lasts"] == "exchange"
                and not effect["on_opponent"]
            ):
                if attack and effect["only"] in tags:
                    size = attack["damage"] / self.assumed.typical_damage if effect["kind"] != "damage" else 1
                    worth += _MODIFIER_WORTH[effect["kind"]] * effect["amount"] * size
            else:
                worth += self.effect(effect)
        return worth

    def effect(self, effect: Json) -> float:
        kind, amount = effect["kind"], effect["amount"]
        sign = -1 if effect["on_opponent"] else 1
        if kind in _MODIFIER_WORTH:
            span = self._spans[effect["lasts"]]
            if effect["when"] != "played":
                span -= 0.5 if effect["lasts"] == "exchange" else effect["lasts"] != "next"
            reach = 0.6 if effect["only"] and kind != "cover" else 1
            return float(sign * _MODIFIER_WORTH[kind] * amount * span * reach)
        if kind == "move":
            return self._move(effect["only"])
        if kind == "gas":
            return float(sign * amount * self.assumed.gas_worth * min(1, self.later))
        if kind == "condition":
            return float(sign * 0.45 * min(amount, self.me["max_condition"] - self.me["condition"]))
        if kind == "close_cut":
            return float(min(amount, self.me["cuts"]) * self.me["cuts"] * min(1, self.rounds_later))
        return float(amount * CONTROL_WORTH)

    def _move(self, place: str) -> float:
        here: str = self.me["place"]
        if place in ("top", "bottom") and not self._ground:
            place = "standing"
        if place == here:
            return 0.0
        control = CONTROL_WORTH * ((place == "top") + (here == "bottom") - (here == "top"))
        return control + self.later * (self._prospects(place) - self._prospects(here))

    def _prospects(self, place: str) -> float:
        """Return what an exchange in that place is likely to be worth, going by the hand."""
        hardest = 8
        for card in self.hand:
            if card["type"] == "technique" and not card["covers"] and place in card["positions"]:
                hardest = max(hardest, card["damage"] + 6 * (card["kind"] == "submission"))
        return self.assumed.place_worth[place] + self.assumed.follow_up * hardest


def spare_cards(hand: Iterable[Json], banned: Sequence[str]) -> list[str]:
    """Return the ids of the cards least worth holding, worst first.

    These are the cards that the hand has too many of for one job, and those that need another position.
    """
    held: dict[str, int] = {}
    scored = []
    for card in hand:
        if card["id"] in banned:
            continue
        if card["type"] == "training":
            job, wanted = "training", 1
        elif "standing" not in card["positions"]:
            job, wanted = ("elsewhere", 1) if card["covers"] else ("follow-up", 2)
        else:
            job, wanted = ("defence", 2) if card["covers"] else ("attack", 4)
        held[job] = held.get(job, 0) + 1
        if held[job] > wanted:
            scored.append((wanted - held[job], card["purse"], card["id"]))
    return [id for _, _, id in sorted(scored)]


def unplayed(hand: Iterable[Json], played: Iterable[str | None]) -> list[Json]:
    """Return the rest of the hand, newest first, so that the cards held longest count as the spare ones."""
    ids = list(played)
    rest = []
    for card in hand:
        if card["id"] in ids:
            ids.remove(card["id"])
        else:
            rest.append(card)
    return rest[::-1]


def exposure(view: Json) -> dict[str, float]:
    """Return how much more damage the viewer would take at their opening, if they have one."""
    zone = view["seats"][view["seat"]]["open"]
    return {zone: view["opening_percent"] / 100} if zone else {}
