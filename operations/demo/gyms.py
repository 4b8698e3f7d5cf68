"""Registers the demo's gyms: some verified, with the demo's fighters, and one that waits for its review."""

from datetime import date

from accounts.models import User
from games.trading.enums import CrewRole, Discipline
from operations.demo.careers import PEOPLE
from registry.enums import BoutClass
from registry.models import AttestedBlock, Organisation, Profile
from registry.organisations import reviewing, rosters
from registry.organisations.consenting import consent_by_key
from registry.organisations.managing import create_organisation
from registry.organisations.rosters import Newcomer

_STATEMENT = "This gym is fictional, like everybody on its roster."
# Anybody in the demo who has no birth date is given this one.
_BORN = date(1996, 4, 12)


def add_gyms(accounts: dict[str, User]) -> None:
    """Give `coach` cards to print and consents to collect, and leave a gym for `reviewer` to verify."""
    reviewer = accounts["reviewer"]
    managers = [accounts["coach"], *(accounts[name] for name in PEOPLE["regulars"])]
    for manager, (discipline, town, country) in zip(managers, PEOPLE["gyms"]["verified"], strict=False):
        gym = _register(manager, PEOPLE[discipline]["gym"], town, country)
        known = Profile.objects.public_adults().filter(gym=gym.name, owner=None).order_by("pk")
        for place in rosters.add_people(manager, gym, [Newcomer({}, same_as=person) for person in known]):
            consent_by_key(place.code, birth_date=_BORN)
        seen = {each.place.pk: each.version for each in reviewing.candidates_of(gym)}
        reviewing.approve(reviewer, gym, reviewing.version_of(gym), seen)
    coach = accounts["coach"]
    rosters.add_people(
        coach, coach.organisations.get(), [_newcomer(*each) for each in PEOPLE["gyms"]["unasked"]]
    )
    gym = _register(managers[-1], *PEOPLE["gyms"]["waiting"])
    people = [_newcomer(*each) for each in PEOPLE["gyms"]["consented"]]
    for place in rosters.add_people(managers[-1], gym, people):
        consent_by_key(place.code)


def _register(manager: User, name: str, town: str, country: str) -> Organisation:
    details = {"name": name, "town": town, "country": country}
    return create_organisation(manager, Organisation.Kind.GYM, statement=_STATEMENT, evidence=(), **details)


def _newcomer(name: str, wins: int, losses: int) -> Newcomer:
    """Return an amateur boxer with this record, or a trainer if it is empty."""
    details = {"name": name, "birth_date": _BORN, "country": "GB"}
    if not wins + losses:
        return Newcomer(details, role=CrewRole.TRAINER)
    years = {"first_year": 2019, "last_year": 2024}
    block = AttestedBlock(
        wins=wins, losses=losses, discipline=Discipline.BOXING, bout_class=BoutClass.AMATEUR, **years
    )
    return Newcomer(details, block)
