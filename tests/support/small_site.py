"""Fills a site in another process with a little of everything, much more quickly than the demo does."""

from accounts.models import User
from accounts.services.tokens import issue_token
from registry.services.profiles import set_photo
from tests.support import PASSWORD
from tests.support.bouts import beat
from tests.support.decks import make_deck
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter
from tournaments.services import events, guests


def fill():
    """Fill the site, and print a token for `player`."""
    player = User.objects.create_user("player", password=PASSWORD)
    reviewer = User.objects.create(username="reviewer", password=player.password, is_staff=True)
    fighter = carded_fighter(reviewer, owner=player, native_name="มารา")
    set_photo(reviewer, fighter, plain_photo())
    beat(player, reviewer, deck=make_deck(player, fighter=fighter.fighter_card_id).pk, title=True)
    event = events.create(reviewer, {"name": "Open", "mode": "table", "format": "round_robin"})
    guests.add_guests(reviewer, event.pk, "Ana\nBo\nCy")
    events.start(reviewer, event.pk)
    print(issue_token(player))
