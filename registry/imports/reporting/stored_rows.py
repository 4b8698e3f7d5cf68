"""Reads the stored rows of an upload's preview a page at a time. They are kept until it is imported."""

from registry.imports.reporting.row_list import RowData
from registry.models import ImportJob

GROUP_SIZE = 500


class StoredRows:
    """A ready preview's rows, or those with one status, as a sequence for a paginator."""

    def __init__(self, job: ImportJob, status: str = "") -> None:
        self._job, self._status = job, status
        has_rows = job.status == ImportJob.Status.READY and (job.report or {}).get("row_count")
        groups = job.row_groups.order_by("number").values_list("number", "counts") if has_rows else ()
        self._sizes: dict[int, int] = {
            number: counts.get(status, 0) if status else sum(counts.values()) for number, counts in groups
        }

    def __len__(self) -> int:
        return sum(self._sizes.values())

    def __getitem__(self, part: slice) -> list[RowData]:
        start, stop, _ = part.indices(len(self))
        wanted, before = {}, 0
        for number, size in self._sizes.items():
            if size and start < before + size and before < stop:
                wanted[number] = slice(max(0, start - before), stop - before)
            before += size
        found: list[RowData] = []
        for group in self._job.row_groups.filter(number__in=wanted).order_by("number").iterator(10):
            found += [row for row in group.rows if self._status in ("", row["status"])][wanted[group.number]]
        return found
