"""Works out the words, numbers, colour and drawing that a card shows, on the page or in an image."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.text import listed
from games.trading.cards import Card, CornerCard, EventCard, FighterCard, TechniqueCard, TrainingCard
from games.trading.enums import STAT_LABELS, CardType, Discipline, TechniqueKind, Tier, Zone
from games.trading.text.card_text import card_paragraph, card_text, signature_text, type_line
from registry.card_art.looks import NO_CHOICE, Look, likeness_of
from registry.card_art.pictograms.choice import drawing_for
from registry.card_art.pictograms.drawings import Subject

# The colour behind the art tells attacks from defences in a hand. A person's card takes its tier's colour.
_BACKGROUNDS: dict[str, str] = {
    TechniqueKind.STRIKE: "#c41e2b",
    TechniqueKind.GRAPPLE: "#d0661a",
    TechniqueKind.SUBMISSION: "#b02577",
    TechniqueKind.DEFENCE: "#1f62d6",
    TechniqueKind.COUNTER: "#6a45d6",
    CardType.TRAINING: "#1d8a55",
    CardType.GEAR: "#56697f",
    CardType.EVENT: "#1b6c85",
    Tier.PROSPECT: "#5d7188",
    Tier.CONTENDER: "#a9531f",
    Tier.ELITE: "#11857e",
    Tier.LEGEND: "#6d3ac0",
    Tier.WORLD_CHAMPION: "#b87f12",
}
_SHORT_ZONES = {Zone.GRAPPLING: pgettext_lazy("short for the zone", "Grapple")}


class KeyNumber(NamedTuple):
    """The large number on a Technique card: its damage or its guard."""

    value: int
    label: str


class SignatureLine(NamedTuple):
    """A signature's name, and what it does."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class CardFace:
    """Everything that a card shows, apart from the details of the person on it."""

    card: Card
    drawing: Subject
    field: str
    """The colour behind the art."""
    type_line: str
    text: tuple[str, ...]
    rank: str
    """The name of the card's tier."""
    gas: int | None
    purse: int | None
    key_number: KeyNumber | None
    aim: str
    """The zones that a Technique attacks or guards. For other cards, a word or two on what it is."""
    schools: str
    """The disciplines that a Technique belongs to."""
    stats: tuple[tuple[str, int], ...]
    signature: SignatureLine | None

    @property
    def paragraph(self) -> str:
        """Return the card's text as one paragraph."""
        return card_paragraph(self.card)


def face_of(card: Card, look: Look = NO_CHOICE) -> CardFace:
    """Return the face of a card. `look` is what its owner has chosen for the drawing."""
    signature = card.signature if isinstance(card, FighterCard) else None
    stats = card.stats._asdict() if isinstance(card, FighterCard) else {}
    return CardFace(
        card=card,
        drawing=subject_of(card, look),
        field=background_colour(card),
        type_line=type_line(card),
        text=tuple(card_text(card)),
        rank=card.tier.label,
        gas=card.gas if isinstance(card, TechniqueCard | TrainingCard) else None,
        purse=None if isinstance(card, EventCard) else card.purse,
        key_number=_key_number(card),
        aim=aim_of(card),
        schools=_disciplines_text(card) if isinstance(card, TechniqueCard) else "",
        stats=tuple((STAT_LABELS[name], value) for name, value in stats.items()),
        signature=SignatureLine(signature.shown_name, signature_text(signature)) if signature else None,
    )


def subject_of(card: Card, look: Look = NO_CHOICE) -> Subject:
    """Return what to draw on a card that has no photo."""
    if isinstance(card, FighterCard) and not card.house:
        return likeness_of(card.id, card.disciplines[0], look)
    return drawing_for(card)


def background_colour(card: Card) -> str:
    if isinstance(card, FighterCard | CornerCard):
        return _BACKGROUNDS[card.tier]
    return _BACKGROUNDS[card.kind if isinstance(card, TechniqueCard) else card.type]


def _key_number(card: Card) -> KeyNumber | None:
    if not isinstance(card, TechniqueCard):
        return None
    return (
        KeyNumber(card.damage, _("Damage"))
        if card.is_attack
        else KeyNumber(card.guard, pgettext("number on a card", "Guard"))
    )


def _disciplines_text(card: TechniqueCard) -> str:
    others = [discipline.label for discipline in Discipline if discipline not in card.disciplines]
    if len(others) <= 3:
        return (
            _("All but %(disciplines)s") % {"disciplines": listed(others)}
            if others
            else _("Every discipline")
        )
    return " · ".join(discipline.label for discipline in card.disciplines)


def aim_of(card: Card) -> str:
    """Return the zones that a Technique attacks or guards, or a word or two on what another card is."""
    match card:
        case TechniqueCard() if len(card.zones) == len(Zone):
            return _("All zones")
        case TechniqueCard():
            return " · ".join(str(_SHORT_ZONES.get(zone, zone.label)) for zone in card.zones)
        case FighterCard():
            return card.disciplines[0].label
        case CornerCard():
            return card.role.label
        case EventCard():
            return card.kind.label
    return card.type.label
