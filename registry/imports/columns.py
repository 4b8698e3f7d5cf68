"""Which table of a file holds the bouts, and what each of its columns means."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextChoices

from common.tables import Headings, Row, Table, find_header
from registry.imports import wording
from registry.imports.findings import Findings, quoted

IGNORE = "ignore"
_SAMPLE_ROWS = 200


class Column(TextChoices):
    DATE = "date", "Date"
    RESULT = "result", "Result"
    OPPONENT = "opponent", "Opponent"
    FIGHTER = "fighter", "Fighter"
    METHOD = "method", "Method"
    ROUND = "round", "Round"
    TIME = "time", "Time"
    EVENT = "event", "Event"
    LOCATION = "location", "Location"
    NOTES = "notes", "Notes"
    RECORD = "record", "Running record"
    DISCIPLINE = "discipline", "Discipline"
    CLASS = "class", "Pro or amateur"
    KIND = "kind", "Contest or exhibition"
    METHOD_GROUP = "method_group", "Method group"
    FIGHTER_ID = "fighter_id", "Fighter's id"
    OPPONENT_ID = "opponent_id", "Opponent's id"
    WINNER = "winner", "Winner"
    LOSER = "loser", "Loser"
    RED = "red", "Red corner"
    BLUE = "blue", "Blue corner"
    YEAR = "year", "Year"
    MONTH = "month", "Month"
    DAY = "day", "Day"


_RED = "red,red corner,red fighter,r fighter,fighter 1,fighter a,boxer 1,boxer a"
_BLUE = "blue,blue corner,blue fighter,b fighter,fighter 2,fighter b,boxer 2,boxer b"
_NAMES = {
    Column.DATE: "date,fight date,bout date,match date,event date,date of fight,date of bout,when,datum,fecha"
    ",data,дата,วันที่",
    Column.RESULT: "result,res,results,outcome,w/l,w/l/d,w/d/l,w/l/d/nc,win/loss,won/lost,win/loss/draw"
    ",fight result,résultat,resultado,ergebnis,uitslag,результат,ผล,ผลการแข่งขัน",
    Column.OPPONENT: "opponent,opponent name,opponent's name,opponents,opp,against,vs,versus"
    ",adversaire,oponente,rival,adversário,gegner,tegenstander,соперник,противник,คู่ชก,คู่ต่อสู้",
    Column.FIGHTER: "fighter,fighter name,boxer,athlete,competitor,name",
    Column.METHOD: "method,win method,method of victory,finish,won by,win by,via,how,method/referee,decision"
    ",type,méthode,método,способ",
    Column.ROUND: "round,rd,rnd,r,end round,last round,finish round,rounds,rds,runde,раунд,ยก",
    Column.TIME: "time,round time,rd time,end time,finish time,temps,tiempo,zeit,время,เวลา",
    Column.EVENT: "event,event name,show,card,tournament,competition,promotion,événement"
    ",evento,турнир,รายการ",
    Column.LOCATION: "location,venue and location,venue,place,city,arena,stadium,where"
    ",lieu,lugar,ort,место,สถานที่",
    Column.NOTES: "notes,note,comments,comment,remarks,title,titles,примечания,หมายเหตุ",
    Column.RECORD: "record,rec,running record",
    Column.DISCIPLINE: "discipline,sport,martial art,style,rules,rule set",
    Column.CLASS: "pro/am,pro/amateur,pro or amateur,bout class,class,level",
    Column.KIND: "kind,bout type,fight type",
    Column.METHOD_GROUP: "method group",
    Column.FIGHTER_ID: ",".join(f"{name} id" for name in f"fighter,boxer,athlete,winner,{_RED}".split(",")),
    Column.OPPONENT_ID: ",".join(f"{name} id" for name in f"opponent,opp,loser,{_BLUE}".split(",")),
    Column.WINNER: "winner,winner name,winning fighter",
    Column.LOSER: "loser,loser name,losing fighter",
    Column.RED: _RED,
    Column.BLUE: _BLUE,
    Column.YEAR: "year",
    Column.MONTH: "month",
    Column.DAY: "day",
}
HEADINGS = Headings({column: names.split(",") for column, names in _NAMES.items()})
# "Class" may be a weight class and "Rules" a sanctioning body, so these must also hold what they promise.
_PROOF: dict[Column, Callable[[str], object]] = {
    Column.DISCIPLINE: wording.discipline_of,
    Column.CLASS: wording.class_of,
    Column.KIND: wording.kind_of,
}


class ColumnUse(NamedTuple):
    key: str
    heading: str
    example: str
    meaning: str


@dataclass(frozen=True)
class Layout:
    title: str
    """The table's name and whatever stands above its headings."""
    header: Row | None
    rows: list[Row]
    columns: dict[Column, int]
    uses: list[ColumnUse]

    @property
    def sides(self) -> tuple[Column, Column]:
        """The columns that name a bout's two fighters. A career lacks the first."""
        if Column.OPPONENT in self.columns:
            return Column.FIGHTER, Column.OPPONENT
        if {Column.RED, Column.BLUE} <= self.columns.keys():
            return Column.RED, Column.BLUE
        return Column.WINNER, Column.LOSER

    @property
    def is_career(self) -> bool:
        return self.sides[0] not in self.columns

    @property
    def missing(self) -> list[str]:
        """What no column gives, although a bout needs it."""
        needs = {
            "the date": {Column.DATE, Column.YEAR},
            "the opponent": {self.sides[1]},
            "the result": {Column.WINNER}
            if self.sides[0] is Column.WINNER
            else {Column.RESULT, Column.WINNER},
        }
        if Column.LOSER not in self.columns:
            needs["the result"].add(Column.RESULT)
        return [name for name, columns in needs.items() if columns.isdisjoint(self.columns)]


Cells = dict[Column, str]


def choose_table(tables: list[Table], findings: Findings) -> Table | None:
    """The one that looks like fight records. Where several do, the importer must say which."""
    likely = {str(number): table for number, table in enumerate(tables, 1) if _holds_bouts(table)}
    choices = likely or {str(number): table for number, table in enumerate(tables[:100], 1)}
    if len(choices) == 1:
        return next(iter(choices.values()))
    labels = {
        key: f"{table.name or f'Table {key}'} ({len(table.rows):,} rows)" for key, table in choices.items()
    }
    return choices.get(findings.ask("table", "The file has several tables. Which one is to be read?", labels))


def _holds_bouts(table: Table) -> bool:
    header = find_header(table, HEADINGS, at_least=3)
    named = header.columns.keys() if header else set()
    return bool(named & {Column.DATE, Column.YEAR} and named & {Column.OPPONENT, Column.LOSER, Column.BLUE})


def lay_out(table: Table, findings: Findings) -> Layout:
    found = find_header(table, HEADINGS, at_least=2)
    start = found.index + 1 if found else 0
    header, rows = table.rows[found.index] if found else None, table.rows[start:]
    sample = rows[:_SAMPLE_ROWS]
    meanings = {
        index: column.value
        for column, indexes in (found.columns if found else {}).items()
        for index in indexes
        if column not in _PROOF or _is_proved(column, header.cell(index) if header else "", index, sample)
    }
    uses = []
    for index in range(max(len(row.cells) for row in table.rows[: start + _SAMPLE_ROWS])):
        key = f"column:{index + 1}"
        meaning = findings.answers.get(key) or meanings.get(index, IGNORE)
        if meaning not in (IGNORE, *Column.values):
            findings.refuse(
                None, f"Column {index + 1} must be one of {', '.join(Column.values)} or {IGNORE}."
            )
            meaning = IGNORE
        example = next(filter(None, (row.cell(index) for row in sample)), "")
        uses.append(ColumnUse(key, header.cell(index)[:80] if header else "", example[:80], meaning))
    titles = [table.name, *(cell for row in table.rows[: max(0, start - 1)] for cell in row.cells)]
    return Layout(" ".join(titles)[:300], header, rows, _columns(uses, header, findings), uses)


def _is_proved(column: Column, heading: str, index: int, sample: list[Row]) -> bool:
    unmistakable = wording.plain(heading) in ("discipline", "sport")
    return unmistakable or any(_PROOF[column](row.cell(index)) for row in sample)


def _columns(uses: list[ColumnUse], header: Row | None, findings: Findings) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    # A column that the importer named takes its meaning from one that was only recognised.
    for index, use in sorted(enumerate(uses), key=lambda pair: not findings.answers.get(pair[1].key)):
        if use.meaning == IGNORE:
            continue
        column = Column(use.meaning)
        first = columns.setdefault(column, index)
        if first == index:
            continue
        if findings.answers.get(uses[first].key) and not findings.answers.get(use.key):
            uses[index] = use._replace(meaning=IGNORE)
        else:
            findings.refuse(
                header.line if header else None,
                f"Columns {first + 1} and {index + 1} are both {quoted(str(column.label))}. Choose one.",
            )
    return columns
