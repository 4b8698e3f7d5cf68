"""Reads how each bout was won, and reports the wordings that are not known."""

from django.utils.translation import gettext, ngettext

from registry.enums import Method
from registry.imports.findings import MOST_WORDS_ASKED_ABOUT, Findings, quoted
from registry.imports.reading import words
from registry.imports.reading.columns import Cells, Column
from registry.imports.reading.glossary import METHOD, Glossary
from registry.imports.reading.phrases import normalised
from registry.imports.reading.rounds_and_times import without_round_and_time


class MethodReader:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.glossary = Glossary(METHOD, findings)

    def of(self, line: int, cells: Cells, beside_result: str) -> tuple[str, str]:
        """Return the kind of method and its wording. Both are empty if the row gives none."""
        text, detail, group = (
            "" if words.is_blank(cell := cells.get(column, "")) else cell
            for column in (Column.METHOD, Column.METHOD_DETAIL, Column.METHOD_GROUP)
        )
        main = text = text or beside_result or detail
        if normalised(detail) not in normalised(text):
            text = f"{text} ({detail})"
        # An export has a group for each method that is known, and leaves the others without one.
        if Column.METHOD_GROUP in cells:
            return self._understand(line, group, group) if group else "", text
        return self._understand(line, text, main) if text else "", text

    def _understand(self, line: int, text: str, main: str) -> str:
        text = without_round_and_time(text)
        method = self.glossary.answer(text) or self.glossary.answer(main) or words.method_of(text) or ""
        self.glossary.count(text, method, line)
        return method or Method.OTHER

    def report_unknown(self) -> None:
        """Warn of each wording that was not understood, and offer a question about the commonest."""
        unknown = [found for found in self.glossary.in_order() if not found.meaning]
        for found in unknown[:MOST_WORDS_ASKED_ABOUT]:
            facts = {"text": quoted(found.text), "count": f"{found.count:,}"}
            message = ngettext(
                "%(text)s is not a method that Ringside knows, so %(count)s row has the method “Other”.",
                "%(text)s is not a method that Ringside knows, so %(count)s rows have the method “Other”.",
                found.count,
            )
            self._findings.warn(found.line, message % facts)
            question = gettext("Which method is %(text)s?") % facts
            self._findings.ask(found.key, question, self.glossary.choices, found.line, required=False)
        if more := sum(found.count for found in unknown[MOST_WORDS_ASKED_ABOUT:]):
            message = ngettext(
                "%(count)s more row has a method that is not known. Check which column is read as Method.",
                "%(count)s more rows have methods that are not known. Check which column is read as Method.",
                more,
            )
            self._findings.warn(None, message % {"count": f"{more:,}"})
