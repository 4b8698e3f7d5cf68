"""The messages of the API's stream of one event."""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts.models import User
from common.push.feeds import Feed, Position, Update, json_message
from tournaments.api.serializers import TournamentSerializer
from tournaments.models import Phase, Tournament
from tournaments.services import access


@dataclass(frozen=True)
class ApiEventFeed(Feed):
    """Sends a program the event at each change. Only cancelling ends it: a result can be reopened."""

    viewer: User | None

    kind = "tournament"
    check_seconds = 2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return Tournament.versions(keys)

    def draw(self, position: Position) -> Update | None:
        event = access.event_to_show(self.key)
        is_over = event.status == Phase.CANCELLED
        if event.version == position.version:
            return Update(position, b"", is_over)
        context = {"event": event, "viewer": self.viewer, "organises": access.organises(event, self.viewer)}
        shown = TournamentSerializer(event, context=context).data
        return Update(Position(event.version), json_message(shown, event.version), is_over)
