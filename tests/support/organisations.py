"""Fictional gyms, promoters and rosters, made through the registry's own services."""

from datetime import date

from registry.models import AttestedBlock
from registry.organisations import reviewing
from registry.organisations.consenting import consent_by_key
from registry.organisations.managing import create_organisation
from registry.organisations.rosters import Newcomer, add_people

BORN = date(1994, 2, 11)


def review(reviewer, organisation):
    """Verify the organisation if it waits, and everybody on its roster who has consented."""
    people = {each.place.pk: each.version for each in reviewing.candidates_of(organisation)}
    reviewing.approve(reviewer, organisation, reviewing.version_of(organisation), people)


def verified_organisation(reviewer, manager, name="Harbour Gym", kind="gym", **details):
    organisation = create_organisation(manager, kind, name=name, **details)
    review(reviewer, organisation)
    return organisation


def entered(gym, name="Ada Stone", wins=3, photo=b"", same_as=None, **details):
    """Have the gym's first manager add somebody, and give their place on the roster."""
    block = AttestedBlock(wins=wins, first_year=2020, last_year=2022, discipline="boxing") if wins else None
    person = Newcomer({"name": name, "birth_date": BORN} | details, block, photo=photo, same_as=same_as)
    return add_people(gym.managers.first(), gym, [person])[0]


def carded_member(reviewer, gym, name="Ada Stone", **details):
    """Add somebody who consents by phone and is reviewed, and give their place on the roster."""
    place = consent_by_key(entered(gym, name, **details).code)
    review(reviewer, gym)
    place.refresh_from_db()
    return place
