"""Reads who won a row's bout and how, in each of the ways that tables say it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.text import fold
from registry.enums import BoutKind, FightResult, Method, opposite
from registry.imports.findings import SKIP, Findings, SkippedRow, UnreadableRow, quoted
from registry.imports.reading import words
from registry.imports.reading.bouts import Person
from registry.imports.reading.columns import Cells, Column, language_of
from registry.imports.reading.glossary import RESULT, Glossary
from registry.imports.reading.layout import Layout
from registry.imports.reading.methods import MethodReader
from registry.imports.reading.shared_cells import name_of
from registry.imports.reading.verdicts import verdict_in
from registry.imports.reading.words import read_codes

_CORNERS = {"red": _("Always the first fighter's"), "blue": _("Always the second fighter's")}
_FINISHES = (Method.KO, Method.TKO, Method.SUBMISSION, Method.DISQUALIFICATION)
_RESULTS = frozenset(FightResult.values)
_DECISIVE = (FightResult.WIN, FightResult.LOSS)
_AS_WRITTEN = "as_written"


class RowOutcome(NamedTuple):
    """How one row's bout ended."""

    result: str
    """The first fighter's result, which is empty if the row gives none."""
    kind: str
    method: str
    method_text: str


class _RowResult(NamedTuple):
    """What a row says of its result."""

    result: str = ""
    method_text: str = ""
    kind: str = ""


class OutcomeReader:
    """Reads the outcome of each row of one table."""

    def __init__(self, layout: Layout, subject: str, results: Iterable[str], findings: Findings) -> None:
        """Take the texts of the whole column of `results`, since its letters are read together."""
        self._first_side, self._findings = layout.sides[0], findings
        self._is_career = layout.is_career
        self._subject = subject.partition("[")[0]
        self.glossary, self.methods = Glossary(RESULT, findings), MethodReader(findings)
        stated = (words.result_of(half) for text in results for half in self._halves(text) or [text])
        codes = {found.code for found in stated if found and found.code}
        self._codes = read_codes(codes, language_of(layout.header))

    def of(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> RowOutcome:
        """Return how the bout ended, and remark on a result that its method contradicts."""
        if Column.WINNER in cells and (self._first_side is not Column.FIGHTER or Column.RESULT not in cells):
            said = self._with_winner(line, cells, fighter, opponent)
        else:
            said = self._with_result(line, cells, fighter, opponent)
        method, text = self.methods.of(line, cells, said.method_text)
        kind = said.kind or self._kind_of(cells)
        result = said.result
        if kind == BoutKind.CONTEST:
            if words.says_nobody_won(text):
                result = self._without_a_winner(line, result, text)
            elif result:
                self._check_method(line, result, method, text)
            elif (
                method == Method.DECISION and Column.WINNER in cells and words.is_blank(cells[Column.WINNER])
            ):
                result = self._ask_if_drawn(line)
        return RowOutcome(result, kind, method, text)

    def _with_winner(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> _RowResult:
        """Read a row that names its winner, where a column of results tells how rather than who."""
        text = cells.get(Column.RESULT, "")
        if words.has_no_result(text):
            said = _RowResult()
        elif words.method_of(text) and not words.result_of(text) and not self.glossary.answer(text):
            said = _RowResult(words.draw_or_no_contest(text) or "", text)
        else:
            said = self._read(line, text)
        level = words.draw_or_no_contest(cells.get(Column.METHOD, "")) or ""
        level = level or ("" if said.result in _DECISIVE else said.result)
        if self._first_side is not Column.WINNER:
            by_winner = self._by_winner(line, cells[Column.WINNER], fighter, opponent)
            return _RowResult(
                by_winner.result or level,
                said.method_text or by_winner.method_text,
                said.kind or by_winner.kind,
            )
        if said.result == FightResult.LOSS:
            raise UnreadableRow(
                gettext("The result is %(text)s, but %(name)s is named as the winner.")
                % {"text": quoted(text), "name": fighter.name}
            )
        return said._replace(result=level or FightResult.WIN)

    def _with_result(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> _RowResult:
        """Read a row whose column of results says who won."""
        text = cells.get(Column.RESULT, "")
        if words.has_no_result(text) and not self.glossary.answer(text):
            return _RowResult(words.draw_or_no_contest(cells.get(Column.METHOD, "")) or "")
        if not self.glossary.answer(text):
            if halves := self._halves(text):
                return self._read_pair(line, text, *halves)
            if self._first_side is Column.RED and (result := words.result_by_corner(text)):
                self.glossary.count(text, result, line)
                return _RowResult(result)
            if not self._is_career and (named := self._read_verdict(line, text, fighter, opponent)):
                return named
        said = self._read(line, text)
        stands_for_both = words.is_a_verb(text) or self._halves(text) or words.result_by_corner(text)
        if self._first_side is Column.RED and said.result in _DECISIVE and not stands_for_both:
            question = gettext("Whose result is %(text)s: that of %(name)s, or of %(opponent)s?") % {
                "text": quoted(text),
                "name": fighter.name,
                "opponent": opponent.name,
            }
            if self._findings.ask("result_of", question, _CORNERS, line) == "blue":
                return said._replace(result=opposite(said.result))
        return said

    def _read_verdict(self, line: int, text: str, fighter: Person, opponent: Person) -> _RowResult | None:
        """Return what a cell such as `Reyes won by KO` says, or nothing if it opens with neither side."""
        verdict = verdict_in(text, fighter.name, opponent.name, has_corners=self._first_side is Column.RED)
        if verdict is None:
            return None
        if words.result_of(verdict.rest):
            said = self._read(line, verdict.rest)
        else:
            said = _RowResult(FightResult.WIN, words.without_by(verdict.rest))
        return said if verdict.is_first else said._replace(result=opposite(said.result))

    def _halves(self, text: str) -> list[str]:
        """Return the two fighters' results in a cell such as `W/L`, or nothing for any other cell."""
        if self._is_career or "/" not in text or words.result_of(text):
            return []
        halves = re.split(" ?/ ?", text)
        return halves if len(halves) == 2 and all(map(words.result_of, halves)) else []

    def _read_pair(self, line: int, text: str, first: str, second: str) -> _RowResult:
        ours, theirs = (self._meaning(half)[0] for half in (first, second))
        if ours == theirs == FightResult.LOSS:
            return _RowResult(self._without_a_winner(line, ours, text))
        if ours not in _RESULTS or theirs != opposite(ours):
            return self._read(line, text)
        self.glossary.count(text, ours, line)
        return _RowResult(ours)

    def _meaning(self, text: str) -> tuple[str, str]:
        """Return the answer or else the known meaning of a result, with the method that its cell gives."""
        stated = words.result_of(text)
        if stated is None:
            return self.glossary.answer(text), text if words.method_of(text) else ""
        answer = self.glossary.answer(text) or (stated.code and self.glossary.answer(stated.code))
        known = self._codes.get(stated.code) if stated.code else stated.result or words.kind_of(text)
        return answer or known or "", stated.method

    def _read(self, line: int, text: str) -> _RowResult:
        """Read a result's wording, and ask about one that is not known."""
        meaning, method_text = self._meaning(text)
        stated = words.result_of(text)
        if stated is None and not meaning and words.says_nobody_won(text):
            return _RowResult(method_text=text)
        if stated and stated.code and not self.glossary.answer(text):
            text = stated.code.upper()
        self.glossary.count(text, meaning, line)
        if not meaning or stated is None:
            question = gettext("%(text)s is not a result that Ringside knows. What does it mean?") % {
                "text": quoted(text)
            }
            self._findings.ask_about_word(
                self.glossary.key(text), question, self.glossary.choices, line, meaning
            )
        if meaning in ("", SKIP):
            raise SkippedRow(gettext("%(text)s is not a known result.") % {"text": quoted(text)})
        return (
            _RowResult(meaning, method_text) if meaning in _RESULTS else _RowResult("", method_text, meaning)
        )

    def _by_winner(self, line: int, text: str, fighter: Person, opponent: Person) -> _RowResult:
        """Read the winner's cell, which may hold a name, an id, a corner or a word such as `Draw`."""
        name, first = name_of(text), fighter.name or self._subject
        won = fold(name) in (fold(first), fold(fighter.ref))
        lost = fold(name) in (fold(opponent.name), fold(opponent.ref))
        if name and won and lost:
            won, lost = name in (first, fighter.ref), name in (opponent.name, opponent.ref)
            if won == lost:
                message = gettext("Both sides have one name, %(name)s, so the row does not say who won.")
                raise UnreadableRow(message % {"name": name})
        if name and won != lost:
            return _RowResult(FightResult.WIN if won else FightResult.LOSS)
        if self.glossary.answer(text):
            return self._read(line, text)
        if known := words.result_by_corner(text) or words.draw_or_no_contest(text):
            self.glossary.count(text, known, line)
            return _RowResult(known)
        if words.has_no_result(text) or words.kind_of(text):
            return _RowResult(kind=words.kind_of(text) or "")
        if not self._is_career and (named := self._read_verdict(line, text, fighter, opponent)):
            return named
        raise UnreadableRow(
            gettext("The winner, %(text)s, does not name one of the bout's two fighters.")
            % {"text": quoted(text)}
        )

    def _ask_if_drawn(self, line: int) -> str:
        question = gettext("A bout went to a decision, but its row names no winner. What is such a bout?")
        choices = {
            word: self.glossary.choices[word]
            for word in (FightResult.DRAW.value, FightResult.NO_CONTEST.value, SKIP)
        }
        answer = self._findings.ask("no_winner", question, choices, line)
        return "" if answer == SKIP else answer

    def _without_a_winner(self, line: int, result: str, text: str) -> str:
        """Return the result of a double disqualification or the like, where a loss is nobody's win."""
        if result and result not in _DECISIVE:
            return result
        choices = {
            **{word.value: str(word.label) for word in (FightResult.NO_CONTEST, FightResult.DRAW)},
            _AS_WRITTEN: gettext("The result in its row, even if that gives somebody a win"),
        }
        question = gettext("What is a bout that both fighters lost, such as %(text)s?") % {
            "text": quoted(text)
        }
        answer = self._findings.ask("nobody_won", question, choices, line, required=False)
        if not answer:
            message = gettext("%(text)s means that nobody won, so the bout counts as a no contest.")
            self._findings.warn(line, message % {"text": quoted(text)})
        return result if answer == _AS_WRITTEN else answer or FightResult.NO_CONTEST

    def _check_method(self, line: int, result: str, method: str, text: str) -> None:
        """Warn of a result that its method contradicts, such as a draw by knockout."""
        if result == FightResult.DRAW and method in _FINISHES and not words.draw_or_no_contest(text):
            message = gettext(
                "The result is read as a draw, but a bout that ends by %(method)s has a winner."
            )
            self._findings.warn(line, message % {"method": quoted(text or method)})
        elif result in _DECISIVE and text:
            stated = words.result_of(text)
            # A table of two corners may say "won by KO" of either.
            own = stated.result if stated and self._is_career else None
            if (words.draw_or_no_contest(text) or own or result) != result:
                message = gettext("The result is read as %(result)s, but the method is %(method)s.")
                facts = {"result": quoted(str(FightResult(result).label)), "method": quoted(text)}
                self._findings.warn(line, message % facts)

    def _kind_of(self, cells: Cells) -> BoutKind:
        for column in (Column.KIND, Column.RESULT, Column.METHOD):
            text = cells.get(column, "")
            if (kind := words.kind_of(text)) and not (column is Column.RESULT and self.glossary.answer(text)):
                return kind
        is_exhibition = words.notes_say_exhibition(cells.get(Column.NOTES, ""))
        return BoutKind.EXHIBITION if is_exhibition else BoutKind.CONTEST
