"""Random fictional histories of fights, and the files in which different people might write them down."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

# The first spelling is the usual one. Two brothers are here to be told apart.
PEOPLE = [
    ("Yevgeny Sorokin", "Evgeniy Sorokin", "Евгений Сорокин", "Sorokin Yevgeny"),
    ("Pavel Sorokin", "Pawel Sorokin", "Павел Сорокин"),
    ("Somsak Wongchai", "Thailand Somsak Wongchai", "Somsak Wongchai (Lantern Gym)", "Somsak Wongchay"),
    ("Ryota Ohno", "Ryōta Ōno", "Ryouta Oono", "Japan Ryota Ohno"),
    ("Mohammed Qasim", "Muhammad Kasim", "Mohamed Kassim"),
    ("Filipa Brandão", "Philippa Brandao", "Filipa Brandão Team Maré"),
    ("Odile Marchetti", "Odile Marcheti", "MARCHETTI, Odile"),
]
# Nothing in a name of these says whose it is, so only a career's opponents are written so.
IN_OWN_SCRIPT = {2: "สมศักดิ์ วงศ์ชัย", 3: "大野亮太"}
COLUMNS = ("date", "fighter", "opponent", "result", "method", "event")
LANGUAGES = [
    ("Date,Fighter,Opponent,Result,Method,Event", "Win,Loss,Draw", "KO,Submission,Decision"),
    ("date,fighter,opponent,W/L,method,event", "W,L,Draw", "TKO,Sub,UD"),
    ("Fecha,Luchador,Oponente,Resultado,Método,Evento", "Victoria,Derrota,Empate", "KO,Sumisión,Decisión"),
    (
        "Data,Lutador,Adversário,Resultado,Método,Evento",
        "Vitória,Derrota,Empate",
        "Nocaute,Finalização,Decisão",
    ),
    (
        "Date,Combattant,Adversaire,Résultat,Méthode,Événement",
        "Victoire,Défaite,Nul",
        "KO,Soumission,Décision",
    ),
    ("Дата,Боец,Соперник,Результат,Способ,Турнир", "Победа,Поражение,Ничья", "Нокаут,Сабмишн,Решение"),
]
WIN, LOSS, DRAW = range(3)
KO, SUBMISSION, DECISION = range(3)


@dataclass(frozen=True)
class Fight:
    number: int
    night: date
    first: int
    second: int
    result: int
    """That of `first`."""
    method: int

    def result_of(self, person):
        return self.result if person == self.first or self.result == DRAW else 1 - self.result

    def seen_by(self, person):
        """Return what a record must say of the fight. Two that are alike in this are interchangeable."""
        return self.night, self.first + self.second - person, self.result_of(person)


def random_history(random: Random):
    """Return a dozen or so fights, with rematches, tournaments and the last night of a year among them."""
    nights = {date(2015, 1, 3) + timedelta(weeks=random.randrange(150)) for _ in range(7)}
    fights = []
    for night in sorted(nights | {date(2018, 12, 31)}):
        a, b, c, d = random.sample(range(len(PEOPLE)), 4)
        cards = [[(a, b)], [(a, b), (c, d)], [(a, b), (c, d), (a, c)], [(a, b), (a, b)]]
        for first, second in random.choices(cards, [12, 10, 3, 1])[0]:
            result = random.choices((WIN, LOSS, DRAW), [5, 4, 1])[0]
            method = DECISION if result == DRAW else random.randrange(3)
            fights.append(Fight(len(fights), night, first, second, result, method))
    return fights


@dataclass
class File:
    text: str
    subject: int | None
    """Whose career it is, if it is one."""
    arguments: list[str]
    rows: dict[int, tuple[Fight, int]]
    """By line: the fight, and whose side the row takes."""

    @property
    def told(self):
        """Each person and fight that the file puts on a record."""
        return {
            (person, fight)
            for fight, _ in self.rows.values()
            for person in (fight.first, fight.second)
            if self.subject in (None, person)
        }


def random_file(random: Random, history, *, careless):
    """Return some of the history, as a career or as a table from one side or both.

    A careless file may spell names in other ways, and be a day out.
    """
    shape = random.choice(["career", "career", "one side", "both sides", "winner and loser"])
    subject = random.choice(history).first if shape == "career" else None
    meetings = sorted({(f.night, f.first, f.second) for f in history if subject in (None, f.first, f.second)})
    chosen = random.sample(meetings, random.randint((len(meetings) + 1) // 2, len(meetings)))
    swapped = {meeting for meeting in chosen if random.random() < 0.5}
    rows = []
    for fight in history:
        if (meeting := (fight.night, fight.first, fight.second)) in chosen:
            sides = [fight.first, fight.second]
            if shape == "winner and loser":
                sides = [person for person in sides if fight.result_of(person) == WIN]
            elif shape != "both sides":
                sides = [subject if shape == "career" else sides[meeting in swapped]]
            rows += [(fight, person) for person in sides]
    if not rows:
        return random_file(random, history, careless=careless)
    random.shuffle(rows)
    dialect = _Dialect(random, shape, careless)
    arguments = [] if subject is None else ["--fighter", dialect.name(subject)]
    return File(dialect.write(rows), subject, arguments, dict(enumerate(rows, 2)))


class _Dialect:
    def __init__(self, random, shape, careless):
        self._random, self._shape = random, shape
        self._headings, self._results, self._methods = (part.split(",") for part in random.choice(LANGUAGES))
        self._spellings = [random.choice(names) if careless else names[0] for names in PEOPLE]
        self._wavers = careless and random.random() < 0.4
        self._shift = timedelta(days=careless and random.random() < 0.3)
        self._own_script = careless and shape == "career" and random.random() < 0.4
        self._date_format = random.choice(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y/%m/%d"])
        left_out = {"career": {"fighter"}, "winner and loser": {"result"}}.get(shape, set())
        left_out |= {random.choice(["method", "event", "", ""])}
        self._columns = [column for column in (*COLUMNS, "notes") if column not in left_out]
        random.shuffle(self._columns)

    def name(self, person):
        return self._random.choice(PEOPLE[person]) if self._wavers else self._spellings[person]

    def write(self, rows):
        headings = dict(zip(COLUMNS, self._headings, strict=True)) | {"notes": "Notes"}
        if self._shape == "winner and loser":
            headings |= {"fighter": "Winner", "opponent": "Loser"}
        text = io.StringIO()
        writer = csv.DictWriter(
            text, self._columns, extrasaction="ignore", delimiter=self._random.choice(",;\t|")
        )
        writer.writerows([headings, *(self._cells(*row) for row in rows)])
        return text.getvalue()

    def _cells(self, fight, person):
        night, opponent, result = fight.seen_by(person)
        return {
            "date": (night + self._shift).strftime(self._date_format),
            "fighter": self.name(person),
            "opponent": (self._own_script and IN_OWN_SCRIPT.get(opponent)) or self.name(opponent),
            "result": self._results[result],
            "method": self._methods[fight.method],
            "event": f"Lantern Night {night.toordinal() % 10_000}",
            # Matching reads no notes, so this lets a test see which fight an entry came from.
            "notes": f"Ledger {fight.number}",
        }
