"""The messages of the API's stream of one bout."""

from dataclasses import dataclass
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bouts.api.serializers import BoutEventSerializer, BoutSerializer
from bouts.live.feeds import BoutFeed
from bouts.models import Bout, Status
from bouts.services.access import Viewpoint, bout_to_show
from common.push.feeds import Position, Update, json_message


class BoutMessageSerializer(BoutSerializer):
    events = serializers.SerializerMethodField(
        help_text="Those that the caller may see, since the last sent."
    )

    @extend_schema_field(BoutEventSerializer(many=True))
    def get_events(self, viewpoint: Viewpoint) -> Any:
        events = viewpoint.events(self.context["after"])
        return BoutEventSerializer(events, many=True, context={"viewpoint": viewpoint}).data


class BoutStreamQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, help_text="Send only the events after this number."
    )


@dataclass(frozen=True)
class ApiBoutFeed(BoutFeed):
    """Sends a program the whole bout at each change, with its new events, until the bout ends."""

    def draw(self, position: Position) -> Update | None:
        bout = bout_to_show(self.key)
        # Its seats are read a moment later, and a newer prompt must not go out ahead of its events.
        while Bout.versions([self.key]).get(self.key) != bout.version:
            bout = bout_to_show(self.key)
        now = Position(bout.version, bout.event_count)
        is_over = bout.status in (Status.FINISHED, Status.CANCELLED)
        if bout.version == position.version:
            return Update(now, b"", is_over)
        shown = BoutMessageSerializer(Viewpoint.of(bout, self.player), context={"after": position.seen or 0})
        return Update(now, json_message(shown.data, bout.version), is_over)
