"""The `verify_bout` command, which checks an exported bout without a site."""

from typing import Any

from django.core.management.base import CommandParser

from common import commands
from common.errors import Refused
from games import transcript


class Command(commands.Command):
    help = "Replay an exported bout, and check its seed, events and scorecards."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="The export, or - for standard input.")

    def report(self, **options: Any) -> commands.Report:
        try:
            bout = transcript.read(commands.read_input(options["file"], transcript.MAX_BYTES))
            transcript.verify(bout)
        except transcript.InvalidTranscript as error:
            raise Refused(str(error)) from error
        reason = f"The seed and {len(bout['actions'])} actions reproduce every event and score."
        text = f"Valid. {reason}\nSeed hash: {bout['seed_hash']}\nDigest:    {bout['digest']}"
        return commands.Report(text, {"valid": True, "reason": reason, "digest": bout["digest"]})

    def refusal_data(self, error: Refused) -> dict[str, Any]:
        return {"valid": False, "reason": error.detail}
