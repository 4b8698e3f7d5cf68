"""Makes the demo players' decks, and plays the bouts that fill its rankings."""

from collections.abc import Mapping, Sequence
from itertools import combinations, cycle, pairwise

from accounts.models import User
from bouts.games.hosted import MAIN_GAME
from bouts.games.trading.usage import counts
from bouts.live import advancing
from bouts.models import Bout, Seat
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from decks.models import Deck
from decks.services.editing import create_deck
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Prompt
from games.trading.decks.starters import starter_deck, starters_built_for
from games.trading.enums import Discipline, RuleSet, Tier
from registry.models import Profile

_BOTS = ("sparring_bot", "tin_southpaw", "clockwork")
_DECKS = {
    "player": [
        ("Eight limbs", Discipline.MUAY_THAI, Tier.ELITE),
        ("Sweet science", Discipline.BOXING, Tier.WORLD_CHAMPION),
    ],
    "rival": [
        ("Dutch treat", Discipline.KICKBOXING, Tier.LEGEND),
        ("Take it to the mat", Discipline.BJJ, Tier.CONTENDER),
    ],
}


def add_decks(accounts: Mapping[str, User], fighters: Mapping[tuple[Discipline, Tier], Profile]) -> None:
    """Give each player starter decks led by fighters from the registry. The rival's are published."""
    for username, decks in _DECKS.items():
        for name, discipline, tier in reversed(decks):
            starter = starter_deck(discipline)
            support = [card.id for card in starter.cards if card != starter.fighter]
            cards = [fighters[discipline, tier].fighter_card_id, *support]
            create_deck(accounts[username], name, cards, published=username == "rival")


def add_bouts(regulars: Sequence[User]) -> None:
    """Play a round robin among these accounts, which ranks them all. Its last bout is for a belt.

    The red corner borrows a published deck where one suits the rules, which gives those decks their figures.
    """
    *undercard, main_event = combinations(regulars, 2)
    published = Deck.objects.filter(published=True)
    for (red, blue), rules in zip(undercard, cycle(RuleSet)):
        suited = published.filter(discipline__in=starters_built_for(rules)).first()
        _fight(red, blue, rules=rules, **({"deck": suited.pk} if suited else {}))
    _fight(*main_event, rules=RuleSet.LETHWEI, title=True)
    counts.recount()


def add_bots(password: str) -> None:
    """Add a few bot accounts, and the bouts between them that start their table."""
    bots = [User.objects.create(username=name, password=password, is_bot=True) for name in _BOTS]
    for red, blue in pairwise(bots):
        _fight(red, blue)


def add_bout_to_review(player: User) -> None:
    """Play a bout against the expert, whose review the player can then ask for."""
    request = read_table_request({"deck": Discipline.KICKBOXING, "bots": ["expert"]})
    play_out(lobby.open_table(player, request))


def _fight(red: User, blue: User, **terms: object) -> None:
    bout = lobby.open_table(red, read_table_request({"opponents": [blue.username], **terms}))
    lobby.take_seat(blue, bout.pk, {})
    play_out(bout)


def play_out(bout: Bout, style: str = "novice") -> None:
    """Play a bout to its end, with each person choosing as the bot named by `style` would."""
    while seats := list(bout.seats.filter(deadline__isnull=False).select_related("user")):
        for seat in seats:
            _choose(seat, style)
        while advancing.advance(bout.pk):
            pass


def _choose(seat: Seat, style: str) -> None:
    assert seat.user
    assert seat.view
    assert seat.prompt
    prompt = Prompt(**seat.prompt)
    action = GAMES[MAIN_GAME].bots[style](seat.view, prompt, [], Dice("demo", seat.pk, prompt.id))
    play.choose(seat.user, seat.bout_id, prompt.id, action)
