"""The `audit` command, which checks that all that is stored follows from the facts."""

from typing import Any

from tqdm import tqdm

from common import commands
from common.errors import Refused
from operations import consistency

MOST_LISTED = 1000


class Command(commands.Command):
    help = "Recompute cards, bouts, ratings, belts and standings from what is stored, and list what differs."

    def report(self, **options: Any) -> commands.Report:
        problems: list[str] = []
        found, checked = 0, {}
        for part in consistency.all_checks():
            with tqdm(desc=part.name, total=part.total, unit=part.unit, mininterval=1, delay=1) as bar:
                for problem in part.problems(bar.update):
                    found += 1
                    problems += [problem] if found <= MOST_LISTED else []
            checked[f"{part.unit}s"] = part.total
        summary = ", ".join(f"{name}: {checked[name]:,}" for name in ("profiles", "bouts", "events"))
        unlisted = f", of which the first {MOST_LISTED:,} are listed" if found > MOST_LISTED else ""
        verdict = f"Differences: {found:,}{unlisted}." if found else "No differences."
        return commands.Report(
            "\n".join([*problems, f"{verdict} Checked {summary}."]),
            {"problems": problems, "found": found, "checked": checked},
            ok=not found,
        )

    def refusal_data(self, error: Refused) -> dict[str, Any]:
        return {**error.body(), "problems": [error.detail]}
