"""A table that is copied from a page and pasted, through Chromium's clipboard. The career is fictional."""

from playwright.sync_api import expect

from registry.models import RecordEntry
from tests.support.registry import consenting_person

PICTURE = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
RECORD_PAGE = f"""<!doctype html>
<style>.key {{ display: none }} .sub {{ display: block }}</style>
<h2>Professional boxing record</h2>
<table>
  <tr><th>Result ▲<th>Opponent <span class="sort-icon">sort</span><th>Event<th>Method/Referee<th>Round
  <tr><td>Win
      <td><span class="key">ostler</span><img src="{PICTURE}" alt="Wales"> <a href="#">Tam Ostler</a>
      <td><a href="#">Quay 9</a><br>Feb / 22 / 2020<td>KO (Punch)<br>Lena Voss<td>1
  <tr><td>Loss
      <td><img src="{PICTURE}" alt="Peru"> Rui Pardo
      <td><div>Quay 6</div><div>Nov / 16 / 2019</div><td>Decision<span class="sub">Lena Voss</span><td>6
  <tr><td>Win
      <td>\U0001f1ee\U0001f1ea Ike Dunne<sup class="reference">[2]</sup>
      <td>Quay 4<br>Mar / 30 / 2019<td>TKO<br>Lena Voss<td>2
</table>"""


def copy_and_paste(page, html):
    """Copy all of a page in another tab, paste it on the import page, and return the box."""
    source = page.context.new_page()
    source.route(
        "**/record-site", lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8")
    )
    source.goto("/record-site")
    source.keyboard.press("ControlOrMeta+A")
    source.keyboard.press("ControlOrMeta+C")
    source.close()
    page.goto("/imports/")
    box = page.get_by_label("Or paste a table")
    box.press("ControlOrMeta+V")
    return box


def test_a_table_with_flags_and_two_line_cells_is_copied_from_a_page_and_pasted(
    worker, live_server, visit, reviewer, player
):
    ada = consenting_person(reviewer, "Ada Reyes", player)
    page = visit(live_server.url, "player")

    box = copy_and_paste(page, RECORD_PAGE)
    assert box.input_value().splitlines()[2] == (
        "Win\tTam Ostler\tQuay 9 ↵ Feb / 22 / 2020\tKO (Punch) ↵ Lena Voss\t1"
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import 3 bouts").click()
    expect(page.get_by_role("heading", name="3 bouts imported")).to_be_visible()

    entries = RecordEntry.objects.about(ada.pk).order_by("year", "month")
    assert list(
        entries.values_list("year", "month", "day", "opponent_name", "result", "method", "event")
    ) == [
        (2019, 3, 30, "Ike Dunne", "win", "tko", "Quay 4"),
        (2019, 11, 16, "Rui Pardo", "loss", "decision", "Quay 6"),
        (2020, 2, 22, "Tam Ostler", "win", "ko", "Quay 9"),
    ]


def test_a_paste_keeps_spanning_cells_in_their_columns_and_other_text_as_it_is(
    live_server, visit, reviewer, player
):
    consenting_person(reviewer, "Ada Reyes", player)
    page = visit(live_server.url, "player")
    spanning = """<table><tr><td><table><tr><th>Date<th colspan=2>Opponent<th>Result
        <tr><td rowspan=2>2019<td><td>"Anvil" Dunne<td>Win<tr><td><td>Rui &lt;b&gt;<td>Loss</table></table>"""

    assert copy_and_paste(page, spanning).input_value().splitlines() == [
        "Date\t\tOpponent\tResult",
        '2019\t\t"""Anvil"" Dunne"\tWin',
        "2019\t\tRui <b>\tLoss",
    ]
    assert (
        copy_and_paste(page, "<pre>Date  Result\n2019  Win</pre>").input_value() == "Date  Result\n2019  Win"
    )
