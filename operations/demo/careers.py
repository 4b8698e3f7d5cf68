"""Invents the demo's careers, and submits and verifies them like any other, so that cards follow."""

import tomllib
from datetime import date, timedelta
from importlib.resources import files
from itertools import product

from accounts.models import User
from games.dice import Dice
from games.trading.enums import Discipline, Tier
from registry.enums import FightResult, Method, TitleLevel
from registry.models import Cornering, CrewApplication, Profile, RecordEntry, Title
from registry.services.claims import claim_profile
from registry.services.profiles import create_profile, give_consent, set_identity_verified
from registry.services.submitting import submit, submit_all
from registry.services.verifying import verify

PEOPLE = tomllib.loads(files(__package__).joinpath("people.toml").read_text("utf-8"))

_LATEST_BOUT = date(2024, 11, 16)
_BOUTS = {
    Tier.PROSPECT: range(4, 9),
    Tier.CONTENDER: range(10, 18),
    Tier.ELITE: range(25, 31),
    Tier.LEGEND: range(22, 34),
    Tier.WORLD_CHAMPION: range(18, 32),
}
_TITLES = {Tier.LEGEND: TitleLevel.CONTINENTAL, Tier.WORLD_CHAMPION: TitleLevel.WORLD}
_GRAPPLERS = (Discipline.WRESTLING, Discipline.JUDO, Discipline.BJJ)
_FIRST_NAMES = [
    *("Arlo", "Bex", "Corin", "Dara", "Eno", "Fia", "Gideon", "Hale"),
    *("Isa", "Joss", "Kit", "Lior", "Maro", "Nell", "Oren", "Pax"),
]
_LAST_NAMES = [
    *("Ashdown", "Brackwater", "Coldharbour", "Dunmarrow", "Eastlake"),
    *("Fallowmere", "Greywell", "Highmoor", "Ironside"),
]
_EVENTS = ("Harbour Lights", "Night of the Lanterns", "Foundry Fight Series", "Monsoon Cup", "Northern Bell")

FIGHTER_ACCOUNT = (Discipline.MUAY_THAI, Tier.PROSPECT)
"""Whom the `fighter` account is: one bout short of Contender, with that bout waiting for `reviewer`."""


def add_fighters(reviewer: User, fighter: User) -> dict[tuple[Discipline, Tier], Profile]:
    profiles = {}
    entries: list[RecordEntry] = []
    for discipline, tier in product(Discipline, Tier):
        name, nickname, country, *native = PEOPLE[discipline]["fighters"][tier.rank]
        details = {"nickname": nickname, "country": country, "native_name": "".join(native)}
        profile = profiles[discipline, tier] = create_profile(
            reviewer, name, gym=PEOPLE[discipline]["gym"], **details
        )
        dice = Dice(name)
        if (discipline, tier) == FIGHTER_ACCOUNT:
            verify(reviewer, [claim_profile(fighter, profile, consents=True)])
            *bouts, latest = _bouts(discipline, tier, _BOUTS[Tier.CONTENDER][0], dice)
            submit(fighter, profile, latest)
        else:
            _publish(reviewer, profile)
            bouts = _bouts(discipline, tier, dice.pick(_BOUTS[tier]), dice)
        entries += submit_all(reviewer, profile, bouts)
    verify(reviewer, entries)
    for (discipline, tier), profile in profiles.items():
        if level := _TITLES.get(tier):
            name = f"Lantern League {level.label} Championship"
            title = Title(name=name, discipline=discipline, year=_LATEST_BOUT.year - 1)
            submit(reviewer, profile, title)
            verify(reviewer, [title], levels={title.pk: level})
    return profiles


def add_crew(reviewer: User, fighters: dict[tuple[Discipline, Tier], Profile]) -> None:
    for tier, (name, role, discipline) in zip(reversed(Tier), PEOPLE["crew"], strict=False):
        profile = create_profile(reviewer, name, gym=PEOPLE[discipline]["gym"])
        application = submit(reviewer, profile, CrewApplication(role=role))
        cornering = submit(reviewer, profile, Cornering(fighter=fighters[discipline, tier]))
        verify(reviewer, [application, cornering])
        _publish(reviewer, profile)


def _publish(reviewer: User, profile: Profile) -> None:
    set_identity_verified(reviewer, profile)
    give_consent(reviewer, profile)


def _bouts(discipline: Discipline, tier: Tier, count: int, dice: Dice) -> list[RecordEntry]:
    """Invent a career, oldest bout first. Higher tiers lose less, and each fighter has a finishing rate."""
    losses = count * (30 - 6 * tier.rank) // 100
    results = [FightResult.LOSS] * losses + [FightResult.DRAW] * dice.below(2) + [FightResult.WIN] * count
    results = results[:count]
    dice.shuffle(results)
    finishes = [Method.SUBMISSION] if discipline in _GRAPPLERS else [Method.KO, Method.TKO]
    finishes += [Method.SUBMISSION] * (discipline is Discipline.MMA)
    finishing_rate = 15 + dice.below(65)
    entries = []
    for number, result in enumerate(results, 1):
        day = _LATEST_BOUT - timedelta(weeks=14 * (count - number) + dice.below(8))
        finished = result != FightResult.DRAW and dice.roll(100) <= finishing_rate
        entries.append(
            RecordEntry(
                opponent_name=f"{dice.pick(_FIRST_NAMES)} {dice.pick(_LAST_NAMES)}",
                result=result,
                method=dice.pick(finishes) if finished else Method.DECISION,
                round=dice.roll(3) if finished else 3,
                discipline=discipline,
                event=f"{dice.pick(_EVENTS)} {dice.roll(90)}",
                year=day.year,
                month=day.month,
                day=day.day,
            )
        )
    return entries
