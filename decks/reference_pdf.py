"""The printable reference: the rules, look-up tables and a judging sheet, for playing at a table."""

from collections.abc import Iterable, Sequence
from functools import cache

import fontpkg_anton
import fontpkg_barlow
from fpdf import FPDF, FontFace
from fpdf.enums import TableBordersLayout, XPos, YPos

from games.trading.cards import TechniqueCard
from games.trading.catalogue import basic_moves, catalogue
from games.trading.judging import JUDGES, Tally, merits
from games.trading.reference_tables import JUDGED, Table, damage_table, events_table
from games.trading.rulebook import Topic, rulebook
from games.trading.tuning import tuning
from games.trading.words import EventKind

_MARGIN = 12
_INK, _RED, _BLUE, _SHADE, _RULE = (
    (20, 20, 24),
    (200, 24, 38),
    (24, 88, 200),
    (236, 234, 230),
    (150, 150, 156),
)
_HEADING = FontFace(emphasis="BOLD", fill_color=_SHADE)


@cache
def reference_pdf() -> bytes:
    topics = rulebook(tuning())
    pdf = _Reference()
    pdf.sheet(
        "The rules", "You need a deck each, two ten-sided dice for the roll of 1 to 100, a coin and a pencil."
    )
    pdf.rules(topics)
    pdf.sheet("Look-up tables")
    for topic in topics:
        for table in topic.tables:
            pdf.look_up(table)
    pdf.sheet("Strike damage", "Find the card's damage on the left and your Power along the top.")
    damages = {
        card.damage for card in (*catalogue().values(), *basic_moves()) if isinstance(card, TechniqueCard)
    }
    pdf.look_up(damage_table(tuning(), sorted(damages - {0})), row_height=6.4)
    pdf.sheet("Events", "Agree on a venue before choosing decks. Then roll for one card of each other kind.")
    for kind in EventKind:
        pdf.look_up(events_table(kind), row_height=6, align="LEFT")
    pdf.sheet(
        "Judging sheet", "Tally each round, multiply by the judge's number, and add up each judge's points."
    )
    pdf.judging_sheet()
    return bytes(pdf.output())


class _Reference(FPDF):
    def __init__(self) -> None:
        super().__init__(format="A4")
        self.set_title("Martial Arts Trading Cards: table reference")
        self.set_lang("en-GB")
        self.set_margin(_MARGIN)
        self.add_font("Anton", "", fontpkg_anton.ROOT / "files" / "Anton-Regular.ttf")
        self.add_font("Barlow", "", fontpkg_barlow.ROOT / "files" / "Barlow-Regular.ttf")
        self.add_font("Barlow", "B", fontpkg_barlow.ROOT / "files" / "Barlow-SemiBold.ttf")

    def sheet(self, title: str, note: str = "") -> None:
        self.add_page()
        self.set_text_color(*_INK)
        self.set_font("Anton", size=24)
        self.cell(self.epw / 2, 12, title.upper())
        self.set_font("Barlow", "B", 9)
        self._line_of("RINGSIDE · MARTIAL ARTS TRADING CARDS", 12, align="R")
        for start, colour in ((0.0, _RED), (0.51, _BLUE)):
            self.set_fill_color(*colour)
            self.rect(_MARGIN + self.epw * start, self.y, self.epw * 0.49, 1, style="F")
        self.set_fill_color(255)
        self.set_draw_color(*_RULE)
        self.set_line_width(0.15)
        self.ln(2)
        if note:
            self.set_font("Barlow", size=9.5)
            self._line_of(note, 6)

    def rules(self, topics: Iterable[Topic]) -> None:
        with self.text_columns(ncols=2, gutter=8, line_height=1.2) as columns:
            for topic in topics:
                self.set_font("Anton", size=12)
                with columns.paragraph(top_margin=2.5, bottom_margin=0.6) as heading:
                    heading.write(topic.title.upper())
                self.set_font("Barlow", size=9.5)
                for point in topic.points:
                    with columns.paragraph(bottom_margin=0.9, indent=3, bullet_string="•") as paragraph:
                        paragraph.write(point)

    def look_up(self, table: Table, row_height: float = 4.6, align: str = "CENTER") -> None:
        self._heading(table.title)
        first = 46
        others = (self.epw - first) / (len(table.header) - 1)
        self._grid(
            [table.header, *table.rows], [first, *[others] * (len(table.header) - 1)], row_height, align
        )

    def judging_sheet(self) -> None:
        rounds = range(1, tuning().title_rounds + 1)
        boxes = [f"{number} {corner}" for number in rounds for corner in ("Red", "Blue")]
        blank = [""] * len(boxes)
        wide = [self.epw - 12.4 * len(boxes), *[12.4] * len(boxes)]

        self._heading("The fighters")
        vitals = [*(f"Condition after exchange {n + 1}" for n in range(tuning().exchanges)), "Gas left"]
        vitals += ["Cuts", "Speed lost"]
        self._grid([["Round", *boxes], *([label, *blank] for label in vitals)], wide, 7)

        self._heading("The round's work")
        judges = [key[0].upper() for key in JUDGES]
        tallies = [
            [label, *(f"×{n}" if n else "–" for n in merits(Tally(**{field: 1}), tuning())), *blank]
            for field, label in JUDGED.items()
        ]
        knockdowns = ["Knockdowns scored", *[""] * len(judges), *blank]
        widths = [wide[0] - 9 * len(judges), *[9.0] * len(judges), *wide[1:]]
        self._grid([["Round", *judges, *boxes], *tallies, knockdowns], widths, 8)

        self._heading("The scorecards")
        cards = [
            [f"{letter}: {key.title()} judge, {what}", *blank]
            for letter, key in zip(judges, JUDGES, strict=True)
            for what in ("points", "score")
        ]
        self._grid([["Round", *boxes], *cards], wide, 7.5)
        self.ln(3)
        header = ["Total", *JUDGES.values()]
        totals = [[corner, *[""] * len(JUDGES)] for corner in ("Red:", "Blue:")]
        self._grid([header, *totals], [wide[0], *[(self.epw - wide[0]) / len(JUDGES)] * len(JUDGES)], 7.5)

    def _heading(self, text: str) -> None:
        self.ln(1.5)
        self.set_font("Anton", size=11)
        self._line_of(text.upper(), 6.5)

    def _line_of(self, text: str, height: float, align: str = "L") -> None:
        self.cell(0, height, text, align=align, new_x=XPos.LMARGIN, new_y=YPos.NEXT)

    def _grid(
        self, rows: Sequence[Sequence[str]], widths: Sequence[float], row_height: float, align: str = "CENTER"
    ) -> None:
        self.set_font("Barlow", size=8.5)
        with self.table(
            rows,
            col_widths=widths,
            line_height=row_height,
            text_align=("LEFT", *[align] * (len(widths) - 1)),
            headings_style=_HEADING,
            borders_layout=TableBordersLayout.ALL,
        ):
            pass
