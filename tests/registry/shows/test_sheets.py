"""Reading a promoter's sheet, and saying who its fighters are."""

import pytest

from common.errors import Refused
from registry.models import RecordEntry, ShowBout
from registry.services.profiles import create_profile
from registry.shows import promoting
from registry.shows.previews import preview_of
from tests.support.children import born_ago
from tests.support.registry import carded_fighter


def read(sheet):
    preview = preview_of(sheet)
    assert preview.findings.errors == []
    return [(red.name, blue.name, b.result, b.method, b.round) for _, b, red, blue in preview.bouts]


@pytest.mark.parametrize(
    "text",
    [
        "Red,Blue,Winner,Method,Round\nAda Reyes,Ivo Brandt,Ada Reyes,KO,2\nRed,Blue,Winner,Method,Round",
        "Quay Night 7\n\nNo;Red;Blue;Winner;Method;Rd\nMain card\n1;Ada Reyes;Ivo Brandt;red;KO;2",
        "Winner\tLoser\tMethod\tRound\nAda Reyes\tIvo Brandt\tKnockout\tR2\nTotal\t\t\t2",
        "Bout,Method,Round\nAda Reyes def. Ivo Brandt,KO,2",
        "Fighter,Opponent,Result,Method,Round\nAda Reyes,Ivo Brandt,W,KO,2\nIvo Brandt,Ada Reyes,L,KO,2",
        "Date,Red,Blue,Winner,Method,Round\n04/03/2021,Ada Reyes,Ivo Brandt,Red,KO,2",
        "คู่ที่,ฝ่ายแดง,ฝ่ายน้ำเงิน,ผล\n1,Ada Reyes,Ivo Brandt,แดงชนะน็อกยก ๒\nรวม,1 คู่,,",
    ],
    ids=["plain", "titled", "winner first", "one cell", "both sides", "dated", "Thai"],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(quay, text):
    sheet = quay.draft(quay.show(date="2021-03-04"), headings=text)

    assert read(sheet) == [("Ada Reyes", "Ivo Brandt", "win", "ko", 2)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Red,Blue,Winner\nAl Roe,Bo Poe,Red\nCy Orr,Di Fay,", 3, "The bout with Di Fay has no result"),
        ("Red,Blue,Winner\nAl Roe,,Red", 2, "does not name two fighters"),
        ("Red,Blue,Winner\nAl Roe,Bo Poe,Cy Orr", 2, "does not name one of the bout's two fighters"),
        ("Red,Blue,Winner\nAl Roe,al roe,Red", 2, "is in both corners"),
        ("Red,Blue,Winner,Date\nAl Roe,Bo Poe,Red,1999-01-01", 2, "A sheet is of one night"),
        ("Red,Blue\nAl Roe,Bo Poe", 1, "No column says who won"),
        ("Date,Opponent,Result\n2020-01-01,Bo Poe,Win", 1, "No columns name both fighters"),
        ("Red,Blue,Winner\n" + "\n".join(f"A {n},B {n},Red" for n in range(101)), None, "a show takes 100"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_sheet_with_a_fault_names_it_and_sends_nothing(quay, show, text, line, cause):
    sheet = quay.draft(show, headings=text)

    with pytest.raises(Refused, match=cause):
        promoting.send(quay.manager, sheet)

    assert preview_of(sheet).findings.errors[0].line == line
    assert not ShowBout.objects.exists()


def test_typed_bouts_are_read_like_a_file(quay, show):
    typed = [
        {"red": "Al Roe", "blue": "Bo Poe", "winner": "blue", "method": "TKO", "round": 3, "time": "1:05"},
        {"red": "Cy Orr", "blue": "Di Fay", "winner": "no_contest", "discipline": "muay_thai"},
        {"red": "Ed Gow", "blue": "Flo Hay", "kind": "cancelled", "bout_class": "amateur"},
        {"red": "Gus Ide", "blue": "Hal Jay", "winner": "draw"},
    ]
    quay.draft(show, "To Be,Replaced Soon,Red")

    sheet = promoting.start_sheet(quay.manager, show, "results", promoting.source_of(None, "", typed))

    preview = preview_of(sheet)
    assert preview.findings.errors == []
    assert [(b.result, b.kind, b.time, b.discipline, b.bout_class) for _, b, *_ in preview.bouts] == [
        ("loss", "contest", "1:05", "boxing", "pro"),
        ("no_contest", "contest", "", "muay_thai", "pro"),
        ("", "cancelled", "", "boxing", "amateur"),
        ("draw", "contest", "", "boxing", "pro"),
    ]
    assert (show.sheets.count(), sheet.evidence.count()) == (1, 1)


def test_namesakes_and_near_names_are_asked_about(quay, show, reviewer, mara):
    other = carded_fighter(reviewer, "Mara Quill", gym="Hilltop Gym")
    ivo = carded_fighter(reviewer, "Ivo Brandt")
    sheet = quay.draft(show, "Mara Quill,Ivo Brant,Red")

    with pytest.raises(Refused, match="Who is Mara Quill"):
        promoting.send(quay.manager, sheet)

    asked = preview_of(sheet).findings.questions
    assert list(asked["person:mara quill"].choices) == [str(mara.pk), str(other.pk), "new"]
    assert (list(asked["person:ivo brant"].choices), asked["person:ivo brant"].answer) == (
        [str(ivo.pk), "new"],
        "",
    )
    promoting.answer(quay.manager, sheet, {"person:mara quill": str(other.pk), "person:ivo brant": "new"})
    promoting.send(quay.manager, sheet)
    assert [corner.profile for corner in sheet.bouts.get().corners.all()] == [other, None]


@pytest.mark.parametrize(("answer", "people"), [("one", 3), ("several", 4)])
def test_a_name_in_two_bouts_is_asked_about(quay, show, answer, people):
    sheet = quay.draft(show, "Al Roe,Bo Poe,Red", "Al Roe,Cy Orr,Blue")
    assert "Is that one person?" in preview_of(sheet).findings.errors[0].reason

    promoting.answer(quay.manager, sheet, {"same_name:al roe": answer})

    assert len(preview_of(sheet).people) == people


def test_a_promoter_is_not_told_of_a_child_and_cannot_pick_one(quay, show, reviewer):
    child = create_profile(reviewer, "Kit Young", birth_date=born_ago(12), gym="Harbour Gym")

    preview = preview_of(
        quay.draft(show, "Kit Young,Bo Poe,Red", answers={"person:kit young": str(child.pk)})
    )

    assert (preview.findings.questions, preview.people[0].profile_id) == ({}, None)


def test_rows_that_say_junior_are_marked_as_childrens_but_junior_weights_are_not(quay, show):
    rows = [
        "Junior Diaz,Bo Poe,Red,Junior welterweight",
        "Cy Orr,Di Fay,Red,U14",
        "Ed Gow,Flo Hay,Red,U 18 kg",
    ]
    sheet = quay.draft(show, *rows, "Juniors", "Gus Ide,Hal Jay,Red,", headings="Red,Blue,Winner,Division")

    assert [each.red.is_child for each in preview_of(sheet).bouts] == [False, True, False, True]


def test_thai_rows_about_children_are_marked_too(quay, show):
    rows = ["ก้องฟ้า,ดาวใต้,แดง,มวยเด็ก", "ด.ช.ต้น,ด.ช.บอล,แดง,", "ยอดธง,สิงห์ทอง,แดง,ไม่เกิน 118 ปอนด์"]
    sheet = quay.draft(show, *rows, headings="ฝ่ายแดง,ฝ่ายน้ำเงิน,ผู้ชนะ,หมายเหตุ")

    assert [each.red.is_child for each in preview_of(sheet).bouts] == [True, True, False]


def test_a_childs_title_is_seen_when_both_names_are_in_one_cell(quay, show):
    sheet = quay.draft(show, "ยอดธง v ด.ช.บอล,Red", headings="Bout,Winner")

    assert preview_of(sheet).bouts[0].blue.is_child


def test_a_round_and_time_that_are_written_in_the_method_are_kept_once(quay, show):
    [each] = preview_of(quay.draft(show, "Al Roe,Bo Poe,Red,KO (left hook) R2 1:12,")).bouts

    assert (each.bout.method_text, each.bout.round, each.bout.time) == ("KO (left hook)", 2, "1:12")


def test_a_child_who_was_ticked_on_the_bill_is_ticked_in_the_results(quay, show):
    quay.bill(show, "Al Roe,Bo Poe", answers={"child:bo poe": "yes"})

    people = preview_of(quay.draft(show, "Al Roe,Bo Poe,Red")).people

    assert [person.is_child for person in people] == [False, True]


def test_results_need_evidence_and_a_show_that_has_happened(quay, show):
    source = promoting.source_of(None, "Red,Blue,Winner\nAl Roe,Bo Poe,Red")

    with pytest.raises(Refused, match="one piece of evidence"):
        promoting.start_sheet(quay.manager, show, "results", source)
    with pytest.raises(Refused, match="still to come"):
        quay.draft(quay.show(days=1), "Al Roe,Bo Poe,Red")


def test_a_bill_never_counts_even_with_winners_on_it_and_its_day_gone(quay, show, mara, api):
    quay.results(show, "Mara Quill,Bo Poe,Red", kind="bill")

    [bout] = api().get(f"/api/v1/shows/{show.pk}/").json()["bouts"]

    assert (bout["red"], bout["result"]) == ({"name": "Mara Quill", "id": mara.pk}, None)
    assert not RecordEntry.objects.filter(event=show.name).exists()
