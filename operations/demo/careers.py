"""Invents the demo's careers, and submits and verifies them like any other, so that cards follow."""

import tomllib
from datetime import date, timedelta
from importlib.resources import files
from itertools import cycle, product
from typing import NamedTuple

from accounts.models import User
from games.dice import Dice
from games.trading.enums import Discipline, Tier
from registry.card_art.looks import Look
from registry.careers.career import GRAPPLING
from registry.enums import FightResult, Method, TitleLevel
from registry.models import AttestedBlock, Cornering, CrewApplication, Profile, RecordEntry, Title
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
_WEIGHT_CLASSES = ("Flyweight", "Featherweight", "Lightweight", "Welterweight", "Middleweight")
_TITLES = {Tier.LEGEND: TitleLevel.CONTINENTAL, Tier.WORLD_CHAMPION: TitleLevel.WORLD}


class Style(NamedTuple):
    """How an invented career goes. Its first three figures are percentages."""

    losses: int
    wins_by_stoppage: int = 0
    losses_by_stoppage: int = 0
    rounds: tuple[int, ...] = (1, 2, 3)
    """A stoppage comes in one of these."""
    has_methods: bool = True


# The fighters take these in turn, so that the demo has cards of many shapes and signatures.
_STYLES = (
    Style(25, 90, 60, rounds=(1, 1, 1, 2)),
    Style(25, 30, 0),
    Style(0, 45, 0),
    Style(22, 85, 40, rounds=(2,)),
    Style(25, 10, 70),
    Style(20, 35, 60, rounds=(3,)),
    Style(9, 50, 50),
    Style(44, 50, 60, rounds=(1, 2)),
    Style(18, has_methods=False),
    Style(25, 60, 50, rounds=(1, 2, 2)),
    Style(36, has_methods=False),
)
# These careers began in the provinces, with no paperwork: wins, losses, and how many of each were stoppages.
_ATTESTED = {
    (Discipline.MUAY_THAI, Tier.LEGEND): (88, 21, 24, 0),
    (Discipline.LETHWEI, Tier.LEGEND): (31, 6, None, None),
    (Discipline.WRESTLING, Tier.WORLD_CHAMPION): (64, 30, None, None),
}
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
    for (discipline, tier), style in zip(product(Discipline, Tier), cycle(_STYLES)):
        name, nickname, country, *native = PEOPLE[discipline]["fighters"][tier.rank]
        details = {"nickname": nickname, "country": country, "native_name": "".join(native)}
        details["weight_class"] = Dice(name, "weight").pick(_WEIGHT_CLASSES)
        details |= Look(*PEOPLE["looks"].get(name, ()))._asdict()
        profile = profiles[discipline, tier] = create_profile(
            reviewer, name, gym=PEOPLE[discipline]["gym"], **details
        )
        dice = Dice(name)
        if (discipline, tier) == FIGHTER_ACCOUNT:
            verify(reviewer, [claim_profile(fighter, profile, consents=True)])
            *bouts, latest = _bouts(discipline, style, _BOUTS[Tier.CONTENDER][0], dice)
            submit(fighter, profile, latest)
        else:
            _publish(reviewer, profile)
            bouts = _bouts(discipline, style, dice.pick(_BOUTS[tier]), dice)
        entries += submit_all(reviewer, profile, bouts)
    verify(reviewer, entries)
    for (discipline, tier), counts in _ATTESTED.items():
        figures = dict(zip(("wins", "losses", "wins_by_stoppage", "losses_by_stoppage"), counts, strict=True))
        gym = PEOPLE[discipline]["gym"]
        block = AttestedBlock(
            discipline=discipline, first_year=2006, last_year=2014, attested_by=gym, **figures
        )
        verify(reviewer, [submit(reviewer, profiles[discipline, tier], block)])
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


def _bouts(discipline: Discipline, style: Style, count: int, dice: Dice) -> list[RecordEntry]:
    """Invent a career, oldest bout first."""
    # The losses are spread out, or most long careers would have a run that outshines their style.
    start = dice.below(100)
    lost = [(start + number * style.losses) % 100 < style.losses for number in range(count)]
    results = [FightResult.LOSS if is_lost else FightResult.WIN for is_lost in lost]
    if dice.below(2):
        results[dice.below(count)] = FightResult.DRAW
    finishes = [Method.SUBMISSION] if discipline in GRAPPLING else [Method.KO, Method.TKO]
    finishes += [Method.SUBMISSION] * (discipline is Discipline.MMA)
    stoppage_rates = {FightResult.WIN: style.wins_by_stoppage, FightResult.LOSS: style.losses_by_stoppage}
    entries = []
    for number, result in enumerate(results, 1):
        day = _LATEST_BOUT - timedelta(weeks=14 * (count - number) + dice.below(8))
        finished = dice.roll(100) <= stoppage_rates.get(result, 0)
        method, round = (dice.pick(finishes), dice.pick(style.rounds)) if finished else (Method.DECISION, 3)
        entries.append(
            RecordEntry(
                opponent_name=f"{dice.pick(_FIRST_NAMES)} {dice.pick(_LAST_NAMES)}",
                result=result,
                method=method if style.has_methods else "",
                round=round if style.has_methods else None,
                discipline=discipline,
                event=f"{dice.pick(_EVENTS)} {dice.roll(90)}",
                year=day.year,
                month=day.month,
                day=day.day,
            )
        )
    return entries
