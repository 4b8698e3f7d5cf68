"""Adds accounts with decks, and bouts between them."""

from collections.abc import Sequence
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from accounts.models import User
from bouts.live import advancing
from bouts.models import Action, Bout
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from decks.services.editing import create_deck
from games.dice import Dice
from games.hosted import GAMES
from games.replay import Step, StepKind
from games.trading.decks.starters import starter_deck
from games.trading.enums import CardType, Discipline
from registry.models import Card


@transaction.atomic
def add_players(count: int, dice: Random) -> list[User]:
    """Add users, each with a starter deck led by a fighter of the registry. Each pair shares a discipline."""
    first, password = User.objects.count(), make_password(dice.randbytes(16).hex())
    users = User.objects.bulk_create(
        User(username=f"player{first + number}", password=password) for number in range(count)
    )
    for number, user in enumerate(users):
        discipline = list(Discipline)[number // 2 % len(Discipline)]
        fighters = Card.objects.published().filter(type=CardType.FIGHTER, profile__discipline=discipline)
        starter = starter_deck(discipline)
        support = [card.id for card in starter.cards if card != starter.fighter]
        fighter = dice.choice(fighters.values_list("pk", flat=True)[:200])
        create_deck(user, f"{discipline.label} {user.pk}", [fighter, *support], published=True)
    return users


def session_of(user: User) -> str:
    """Sign the user in, and return the session's key."""
    client = Client()
    client.force_login(user)
    return client.session.session_key


@transaction.atomic
def start_bout(players: Sequence[User], game: str, decisions: int) -> Bout:
    """Start a bout and make random choices in it: that many, or as many as it takes to end it."""
    host, *others = players
    terms = {"game": game, "opponents": [other.username for other in others], **_entry(host, game)}
    bout = lobby.open_table(host, read_table_request(terms))
    for other in others:
        bout = lobby.take_seat(other, bout.pk, _entry(other, game))
    replay, dice = advancing.rebuild(bout), Dice(bout.seed, "benchmark")
    while len(replay.steps) < decisions and (waiting := replay.state.waiting()):
        prompt = replay.state.prompt(waiting[0])
        action = GAMES[game].bots["random"]({}, prompt, (), dice)
        replay.play(Step(waiting[0], StepKind.CHOICE, prompt.id, action))
    Action.objects.bulk_create(Action.of(bout, number, step) for number, step in enumerate(replay.steps, 1))
    advancing.publish(bout, list(bout.seats.all()), replay)
    return bout


def _entry(user: User, game: str) -> dict[str, int]:
    return {"deck": user.decks.get().pk} if game == "trading" else {}
