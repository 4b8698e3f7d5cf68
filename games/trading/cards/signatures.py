"""The signatures: the small abilities that real fighters earn by their records, one each."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.interface import Json
from games.trading.cards.effects import Duration, Effect, effect_from_json
from games.trading.data_files import read_data
from games.translation import card_name


class Moment(StrEnum):
    """The rounds in which a signature is in force. Each is known when the round starts."""

    ALWAYS = "always"
    FIRST_ROUND = "first_round"
    LAST_ROUND = "last_round"
    BEHIND = "behind"
    """The fighter starts the round with less Condition than the opponent."""


@dataclass(frozen=True, slots=True)
class Signature:
    id: str
    name: str
    moment: Moment
    effects: tuple[Effect, ...]

    @property
    def shown_name(self) -> str:
        return card_name(self.name)


def signature_from_json(data: Json) -> Signature:
    moment = Moment(data.get("moment", Moment.ALWAYS))
    lasts = Duration.BOUT if moment is Moment.ALWAYS else Duration.ROUND
    effects = tuple(effect_from_json(effect, lasts) for effect in data["effects"])
    return Signature(data["id"], data["name"], moment, effects)


SIGNATURES: Mapping[str, Signature] = {
    id: signature_from_json({"id": id, **table}) for id, table in read_data("signatures").items()
}
