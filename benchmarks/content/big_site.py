"""Fills a site as big as a national league's, and lists addresses that its visitors might ask for."""

from random import Random
from urllib.parse import urlencode

from django.db import transaction

from accounts.models import User
from benchmarks.content.people import add_people
from benchmarks.content.players import add_players, session_of, start_bout
from bouts.models import Bout
from decks.models import Deck
from games.hosted import GAMES
from games.trading.enums import CardType, Discipline, Tier
from registry.models import Card, Organisation, Profile, RecordEntry
from registry.models.weight_classes import WEIGHT_CLASSES
from registry.views.public.pages import PAGE_SIZE
from tournaments.formats.event import Step
from tournaments.formats.rehearsal import at_random
from tournaments.models import Tournament
from tournaments.services import events, guests, rounds
from tournaments.services.stored_matches import Draw

FIGHTERS = 100_000
RECORD_ENTRIES = 1_000_000
ENTRANTS = 1024
PLAYERS = 1000
BOUTS = 150
_TO_THE_END = 10_000


def fill() -> None:
    dice = Random(1)
    add_people(FIGHTERS, RECORD_ENTRIES, dice)
    players = add_players(PLAYERS, dice)
    for number in range(BOUTS):
        game = list(GAMES)[number % len(GAMES)]
        seats = dice.choice(GAMES[game].seats)
        start_bout(players[2 * number : 2 * number + seats], game, _TO_THE_END)
    _play_event(players[0])


@transaction.atomic
def _play_event(organiser: User) -> None:
    event = events.create(organiser, {"name": "National Open", "mode": "table", "format": "swiss"})
    guests.add_guests(organiser, event.pk, "\n".join(f"Entrant {number}" for number in range(ENTRANTS)))
    events.start(organiser, event.pk)
    decide = at_random("benchmark")
    while True:
        rounds.publish(organiser, event.pk)
        draw = Draw(Tournament.objects.get(pk=event.pk))
        for match in draw.stored.values():
            if match.ready:
                draw.record(match.key, decide(match))
        draw.settle()
        if draw.event.step != Step.PAIR:
            return
        rounds.pair(organiser, event.pk)


def visits(each: int) -> dict[str, object]:
    """Return a player's session, and that many addresses for every kind of page."""
    event = Tournament.objects.get()
    sizes = (Profile.objects.count(), RecordEntry.objects.count(), len(event.standings))
    assert sizes == (FIGHTERS, RECORD_ENTRIES, ENTRANTS), sizes
    dice, visitor = Random(2), User.objects.earliest("pk")
    people = list(Profile.objects.public().order_by("pk").values_list("pk", "search_name", "wins", "losses"))
    longest = sorted(people, key=lambda person: -person[2] - person[3])[:100]
    cards = list(Card.objects.published().order_by("pk").values_list("pk", flat=True))
    decks = list(Deck.objects.order_by("pk").values_list("pk", flat=True))
    finished = list(Bout.objects.filter(ended_at__isnull=False).order_by("pk").values_list("pk", flat=True))
    live = [start_bout([visitor, User.objects.get(pk=visitor.pk + 1)], game, 12).pk for game in GAMES]

    def browse(rows: int, orders: list[str], **choices: list[str]) -> str:
        """Return a gallery's query. Half of them are for a first page, and the rest for any page at all."""
        chosen = {name: dice.choice(values) for name, values in choices.items() if dice.random() < 0.3}
        page = dice.choice([1, dice.randint(1, max(1, rows // PAGE_SIZE))])
        return urlencode({**chosen, "order": dice.choice(["", *orders]), "page": page})

    def search() -> str:
        """Return a query that searches for a surname, a whole name, or the first few letters of one."""
        name = dice.choice(people)[1]
        return urlencode({"search": dice.choice([name.split()[-1], name, name[: dice.randint(2, 4)]])})

    shared = {"tier": list(Tier), "discipline": list(Discipline)}
    narrower = {"country": ["TH", "BR", "NG"], "show": ["carded", "unclaimed", "crew"]}
    in_form = {"recent_form": ["won_last", "won_three", "active"]}
    by_weight_or_form = [urlencode({"weight_class": name}) for name in WEIGHT_CLASSES]
    by_weight_or_form += [f"recent_form={form}" for form in in_form["recent_form"]] * 3
    gyms = list(Organisation.objects.gyms().values_list("name", flat=True))
    kinds = {
        "Fighter gallery": lambda: (
            f"/fighters/?{browse(len(people), ['name', 'wins'], **shared, **narrower)}"
        ),
        "Card gallery": lambda: (
            f"/cards/?{browse(len(cards), ['name', 'purse'], **shared, type=list(CardType))}"
        ),
        "Fighters by weight class and form": lambda: (
            f"/fighters/?{browse(len(people) // 10, ['name', 'wins', 'run'], **shared, **in_form)}"
            f"&{dice.choice(by_weight_or_form)}"
        ),
        "Fighters by gym": lambda: f"/fighters/?{urlencode({'gym': dice.choice(gyms)})}",
        "Fighter search": lambda: f"/fighters/?{search()}",
        "Card search": lambda: f"/cards/?{search()}",
        "Fighter": lambda: f"/fighters/{dice.choice(people)[0]}/",
        "Fighter, the 100 longest careers": lambda: f"/fighters/{dice.choice(longest)[0]}/",
        "Comparison of two of those careers": lambda: "/fighters/{}/compare/{}/".format(
            *(person[0] for person in dice.sample(longest, 2))
        ),
        "Choosing whom to compare": lambda: (
            f"/fighters/{dice.choice(dice.choice([people, longest]))[0]}/compare/"
        ),
        "Feed": lambda: "/feed/",
        "Front page": lambda: "/",
        "Card and its proof": lambda: f"/cards/{dice.choice(cards)}/",
        "Deck": lambda: f"/decks/{dice.choice(decks)}/",
        "Bout": lambda: f"/bouts/{dice.choice(dice.choice([live, finished]))}/",
        "Standings": lambda: f"/events/{event.pk}/standings/?page={dice.randint(1, ENTRANTS // 64)}",
    }
    addresses = {kind: [address() for _ in range(each)] for kind, address in kinds.items()}
    return {"session": session_of(visitor), "addresses": addresses}
