"""How a row's bout ended, in each of the ways that tables say who won."""

from games.text import fold
from registry.imports import wording
from registry.imports.bouts import Person
from registry.imports.columns import Cells, Column, Layout
from registry.imports.findings import SKIP, Findings, SkippedRow, UnreadableRow, quoted
from registry.words import BoutKind, Method, Result, opposite

_MEANINGS = {**{result.value: str(result.label) for result in Result}, SKIP: "Skip these rows"}
_CORNERS = {"red": "Always the first fighter's", "blue": "Always the second fighter's"}
# These stand between the two names, so they need no asking whose result they are.
_VERBS = ("def", "defeated", "defeats", "beat", "bt", "lost to", "def by")


class Outcomes:
    def __init__(self, layout: Layout, subject: str, findings: Findings) -> None:
        self._first_side, self._findings = layout.sides[0], findings
        self._subject = subject.partition("[")[0]

    def of(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> tuple[str, str]:
        """The first fighter's result, if there is one, and the method if the result's cell gives it."""
        text = cells.get(Column.RESULT, "")
        level = wording.level_result(cells.get(Column.METHOD, "")) or ""
        if Column.WINNER in cells and (self._first_side is not Column.FIGHTER or Column.RESULT not in cells):
            # With the winner named, a column of results tells how rather than who.
            stated, method = self._how(line, text)
            level = level or wording.level_result(text) or ""
            if self._first_side is not Column.WINNER:
                return self._by_winner(cells[Column.WINNER], fighter, opponent) or level, method
            if stated == Result.LOSS:
                raise UnreadableRow(
                    f"The result is {quoted(text)}, but {fighter.name} is named as the winner."
                )
            return level or stated or Result.WIN, method
        if wording.has_no_result(text):
            return level, ""
        result, method = wording.result_of(text) or (self._ask(line, text), "")
        if self._first_side is Column.RED and result in (Result.WIN, Result.LOSS):
            question = f"Whose result is {quoted(text)}: that of {fighter.name}, or of {opponent.name}?"
            is_verb = wording.plain(text) in _VERBS
            if not is_verb and self._findings.ask("result_of", question, _CORNERS, line) == "blue":
                return opposite(result), method
        return result or "", method

    def _how(self, line: int, text: str) -> tuple[Result | None, str]:
        if stated := wording.result_of(text):
            return stated
        if wording.has_no_result(text):
            return None, ""
        return (self._ask(line, text), "") if wording.method_of(text) is Method.OTHER else (None, text)

    def _ask(self, line: int, text: str) -> Result:
        question = f"{quoted(text)} is not a result that Ringside knows. What does it mean?"
        answer = self._findings.ask_about_word(
            f"result:{wording.plain(text)[:40]}", question, _MEANINGS, line
        )
        if answer in ("", SKIP):
            raise SkippedRow(f"{quoted(text)} is not a known result.")
        return Result(answer)

    def _by_winner(self, text: str, fighter: Person, opponent: Person) -> Result | None:
        winner = fold(wording.name_of(text))
        won = winner in (fold(fighter.name or self._subject), fold(fighter.ref), "red")
        lost = winner in (fold(opponent.name), fold(opponent.ref), "blue")
        if winner and won != lost:
            return Result.WIN if won else Result.LOSS
        if (level := wording.level_result(text)) or wording.has_no_result(text) or wording.kind_of(text):
            return level
        raise UnreadableRow(f"The winner, {quoted(text)}, does not name one of the bout's two fighters.")


def kind_of(cells: Cells) -> BoutKind:
    for column in (Column.KIND, Column.RESULT, Column.METHOD):
        if kind := wording.kind_of(cells.get(column, "")):
            return kind
    is_exhibition = wording.notes_say_exhibition(cells.get(Column.NOTES, ""))
    return BoutKind.EXHIBITION if is_exhibition else BoutKind.CONTEST
