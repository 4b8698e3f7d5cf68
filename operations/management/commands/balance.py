"""The `balance` command, which measures the games against their balance targets."""

from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from common import commands
from common.commands import Report, whole_number
from games.balance import DEFAULT_BOUTS, Bench, Target
from games.fightcard import balance as fightcard
from games.fisto import balance as fisto
from games.simulation import available_cores, workers
from games.trading.balance import targets as trading

_GAMES = {"trading": trading.TOPICS, "fightcard": fightcard.TOPICS, "fisto": fisto.TOPICS}
_TOPICS = {f"{game}.{name}": parts for game, topics in _GAMES.items() for name, parts in topics.items()}


class Command(commands.Command):
    help = "Measure each game's balance targets. Exits with 1 if any is missed."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bouts",
            type=whole_number(1, 1_000_000),
            default=DEFAULT_BOUTS,
            metavar="N",
            help=f"Bouts behind each win rate. The default, {DEFAULT_BOUTS}, is good to 2 points.",
        )
        parser.add_argument("--seed", default="balance", help="The same seed gives the same figures.")
        parser.add_argument(
            "--only",
            nargs="+",
            choices=[*_GAMES, *_TOPICS],
            default=list(_GAMES),
            metavar="TOPIC",
            help=f"Measure just these games, or these of their topics: {', '.join(_TOPICS)}.",
        )
        parser.add_argument(
            "--jobs",
            type=whole_number(1, 256),
            default=available_cores(),
            metavar="N",
            help="Processes to use. By default, one for each core.",
        )

    def report(self, **options: Any) -> Report:
        only = options["only"]
        topics = [name for name in _TOPICS if name in only or name.partition(".")[0] in only]
        chosen = [part for name in topics for part in _TOPICS[name](options["bouts"], options["seed"])]
        total = sum(part.bouts for part in chosen)
        with workers(options["jobs"]) as spread, tqdm(total=total, unit="bout", mininterval=1) as bar:
            targets = [target for part in chosen for target in part.measure(Bench(spread, bar.update))]
        data = {"bouts": total, "targets": [_as_json(target) for target in targets]}
        return Report(_as_text(targets, total), data, ok=all(target.met for target in targets))


def _as_json(target: Target) -> dict[str, Any]:
    return {
        "name": target.name,
        "low": target.low,
        "high": target.high,
        "value": target.measured.value,
        "margin": target.measured.margin,
        "met": target.met,
        "note": target.note,
        "deck": target.deck,
    }


def _as_text(targets: Sequence[Target], bouts: int) -> str:
    width = max(len(target.name) for target in targets)
    lines = [f"{'Target':<{width}}  {'Range, %':>10}  {'Measured, %':>12}"]
    for target in targets:
        wanted = f"{target.low:g} to {target.high:g}"
        measured = f"{target.measured.value:.1f} ± {target.measured.margin:.1f}"
        verdict = "met" if target.met else "MISSED"
        lines.append(
            f"{target.name:<{width}}  {wanted:>10}  {measured:>12}  {verdict}  {target.note}".rstrip()
        )
    met = sum(target.met for target in targets)
    return "\n".join([*lines, "", f"{met} of {len(targets)} targets met, in {bouts:,} bouts."])
