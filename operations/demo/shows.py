"""Invents a promoter with a show that is approved, one that waits for the reviewer, and one still to come."""

import tomllib
from datetime import timedelta
from importlib.resources import files

from django.utils import timezone

from accounts.models import User
from games.trading.enums import Discipline
from registry.enums import Status
from registry.models import AttestedBlock, Organisation, Profile, Show, ShowSheet
from registry.models.shows import SheetKind
from registry.services.evidence import link_evidence
from registry.services.profiles import create_profile, give_consent, set_identity_verified
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.shows import promoting, reviewing

_SHOWS = tomllib.loads(files(__package__).joinpath("shows.toml").read_text("utf-8"))


def add_risers(reviewer: User) -> list[Profile]:
    """Add the fighters whom the approved show will raise a tier."""
    risers = []
    for name, nickname, wins, losses in _SHOWS["on_the_rise"]:
        profile = create_profile(reviewer, name, nickname=nickname)
        set_identity_verified(reviewer, profile)
        give_consent(reviewer, profile)
        career = AttestedBlock(wins=wins, losses=losses, first_year=2017, last_year=2024)
        career.discipline, career.attested_by = Discipline.KICKBOXING, _SHOWS["promoter"]["name"]
        verify(reviewer, [submit(reviewer, profile, career)])
        risers.append(profile)
    return risers


def add_shows(accounts: dict[str, User]) -> None:
    manager, reviewer = accounts["organiser"], accounts["reviewer"]
    promoter = Organisation.objects.create(
        kind=Organisation.Kind.PROMOTER, status=Status.VERIFIED, **_SHOWS["promoter"]
    )
    promoter.managers.add(manager)
    for key in ("approved", "waiting", "upcoming"):
        details = dict(_SHOWS[key])
        table, day = details.pop("sheet"), timezone.localdate() + timedelta(details.pop("days"))
        place = {"town": promoter.town, "country": promoter.country}
        show = promoting.create_show(manager, promoter, {**details, **place, "date": day})
        sheet = _send(manager, show, table)
        if key == "approved":
            reviewing.approve(reviewer, sheet)


def _send(manager: User, show: Show, table: str) -> ShowSheet:
    kind = SheetKind.BILL if show.is_upcoming else SheetKind.RESULTS
    evidence = [] if show.is_upcoming else [link_evidence("https://example.org/fictional-results")]
    sheet = promoting.start_sheet(manager, show, kind, promoting.source_of(None, table), evidence)
    promoting.send(manager, sheet)
    return sheet
