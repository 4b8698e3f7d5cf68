"""Holds what goes into a card's image, as plain values that another process can draw from."""

from dataclasses import dataclass

from registry.card_art.card_face import CardFace


@dataclass(frozen=True, slots=True)
class ImageInputs:
    """Everything that one card's image shows. All of its text must have passed through `drawable`."""

    face: CardFace
    name: str
    address: str
    """The URL of the card's proof page, which the QR code holds."""
    photo: str = ""
    """The path of the photo's file, or "" to show the pictogram."""
    native_name: str = ""
    nickname: str = ""
    details: tuple[str, ...] = ()
    """The person's country, weight class and gym."""
    record: str = ""
    title: str = ""
    """The ribbon's text, which names the best verified title."""
