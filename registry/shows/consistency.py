"""Checks, for `ringside audit`, that the records hold what the shows' sheets say."""

from collections.abc import Collection, Iterator

from registry.models import ShowBout
from registry.models.shows import BOUT_FACTS, SheetStatus


def problems(show_ids: Collection[int]) -> Iterator[str]:
    """Yield a sentence for each bout of these shows that differs from its record entry."""
    bouts = ShowBout.objects.filter(sheet__show__in=show_ids).select_related("sheet", "entry")
    for bout in bouts.order_by("sheet", "number"):
        sheet, entry = bout.sheet, bout.entry
        subject = f"Show {sheet.show_id}, bout {bout.number} of sheet {sheet.pk}"
        counts = sheet.status == SheetStatus.PUBLISHED and not sheet.is_bill
        if counts != bool(entry):
            yield f"{subject}: it {'should have' if counts else 'should not have'} a record entry."
        elif entry and bout.owns_entry:
            found = {"date": entry.date.earliest} | {field: getattr(entry, field) for field in BOUT_FACTS}
            for field, wanted in ({"date": sheet.date} | bout.facts).items():
                # A blank may have been filled in from a verified entry, and a name in a method hidden.
                if wanted and field != "method_text" and found[field] != wanted:
                    yield f"{subject}: its entry's {field} is “{found[field]}”, and should be “{wanted}”."
