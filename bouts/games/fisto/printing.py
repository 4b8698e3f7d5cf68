"""The print-and-play PDF of Super Fisto: the rules, the whole deck, and markers for the four piles."""

from dataclasses import dataclass
from io import BytesIO

from bouts.games.booklet import INNER_HEIGHT, INNER_WIDTH, WHITE, Booklet, Printable
from bouts.games.fisto.card_faces import INK, CardFace, faces
from games.fisto.cards import catalogue
from games.fisto.text.rulebook import CREDIT, rulebook
from games.translation import gettext as _
from games.translation import gettext_noop

_MIDDLE = INNER_WIDTH / 2
_BAND, _ART = 8, 45
_MARKERS = (
    (gettext_noop("Chi-Pile"), gettext_noop("To one side of the Factory. It must start with a Chibi.")),
    (
        gettext_noop("Factory"),
        gettext_noop("Face down, in the middle. If you must draw and cannot, you lose."),
    ),
    (gettext_noop("Physics"), gettext_noop("On the other side of the Factory. Only the top card is active.")),
    (gettext_noop("Dustbin"), gettext_noop("Nothing comes back from here.")),
)


def print_and_play() -> bytes:
    pdf = Booklet("Super Fisto")
    deck: list[Printable] = [
        _Card(face) for face in faces(catalogue()).values() for _copy in range(face.card.count)
    ]
    credit = _(CREDIT)
    note = _(
        "Print the %(count)s cards on card, or put them in sleeves. One deck serves the table.\n%(credit)s"
    ) % {"count": len(deck), "credit": credit}
    pdf.rules(rulebook(), note, size=9.2)
    pdf.cards(
        _("The deck"),
        [*deck, *(_Marker(_(name), _(text)) for name, text in _MARKERS), _Reminder(), _Reminder()],
    )
    return bytes(pdf.output())


@dataclass(frozen=True)
class _Card:
    face: CardFace

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        face = self.face
        pdf.box(x, y + _BAND, INNER_WIDTH, _ART, face.picture.ground)
        side = _ART - 4
        pdf.image(BytesIO(face.picture.svg.encode()), x + _MIDDLE - side / 2, y + _BAND + 2, side, side)
        pdf.box(x, y, INNER_WIDTH, _BAND, face.colour)
        # The name is at the top left too, where it shows in a fanned hand.
        pdf.words(face.card.shown_name.upper(), x + 2, y + _BAND / 2, "label", 11, WHITE, align=0)
        right = x + INNER_WIDTH - 2
        if face.level:
            _burst(pdf, complex(right - 4.5, y + 6.5), 6.2)
            pdf.words(face.level, right - 4.5, y + 6.5, "display", 17, INK)
            right -= 11.5
        pdf.words(face.kind.upper(), right, y + _BAND / 2, "prose", 9, WHITE, align=1)
        below = y + _BAND + _ART
        pdf.words(face.card.shown_name.upper(), x + _MIDDLE, below + 6, "display", 20, INK)
        pdf.prose(face.text, x, below + 11.2, 14)
        if face.card.invented:
            pdf.words(
                _("Ringside’s own version").upper(),
                x + _MIDDLE,
                y + INNER_HEIGHT - 2,
                "label",
                6,
                face.colour,
            )


@dataclass(frozen=True)
class _Marker:
    name: str
    text: str

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.band(_("Pile marker"), x, y, INK)
        pdf.words(self.name.upper(), x + _MIDDLE, y + 36, "display", 40, INK)
        pdf.prose(self.text, x, y + 52, 16)


class _Reminder:
    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.band(_("Order of operations"), x, y, INK)
        steps = (
            _("Fisto battle"),
            _("The Thrack"),
            _("The loser draws"),
            _("Main Physics"),
            _("Private Physics"),
        )
        for number, step in enumerate(steps, 1):
            middle = y + 4 + 13.5 * number
            _burst(pdf, complex(x + 9, middle), 5.6)
            pdf.words(str(number), x + 9, middle, "display", 15, INK)
            pdf.words(step.upper(), x + 17, middle, "label", 15, INK, align=0)


def _burst(pdf: Booklet, centre: complex, radius: float) -> None:
    pdf.shape(centre, [radius * 0.78, radius] * 10, "#ffd21f")
