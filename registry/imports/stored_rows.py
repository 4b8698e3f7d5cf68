"""The rows of an upload's preview, which are kept until it is imported and read a page at a time."""

from collections.abc import Iterator
from itertools import islice

from registry.imports.row_list import RowData
from registry.models import ImportJob

GROUP_SIZE = 500


def in_groups(rows: Iterator[RowData]) -> Iterator[list[RowData]]:
    """Yield the rows in the groups in which they are stored."""
    while group := list(islice(rows, GROUP_SIZE)):
        yield group


class StoredRows:
    """A preview's rows as a sequence for a paginator. It is empty unless the preview is ready."""

    def __init__(self, job: ImportJob) -> None:
        self._job = job

    def __len__(self) -> int:
        is_ready = self._job.status == ImportJob.Status.READY
        return int((self._job.report or {}).get("row_count", 0)) if is_ready else 0

    def __getitem__(self, part: slice) -> list[RowData]:
        start, stop, _ = part.indices(len(self))
        first = start // GROUP_SIZE
        groups = self._job.row_groups.filter(number__range=(first, (stop - 1) // GROUP_SIZE)).order_by(
            "number"
        )
        rows = [row for group in groups for row in group.rows]
        return rows[start - first * GROUP_SIZE : stop - first * GROUP_SIZE]
