"""Every card is played with and without each of its effects, and the difference must be what it says."""

from bisect import bisect_left
from dataclasses import replace

import pytest

from games.trading.cards import CornerCard, EventCard, FighterCard, TechniqueCard, TrainingCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.effects import Duration, EffectKind, Trigger
from games.trading.cards.people import corner_card
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import CrewRole, Discipline, Place, RuleSet, TechniqueKind, Tier, Weapon, Zone
from tests.games.trading.scripted import AVERAGE, MISS, NUMBERS, Script, technique

CREW = [corner_card(f"{role}-{tier}", "Crew", tier, role) for role in CrewRole for tier in Tier]
CARDS = [card for card in catalogue().values() if not isinstance(card, FighterCard)] + CREW
CLEAN = 150
"""A roll that goes through any guard."""
FACING = {Place.TOP: Place.BOTTOM, Place.BOTTOM: Place.TOP}
WALL = technique("wall", 0, kind=TechniqueKind.DEFENCE, weapon=Weapon.BLOCK, covers=tuple(Zone), guard=45)
STEADY = NUMBERS | {"base_condition": 400, "base_gas": 15, "base_knockdown": 999, "worn_percent": -99}


class Trial:
    """Red brings the card into play, and then both trade test blows at the moment when the effect applies."""

    def __init__(self, card, effect, **numbers):
        self.card, self.effect = card, effect
        self.seat = int(effect.on_opponent)
        self.probe = self._probe()
        bait = technique("bait", zone=card.covers[0] if getattr(card, "covers", None) else Zone.HEAD)
        kit = [self.probe, bait, WALL]
        if isinstance(card, TechniqueCard):
            card = replace(card, disciplines=(Discipline.MMA,))
        self.script = Script(
            kit if isinstance(card, EventCard) else [*kit, card],
            kit,
            rules=RuleSet.LETHWEI
            if any(banned_reason(c, RuleSet.MMA) for c in (card, *kit))
            else RuleSet.MMA,
            red_stats=AVERAGE._replace(speed=10),
            events=[card] if isinstance(card, EventCard) else [],
            numbers=STEADY | numbers,
        )
        self.me = self.script.bout.sides[self.seat]
        self.script.red.condition -= 60
        self.script.red.gas -= 4
        self.script.red.cuts = 2
        self.attacks = self._play()

    def _probe(self):
        fields = {}
        if self.effect.kind is EffectKind.FINISH:
            fields = {"kind": TechniqueKind.SUBMISSION, "weapon": Weapon.CHOKE, "zone": Zone.GRAPPLING}
        for field, words in (("kind", TechniqueKind), ("weapon", Weapon), ("zone", Zone)):
            if self.effect.only in list(words) and self.effect.kind is not EffectKind.MOVE:
                fields[field] = words(self.effect.only)
        return technique("probe", 100 if self.effect.kind is EffectKind.OPENING else 10, **fields)

    def _play(self):
        card, effect, script = self.card, self.effect, self.script
        if isinstance(card, CornerCard):
            script.finish_round()
            script.corner({"corners": [card.id]})
        if not isinstance(card, TechniqueCard | TrainingCard):
            return self._trade(self._place())
        slot = "training" if isinstance(card, TrainingCard) else "attack" if card.is_attack else "defence"
        red_roll = MISS if effect.when is Trigger.MISSED else CLEAN
        blue = {"attack": "bait"} if effect.when is Trigger.STOPPED else {}
        attacks = self._trade(self._place(), {slot: card.id}, blue, (red_roll, MISS if blue else CLEAN))
        if effect.lasts is Duration.EXCHANGE:
            return attacks
        if effect.lasts is Duration.BOUT:
            script.next_round()
        return self._trade(Place.TOP if effect.kind is EffectKind.FINISH else Place.STANDING)

    def _place(self):
        if self.effect.kind is EffectKind.STAND_UP:
            return Place.CLINCH
        usual = [Place.TOP if self.effect.kind is EffectKind.FINISH else Place.STANDING]
        places = getattr(self.card, "positions", usual)
        return next(
            place for place in places if self.effect.kind is not EffectKind.MOVE or place != self.effect.only
        )

    def _trade(self, place, red=None, blue=None, rolls=(CLEAN, CLEAN)):
        self.script.red.place, self.script.blue.place = place, FACING.get(place, place)
        if self.effect.kind is EffectKind.OPENING:
            self.script.red.open = self.script.blue.open = self.probe.zone
        guard = "basic-guard-middle" if self.effect.kind is EffectKind.COVER else "wall"
        usual = {"attack": "probe", "defence": guard}
        if self.effect.kind is EffectKind.STAND_UP:
            rolls = (MISS, MISS)
        elif self.effect.kind in THRESHOLDS:
            # Only the fighter under test lands, so that the other cannot end the exchange first.
            rolls = (MISS, CLEAN) if self.seat else (CLEAN, MISS)
        return self.script.exchange(
            usual | (red or {}), usual | (blue or {}), rolls=rolls, cut_rolls=(50, 50)
        )

    @property
    def mine(self):
        return self.attacks[self.seat]

    @property
    def theirs(self):
        return self.attacks[1 - self.seat]

    def status(self, field):
        return self.script.last("status")["seats"][self.seat][field]

    def at_the_bell(self, field):
        self.script.finish_round()
        return self.script.bout.prompt(self.seat).choices[field]


MEASURES = {
    EffectKind.ACCURACY: lambda trial: trial.mine["total"],
    EffectKind.DAMAGE: lambda trial: trial.mine["damage"],
    EffectKind.OPENING: lambda trial: trial.mine["damage"],
    EffectKind.PIERCE: lambda trial: trial.mine["modifiers"]["guard"],
    EffectKind.SCORE: lambda trial: trial.me.tally.style / trial.me.tally.landed,
    EffectKind.GUARD: lambda trial: -trial.theirs["modifiers"]["guard"],
    EffectKind.COVER: lambda trial: bool(trial.theirs["guarded_by"]),
    EffectKind.SPEED: lambda trial: trial.script.last("reveal")["speeds"][trial.seat],
    EffectKind.MAX_GAS: lambda trial: trial.status("max_gas"),
    EffectKind.MAX_CONDITION: lambda trial: trial.status("max_condition"),
    EffectKind.RECOVERY: lambda trial: trial.at_the_bell("recovery"),
    EffectKind.SWAPS: lambda trial: trial.at_the_bell("most_swaps"),
    EffectKind.STAND_UP: lambda trial: trial.script.last("status")["position"] == "standing",
    EffectKind.CONDITION: lambda trial: trial.status("condition"),
    EffectKind.GAS: lambda trial: trial.status("gas"),
    EffectKind.CLOSE_CUT: lambda trial: -trial.status("cuts"),
    EffectKind.CONTROL: lambda trial: trial.me.tally.control,
    EffectKind.MOVE: lambda trial: trial.me.place == trial.effect.only,
}
# These move a threshold: the number that sets it, whether more of that helps, and what then happens.
THRESHOLDS = {
    EffectKind.KNOCKDOWN: ("base_knockdown", -1, "knockdown"),
    EffectKind.CUT: ("cut_chance", 1, "cut"),
    EffectKind.FINISH: ("worn_percent", 1, "submission"),
}


def measure(card, effect):
    if effect.kind in MEASURES:
        return MEASURES[effect.kind](Trial(card, effect))
    number, helps, happening = THRESHOLDS[effect.kind]
    return -bisect_left(
        range(-64, 128),
        True,
        key=lambda value: Trial(card, effect, **{number: value * helps}).mine[happening],
    )


@pytest.mark.parametrize("card", [card for card in CARDS if card.effects], ids=lambda card: card.id)
def test_each_effect_changes_a_bout_by_just_what_the_card_says(card):
    for effect in card.effects:
        without = replace(card, effects=tuple(other for other in card.effects if other != effect))
        assert measure(card, effect) - measure(without, effect) == (effect.amount or 1), effect


def test_each_technique_hits_or_guards_with_its_printed_numbers():
    for card in CARDS:
        if not isinstance(card, TechniqueCard):
            continue
        plain = replace(card, effects=())
        bait = technique("bait", zone=card.zones[0])
        script = Script(
            [plain], [bait], rules=RuleSet.LETHWEI if banned_reason(card, RuleSet.MMA) else RuleSet.MMA
        )
        script.red.place = card.positions[0]
        if card.is_attack:
            [attack] = script.exchange(card.id)
            assert (attack["damage"], attack["modifiers"]["card"]) == (card.damage, card.accuracy), card.id
        else:
            [attack] = script.exchange({"defence": card.id}, "bait", rolls=(MISS, MISS))
            reply = attack["counter"]["damage"] if attack["counter"] else 0
            assert (attack["modifiers"]["guard"], reply) == (-card.guard, card.damage), card.id
