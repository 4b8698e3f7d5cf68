"""The print-and-play PDF of the trading game: the rules, look-up tables and a judging sheet.

It has no cards, since each deck prints its own.
"""

from collections.abc import Sequence

from fpdf import FontFace
from fpdf.enums import XPos, YPos

from bouts.games.booklet import PALE, WHITE, Booklet
from games.rulebook import Table
from games.trading.cards import TechniqueCard
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.engine.judging import JUDGES, RoundTally, judge_points
from games.trading.engine.tuning import tuning
from games.trading.enums import EventKind
from games.trading.game import TradingGame
from games.trading.text.reference_tables import TALLY_LABELS, damage_table, events_table
from games.trading.text.rulebook import CREDIT, rulebook
from games.translation import gettext as _
from games.translation import pgettext

_HEADING = FontFace(family="label", fill_color=PALE)
_RULED = "#96969c"
_FIRST_COLUMN, _BOX = 44, 12.2


def print_and_play() -> bytes:
    topics = rulebook(tuning())
    pdf = _TradingBooklet(TradingGame.name)
    needs = _(
        "You need a deck each, printed from its own page, two ten-sided dice for the roll of 1 to 100, "
        "a coin and a pencil."
    )
    credit = _(CREDIT)
    pdf.rules(topics, f"{needs}\n{credit}", size=8.3)
    pdf.sheet(_("Look-up tables"))
    for topic in topics:
        for table in topic.tables:
            pdf.look_up(table)
    pdf.sheet(_("Strike damage"), _("Find the card's damage on the left and your Power along the top."))
    damages = {
        card.damage for card in (*catalogue().values(), *basic_moves()) if isinstance(card, TechniqueCard)
    }
    pdf.look_up(damage_table(tuning(), sorted(damages - {0})), row_height=6.4)
    pdf.sheet(
        pgettext("card type", "Events"),
        _("Agree on a venue before choosing decks. Then roll for one card of each other kind."),
    )
    for kind in EventKind:
        pdf.look_up(events_table(kind), row_height=6, align="LEFT")
    pdf.sheet(
        _("Judging sheet"),
        _("Tally each round, multiply by the judge's number, and add up each judge's points."),
    )
    pdf.judging_sheet()
    return bytes(pdf.output())


class _TradingBooklet(Booklet):
    def look_up(self, table: Table, row_height: float = 4.4, align: str = "CENTER") -> None:
        self._heading(table.title)
        others = len(table.header) - 1
        widths = [_FIRST_COLUMN, *[(self.epw - _FIRST_COLUMN) / others] * others]
        self._grid([table.header, *table.rows], widths, row_height, align)

    def judging_sheet(self) -> None:
        rounds = range(1, tuning().title_rounds + 1)
        boxes = [f"{number} {corner}" for number in rounds for corner in (_("Red"), _("Blue"))]
        blank = [""] * len(boxes)
        wide = [self.epw - _BOX * len(boxes), *[_BOX] * len(boxes)]

        self._heading(_("The fighters"))
        after = _("Condition after exchange %(number)d")
        vitals = [*(after % {"number": n + 1} for n in range(tuning().exchanges)), _("Gas left")]
        vitals += [_("Cuts"), _("Speed lost")]
        self._grid([[_("Round"), *boxes], *([label, *blank] for label in vitals)], wide, 7)

        self._heading(_("The round's work"))
        sheet = [
            (pgettext("a judge's initial", "D"), _("Damage judge")),
            (pgettext("a judge's initial", "A"), _("Aggression judge")),
            (pgettext("a judge's initial", "T"), _("Technique judge")),
        ]
        judges = [letter for letter, _name in sheet]
        tallies = [
            [
                label,
                *(f"×{n}" if n else "–" for n in judge_points(RoundTally(**{field: 1}), tuning())),
                *blank,
            ]
            for field, label in TALLY_LABELS.items()
        ]
        knockdowns = [_("Knockdowns scored"), *[""] * len(judges), *blank]
        widths = [wide[0] - 9 * len(judges), *[9.0] * len(judges), *wide[1:]]
        self._grid([[_("Round"), *judges, *boxes], *tallies, knockdowns], widths, 8)

        self._heading(_("The scorecards"))
        cards = [
            [text % {"letter": letter, "judge": name}, *blank]
            for letter, name in sheet
            for text in (_("%(letter)s: %(judge)s, points"), _("%(letter)s: %(judge)s, score"))
        ]
        self._grid([[_("Round"), *boxes], *cards], wide, 7.5)
        self.ln(3)
        header = [_("Total"), *JUDGES.values()]
        totals = [[f"{corner}:", *[""] * len(JUDGES)] for corner in (_("Red"), _("Blue"))]
        self._grid([header, *totals], [wide[0], *[(self.epw - wide[0]) / len(JUDGES)] * len(JUDGES)], 7.5)

    def _heading(self, text: str) -> None:
        self.ln(1.5)
        self.use_font("display", 11)
        self.cell(0, 6.5, text.upper(), new_x=XPos.LMARGIN, new_y=YPos.NEXT)

    def _grid(
        self, rows: Sequence[Sequence[str]], widths: Sequence[float], row_height: float, align: str = "CENTER"
    ) -> None:
        self.use_font("prose", 10)
        self.set_fill_color(WHITE)
        self.set_draw_color(_RULED)
        self.set_line_width(0.15)
        with self.table(
            [list(map(self.breakable, row)) for row in rows],
            col_widths=widths,
            line_height=row_height,
            text_align=("LEFT", *[align] * (len(widths) - 1)),
            headings_style=_HEADING,
        ):
            pass
