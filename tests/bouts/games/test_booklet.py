"""A print-and-play PDF can be set in Thai."""

from itertools import accumulate

from bouts.games.booklet import INK, Booklet

WORDS = ["นักสู้", "มี", "ค่า", "พลัง", "หก", "อย่าง"] * 3


def test_thai_breaks_only_between_words_and_has_a_font_with_its_letters(caplog):
    pdf = Booklet("การ์ด")
    pdf.sheet("กติกา", "".join(WORDS))
    pdf.words("", 20, 60, "label", 12, INK)

    lines = pdf.multi_cell(30, text=pdf.breakable("".join(WORDS)), dry_run=True, output="LINES")

    ends = set(accumulate(len(line.replace("\u200b", "")) for line in lines))
    assert len(ends) > 2
    assert ends <= set(accumulate(map(len, WORDS)))
    assert bytes(pdf.output()).startswith(b"%PDF")
    assert "missing the following glyphs" not in caplog.text
