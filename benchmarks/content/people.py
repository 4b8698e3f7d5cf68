"""Adds fighters and their careers. The rows are written in bulk, and the registry issues the cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random

from django.db import connection, models, transaction
from more_itertools import chunked

from accounts.models import User
from games.text import fold
from games.trading.enums import Discipline
from registry.cards import issuing
from registry.enums import Cause, Consent, FightResult, Method, Status, TitleLevel
from registry.models import Profile, RecordEntry, RingName, Title

_SYLLABLES = (
    "an ar ba bel cha da der do él en fa gar go ha il ja ka ko la len li łu ma mi na né no ño ol on pa "
    "ra ri ro sa sen shi so ström ta ti to va vić wa ya yo za żo"
)
_SCRIPTS = ("กขคงจชดตนบปพมยรลวสหอ", "абвгдеиклмнопрстуя")
_EPITHETS = "Iron Golden Silent Little Northern Wild Lucky Stone Red Midnight"
_BEASTS = "Tiger Hammer Cobra Bull Storm Wolf Mantis Ghost Anvil Falcon"
_COUNTRIES = "TH TH TH US US US BR BR JP JP GB RU NL FR MX PH PL MM KR NG AU DE UA KZ"
_RESULTS = {FightResult.WIN: 60, FightResult.LOSS: 35, FightResult.DRAW: 4, FightResult.NO_CONTEST: 1}
# The busiest fighters have this many times the bouts of the idlest, which makes careers of about 300.
_BUSIEST = 36
_ROWS_A_STATEMENT = 5000


def made_up_word(dice: Random) -> str:
    return "".join(dice.choices(_SYLLABLES.split(), k=dice.randint(2, 4))).capitalize()


def add_reviewer() -> None:
    User.objects.create_user("reviewer", is_staff=True)


def add_people(fighters: int, entries: int, dice: Random) -> None:
    with transaction.atomic():
        # As in life, a few given names and surnames are very common.
        names = zip(_common_words(fighters, 2000, dice), _common_words(fighters, 30_000, dice), strict=True)
        people = [_person(" ".join(name), dice) for name in names]
        ring_names = [
            RingName(profile=person, name=f"{made_up_word(dice)} Sor {made_up_word(dice)}")
            for person in dice.sample(people, fighters // 7)
        ]
        for ring_name in ring_names:
            ring_name.profile.search_ring_names = fold(ring_name.name)
        ids = [person.pk for person in Profile.objects.bulk_create(people)]
        RingName.objects.bulk_create(ring_names)
        disciplines = list(Discipline)
        for number, discipline in enumerate(disciplines):
            field = ids[number :: len(disciplines)]
            insert_rows(RecordEntry, _entries(field, discipline, entries // len(disciplines), dice))
            Title.objects.bulk_create(_title(pk, discipline, dice) for pk in field[::40])
    for first in range(0, fighters, issuing.BATCH_SIZE):
        issuing.refresh(ids[first : first + issuing.BATCH_SIZE], Cause.ISSUED)


def _common_words(count: int, distinct: int, dice: Random) -> list[str]:
    words = [made_up_word(dice) for _ in range(distinct)]
    return dice.choices(words, [1 / (rank + 5) for rank in range(distinct)], k=count)


def _person(name: str, dice: Random) -> Profile:
    nickname = f"{dice.choice(_EPITHETS.split())} {dice.choice(_BEASTS.split())}"
    return Profile(
        name=name,
        native_name="".join(dice.choices(dice.choice(_SCRIPTS), k=12)) if dice.random() < 0.2 else "",
        nickname=nickname if dice.random() < 0.4 else "",
        gym=f"{made_up_word(dice)} Gym",
        country=dice.choice(_COUNTRIES.split()),
        identity_verified=True,
        consent=Consent.GIVEN if dice.random() < 0.7 else Consent.NOT_GIVEN,
    )


def _entries(field: Sequence[int], discipline: Discipline, count: int, dice: Random) -> Iterator[dict]:
    activity = list(accumulate(min(dice.paretovariate(1.6), _BUSIEST) for _ in field))
    fighters, opponents = (dice.choices(field, cum_weights=activity, k=count) for _ in range(2))
    results = dice.choices(list(_RESULTS), list(_RESULTS.values()), k=count)
    places = [made_up_word(dice) for _ in range(500)]
    events = [(name, fold(name)) for name in (f"{place} Fight Night" for place in places)]
    methods = Method.values
    for fighter, opponent, result in zip(fighters, opponents, results, strict=True):
        linked = opponent != fighter and dice.random() < 0.6
        event, search_event = dice.choice(events)
        yield {
            "fighter_id": fighter,
            "opponent_id": opponent if linked else None,
            "opponent_name": "" if linked else f"{dice.choice(places)} {dice.choice(places)}",
            "result": result.value,
            "method": dice.choice(methods),
            "round": dice.randint(1, 5),
            "discipline": discipline.value,
            "event": event,
            "search_event": search_event,
            "location": dice.choice(places),
            "year": dice.randint(1990, 2024),
            "month": dice.randint(1, 12),
            "day": dice.randint(1, 28),
            "status": (Status.VERIFIED if dice.random() < 0.98 else Status.PENDING).value,
        }


def _title(pk: int, discipline: Discipline, dice: Random) -> Title:
    return Title(
        profile_id=pk,
        name=f"{made_up_word(dice)} Belt",
        level=dice.choice(TitleLevel.values),
        discipline=discipline,
        year=dice.randint(1990, 2024),
        status=Status.VERIFIED,
    )


def insert_rows(model: type[models.Model], rows: Iterable[dict]) -> None:
    """Insert rows several times as fast as `bulk_create` does. A column that a row lacks gets its default."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    usual = {field.column: field.get_db_prep_save(field.get_default(), connection) for field in fields}
    columns = ", ".join(map(connection.ops.quote_name, usual))
    statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(usual))})"
    values = (tuple((usual | row).values()) for row in rows)
    with connection.cursor() as cursor:
        for some in chunked(values, _ROWS_A_STATEMENT):
            cursor.executemany(statement, some)
