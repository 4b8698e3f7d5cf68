"""Says who is on the stage and where, and gives the addresses of the files that draw them."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from bouts.stage.poses import moves
from games.interface import Json
from registry.card_art.image_cache import design_version
from registry.card_art.looks import KitColour, Likeness, Pose

_CORNER_COLOURS = (KitColour.RED, KitColour.BLUE)


class Actor(NamedTuple):
    name: str
    likeness: Likeness


@dataclass(frozen=True)
class Cast:
    """The two figures of a bout, red first."""

    actors: list[Actor]
    venue: str = "ring"
    """The name of the venue's pictogram: "ring", "cage", "dojo" or "sandpit"."""

    @property
    def likenesses(self) -> list[Likeness]:
        """Each actor's look, in the colour of their corner."""
        return [
            likeness._replace(look=likeness.look._replace(pose=Pose.STANCE.value, kit_colour=colour.value))
            for (_name, likeness), colour in zip(self.actors, _CORNER_COLOURS, strict=True)
        ]

    def as_json(self) -> Json:
        """Return all that the stage's script needs to know, apart from the cues."""
        fighters = [
            {
                "name": actor.name,
                "stance": moves()["stances"][likeness.discipline],
                "puppet": f"{reverse('bouts:puppet', args=[likeness.name])}?v={_version()}",
            }
            for actor, likeness in zip(self.actors, self.likenesses, strict=True)
        ]
        repertoire = f"{reverse('bouts:repertoire')}?v={_version()}"
        return {"fighters": fighters, "venue": self.venue, "repertoire": repertoire, "words": _words()}


def _words() -> dict[str, str]:
    return {
        "round": _("Round %(number)s"),
        "judge": _("Judge %(number)s"),
        "fight": _("Fight!"),
        "blocked": _("Blocked"),
        "dodged": _("Dodged"),
        "stopped": _("Stopped"),
        "miss": _("Miss"),
        "counter": _("Counter!"),
        "cut": _("Cut"),
        "tap": _("Tap!"),
        "break": _("Break!"),
        "doctor": _("The doctor"),
    }


@cache
def _version() -> str:
    """Return a hash of all that shapes the figures, so that a browser may keep their files for ever."""
    sources = sorted(file for file in Path(__file__).parent.iterdir() if file.suffix in (".py", ".toml"))
    content = b"".join(file.read_bytes() for file in sources)
    return sha256(design_version().encode() + content).hexdigest()[:10]
