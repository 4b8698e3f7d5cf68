"""Everything that goes into a card's image, as plain values that another process can draw from."""

from dataclasses import dataclass

from registry.card_art.card_face import CardFace


@dataclass(frozen=True, slots=True)
class ImageInputs:
    """All of the text is `drawable`."""

    face: CardFace
    name: str
    address: str
    """Of the proof page."""
    photo: str = ""
    """The path of the file."""
    native_name: str = ""
    nickname: str = ""
    details: tuple[str, ...] = ()
    """Country, weight class and gym."""
    record: str = ""
    title: str = ""
    """The best that is verified."""
