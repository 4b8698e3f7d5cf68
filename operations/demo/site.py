"""Fills an empty site with the whole demo."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import User
from common.errors import Refused
from operations.demo import (
    binders,
    careers,
    children,
    events,
    following,
    gyms,
    moderation,
    players,
    shows,
    solo_play,
    trades,
    webhooks,
)
from operations.models import Installation
from registry.models import Profile

ACCOUNTS = ("fighter", "reviewer", "player", "rival", "organiser", "coach", "admin")


@transaction.atomic
def install_demo() -> str:
    """Fill an empty site, once, and return the password of its accounts."""
    installation = Installation.locked()
    if installation.demo_password:
        return installation.demo_password
    if User.objects.exists() or Profile.objects.exists():
        raise Refused(
            "This site has real accounts or fighters, so the demo was not added. "
            "Leave out --demo, or set RINGSIDE_HOME to an empty folder."
        )
    installation.demo_password = secrets.token_hex(6)
    installation.save()
    password = make_password(installation.demo_password)
    accounts = {
        name: User.objects.create(
            username=name,
            password=password,
            is_staff=name in ("reviewer", "admin"),
            is_superuser=name == "admin",
        )
        for name in (*ACCOUNTS, *careers.PEOPLE["regulars"])
    }
    regulars = [accounts[name] for name in careers.PEOPLE["regulars"]]
    fighters = careers.add_fighters(accounts["reviewer"], accounts["fighter"])
    careers.add_crew(accounts["reviewer"], fighters)
    children.add_children(accounts["reviewer"])
    gyms.add_gyms(accounts)
    binders.spot_early(accounts, [*shows.add_risers(accounts["reviewer"]), accounts["fighter"].profile])
    shows.add_shows(accounts)
    following.add_follows(accounts)
    players.add_decks(accounts, fighters)
    players.add_bouts(regulars)
    players.add_bout_to_review(accounts["player"])
    with webhooks.listening(accounts["organiser"]):
        events.add_events(accounts)
    binders.add_binders(accounts, regulars)
    trades.add_trades(accounts, regulars)
    solo_play.add_solo_play(accounts["player"], regulars)
    players.add_bots(password)
    moderation.add_cases(accounts)
    return installation.demo_password
