"""Gives the demo's players people to follow, so that their feeds have bills, results and rises."""

from accounts.models import User
from binders.following.follows import follow
from operations.demo.careers import PEOPLE
from registry.models import Organisation
from registry.public.rises import risen_this_week


def add_follows(accounts: dict[str, User]) -> None:
    for username, discipline in (("player", "kickboxing"), ("rival", "boxing")):
        follow(accounts[username], Organisation.objects.get(name=PEOPLE[discipline]["gym"]))
    for rise in risen_this_week():
        assert rise.card.profile
        follow(accounts["player"], rise.card.profile)
