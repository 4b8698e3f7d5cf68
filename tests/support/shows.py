"""Fictional shows, sent through the registry's own services."""

from datetime import timedelta

from django.utils import timezone

from registry.services.evidence import NewEvidence
from registry.shows import promoting

HEADINGS = "Red,Blue,Winner,Method,Round"


class Promoting:
    """A promoter's manager at work."""

    def __init__(self, manager, promoter):
        self.manager, self.promoter = manager, promoter

    def show(self, name="Quay Night 7", days=-3, **details):
        usual = {"name": name, "date": timezone.localdate() + timedelta(days), "town": "Saltmouth"}
        return promoting.create_show(self.manager, self.promoter, usual | {"discipline": "boxing"} | details)

    def draft(self, show, *rows, kind="results", headings=HEADINGS, answers=None):
        source = promoting.source_of(None, "\n".join([headings, *rows]))
        evidence = [NewEvidence("https://example.org/scoresheet")] if kind == "results" else []
        sheet = promoting.start_sheet(self.manager, show, kind, source, evidence)
        promoting.answer(self.manager, sheet, answers or {})
        return sheet

    def results(self, show, *rows, **options):
        sheet = self.draft(show, *rows, **options)
        promoting.send(self.manager, sheet)
        return sheet

    def bill(self, show, *rows, **options):
        return self.results(show, *rows, kind="bill", headings="Red,Blue", **options)
