"""The print-and-play PDF of Fight Card!: the rules, and four sheets for each art."""

from dataclasses import dataclass

from bouts.games.booklet import GOLD, INNER_HEIGHT, INNER_WIDTH, PALE, WHITE, Booklet, PictureCard, Printable
from games.fightcard.cards import STAR, Art, Move
from games.fightcard.catalogue import arts, style_of
from games.fightcard.engine.scoring import SLOTS
from games.fightcard.engine.setup import LONG_HEALTH, QUICK_HEALTH
from games.fightcard.text.rulebook import CREDIT, rulebook
from games.translation import gettext as _
from registry.card_art.painting import INK, RED

# These must match the colours in fightcard-cards.css.
_COLOURS = {"attack": "#b93a12", "block": "#0d6b80", "dodge": "#6439bd", "stackable": "#8a5e00"}
_SKY = "#8fe3ff"
_MIDDLE = INNER_WIDTH / 2


def print_and_play() -> bytes:
    pdf = Booklet("Fight Card!")
    sheets = {art: _pieces(art) for art in arts().values()}
    credit = _(CREDIT)
    note = _("Each player needs the four sheets of one art, on card or in sleeves.\n%(credit)s") % {
        "credit": credit
    }
    pdf.rules(rulebook(), note, size=13)
    _contents(pdf)
    for art, pieces in sheets.items():
        pdf.cards(art.shown_name, pieces)
    return bytes(pdf.output())


def _contents(pdf: Booklet) -> None:
    top = pdf.h - pdf.b_margin - 8 * len(arts())
    pdf.words(_("The arts").upper(), pdf.l_margin, top - 5, "display", 17, INK, align=0)
    for number, art in enumerate(arts().values()):
        y, page = top + 8 * number, 2 + 4 * number
        pdf.box(pdf.l_margin, y, pdf.epw, 7.3, PALE)
        pdf.words(art.shown_name.upper(), pdf.l_margin + 2, y + 3.7, "label", 13, INK, align=0)
        pdf.words(style_of(art.id), pdf.l_margin + 30, y + 3.7, "prose", 12, INK, align=0)
        pdf.words(
            _("Pages %(first)s–%(last)s") % {"first": page, "last": page + 3},
            pdf.w - pdf.r_margin - 2,
            y + 3.7,
            "label",
            12,
            INK,
            align=1,
        )


def _pieces(art: Art) -> list[Printable]:
    deck = [_MoveCard(art.by_id[card], art) for card in art.deck()]
    return [*deck, _ComboCard(art), _HealthCard(), _Cover(), *map(_SlotMarker, range(1, SLOTS + 1))]


@dataclass(frozen=True)
class _MoveCard:
    move: Move
    art: Art

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        move, right = self.move, x + INNER_WIDTH - 12
        card = PictureCard(
            move.label, move.picture, _COLOURS[move.kind], move.shown_name, move.text, self.art.shown_name
        )
        card.draw(pdf, x, y)
        if move.level:
            turn, colour = (0, GOLD) if move.level == "high" else (0.5, _SKY)
            for at in (5, INNER_WIDTH - 5):
                pdf.shape(complex(x + at, y + 4.6 - 2.4 * turn), [2.6] * 3, colour, turn)
        if move.bonus:
            card.badge(pdf, f"+{move.bonus}", x, y, GOLD)
        if move.mark:
            card.badge(pdf, move.mark.replace(STAR, ""), right, y)
        if move.mark == STAR:
            pdf.shape(complex(right + 6, y + 14.4), [5, 2.1] * 5, INK)


@dataclass(frozen=True)
class _ComboCard:
    art: Art

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.band(_("Combo card"), x, y)
        pdf.words(self.art.shown_name.upper(), x + _MIDDLE, y + 14.5, "display", 22, INK)
        for number, combo in enumerate(self.art.combos):
            top = y + 21 + 12.4 * number
            pdf.box(x + 2, top, INNER_WIDTH - 4, 11.4, PALE)
            pdf.words(combo.notation, x + 4, top + 4.2, "display", 15, INK, align=0)
            pdf.words(combo.shown_name.upper(), x + 4, top + 9.1, "label", 9, INK, align=0)
            pdf.words(f"+{combo.bonus}", x + INNER_WIDTH - 4, top + 5.7, "display", 22, _COLOURS["attack"], 1)
        pdf.prose(_("Side by side, in order, and all landing. A star is any number."), x, y + 72, 9)


class _HealthCard:
    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        step = INNER_HEIGHT / LONG_HEALTH
        for lost in range(1, LONG_HEALTH + 1):
            top, out = y + step * (lost - 1), lost in (QUICK_HEALTH, LONG_HEALTH)
            pdf.box(x, top, INNER_WIDTH, step, RED if out else PALE if lost % 2 else WHITE)
            outs = {
                QUICK_HEALTH: _("%(lost)d health lost: out of a quick game"),
                LONG_HEALTH: _("%(lost)d health lost: out"),
            }
            words = (outs.get(lost, _("%(lost)d health lost")) % {"lost": lost}).upper()
            pdf.words(words, x + _MIDDLE, top + step / 2, "label", 9.5, WHITE if out else INK)


class _Cover:
    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.box(x, y, INNER_WIDTH, INNER_HEIGHT, RED)
        pdf.band(_("Health cover"), x, y)
        with pdf.rotation(8, x + _MIDDLE, y + 40):
            for word, middle in (("FIGHT", 31), ("CARD!", 49)):
                pdf.words(word, x + _MIDDLE + 1, y + middle + 1, "display", 50, INK)
                pdf.words(word, x + _MIDDLE, y + middle, "display", 50, WHITE)
        pdf.words(_("Slide down to show the health lost."), x + _MIDDLE, y + 76, "label", 11, WHITE)


@dataclass(frozen=True)
class _SlotMarker:
    number: int

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.band(_("Slot"), x, y)
        pdf.words(str(self.number), x + _MIDDLE, y + 38, "display", 120, INK)
        pdf.prose(
            _("Lay your card %(number)s here, opposite your opponent's.") % {"number": self.number},
            x,
            y + 69,
            10,
        )
