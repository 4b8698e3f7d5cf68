"""Gives the demo's moderators something to do: reports to read, and a measure to undo."""

from collections.abc import Mapping

from accounts.models import User
from decks.services.editing import create_deck
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from moderation.models import Action
from moderation.services.measures import take_measure
from moderation.services.reports import file_report
from moderation.subjects.decks import DeckSubject
from moderation.subjects.profiles import ProfileSubject
from operations.services import site_pages
from registry.models import Profile

_PAGES = {
    "privacy": "Everybody here is fictional.\n\n# On a real site\nIts administrator writes this page.",
    "terms": "This is a demo, so there are none. A real site's administrator writes this page.",
    "contact": "A real site's administrator says here how to reach them, such as at desk@example.org.",
}


def add_cases(accounts: Mapping[str, User]) -> None:
    cards = [card.id for card in starter_deck(Discipline.JUDO).cards]
    advert, taunt = (
        DeckSubject(create_deck(accounts["cutlass"], name, cards, published=True))
        for name in ("Cheap gloves at example.org", "Gazelle is a coward")
    )
    take_measure(accounts["reviewer"], advert, Action.HIDE, "A deck's name is not for advertising.")
    file_report(accounts["gazelle"], taunt, "This deck is named to taunt me.")
    shown = ProfileSubject(Profile.objects.public_adults().filter(owner=None).latest("pk"))
    file_report(None, shown, "This is me, and I have left the sport.", removal=True, contact="me@example.org")
    site_pages.set_texts(accounts["admin"], _PAGES)
