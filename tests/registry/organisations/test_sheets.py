"""A roster from a spreadsheet: how it is read, what is asked, and that it goes in whole or not at all."""

from datetime import date, timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from openpyxl import Workbook
from openpyxl.drawing.image import Image as SheetImage

from common.errors import Refused
from registry.imports.tasks import sweep_imports
from registry.models import Profile, RosterSheet
from registry.organisations.sheets import uploading
from registry.organisations.sheets.planning import plan_sheet
from registry.organisations.sheets.reading import content_of
from tests.support.organisations import entered
from tests.support.photos import near, opened, plain_photo
from tests.support.registry import carded_fighter

KNOWN = {"discipline": "boxing", "class": "amateur", "first_year": "2015"}


@pytest.fixture
def sheet_of(gym, coach):
    """`sheet_of(text, **answers)` stores a sheet that is read in this process, which is quicker."""

    def store(data, **answers):
        content = content_of(data.encode() if isinstance(data, str) else data, "")
        return gym.sheets.create(owner=coach, content=content, options={"answers": answers})

    return store


def reasons(remarks):
    return [f"{line}: {reason}" for line, reason in remarks]


def test_a_coachs_own_headings_and_spellings_are_understood(sheet_of):
    sheet = sheet_of(
        "Harbour Gym squad\n"
        "Surname;First name;DOB;Nationality;Sport;Pro/Am;Record;Debut;Role;Phone\n"
        "Quill;Mara;30/05/1998;England;Muay Thai;Pro;12W 3L 1D (5 KOs);2016;;555\n"
        "Ferrão;Noël;03/04/2001;BRA;boxing;amateur;4–0;March 2021;Coach;\n"
        "Total;;;;;;16-3-1;;;\n"
    )

    plan = plan_sheet(sheet)
    mara, noel = (place.profile for place in uploading.confirm(sheet))

    assert reasons(plan.findings.warnings) == ["None: The column “Phone” is left out."]
    assert (mara.name, mara.birth_date, mara.country, mara.gym) == (
        "Mara Quill",
        date(1998, 5, 30),
        "GB",
        "Harbour Gym",
    )
    assert (noel.name, noel.birth_date, noel.country) == ("Noël Ferrão", date(2001, 4, 3), "BR")
    block = mara.blocks.get()
    assert (block.record, block.wins_by_stoppage, block.first_year) == ("12–3–1", 5, 2016)
    assert (block.discipline, block.bout_class, block.status) == ("muay_thai", "pro", "pending")
    assert (block.attested_by, noel.crew_applications.get().role) == ("Harbour Gym", "trainer")


def test_what_a_sheet_leaves_open_is_asked_and_stops_it_until_answered(sheet_of):
    sheet = sheet_of("Name,Born,Country,Wins,Role\nMara Quill,03/04/2001,Narnia,3,Physio\n")
    answers = KNOWN | {"day_order": "month_first", "country:narnia": "none", "role:physio": "ring_crew"}

    assert {question.key for question in plan_sheet(sheet).findings.asked} == answers.keys()
    with pytest.raises(Refused, match="Nobody was added"):
        uploading.confirm(sheet)
    uploading.answer(sheet, answers)

    [place] = uploading.confirm(sheet)
    assert (place.profile.birth_date, place.profile.blocks.get().first_year) == (date(2001, 3, 4), 2015)


def test_each_bad_row_is_named_with_its_cause_and_nobody_is_added(sheet_of):
    rows = {
        "Bo Roe,,05-Mar,": "may have made it a date",
        "Cy Roe,,05-03-01,": "may have made it a date",
        "Di Roe,1998,,": "not a whole date of birth",
        "Ed Roe,2190-01-01,,": "Date of birth: Give a day in the past",
        "Flo Roe,,,three": "Wins: “three” is not a whole number",
        "Gus Roe,,4-1,5": "not what the record says",
        "Hal Roe,,,#REF!": "spreadsheet error",
        ",,3-0,": "no name",
        f"{'x' * 400},,,": "Name: Ensure this value has at most 120",
        "al roe,,,": "is on line 2 too",
    }
    sheet = sheet_of("\n".join(["Name,Born,Record,Wins", "Al Roe,,,", *rows, ""]), **KNOWN)

    errors = plan_sheet(sheet).findings.errors

    assert [line for line, _ in errors] == list(range(3, 3 + len(rows)))
    assert [
        cause for cause, error in zip(rows.values(), errors, strict=True) if cause not in error.reason
    ] == []
    with pytest.raises(Refused):
        uploading.confirm(sheet)
    assert not Profile.objects.exists()


def test_an_unknown_count_is_pointed_out_and_numbers_may_end_in_point_zero(sheet_of):
    plan = plan_sheet(sheet_of("Name,Wins,Losses,Debut\nAl Roe,n/a,3.0,2016.0\nBo Roe,n/a,n/a,\n", **KNOWN))

    assert reasons(plan.findings.warnings) == ["2: Wins: no number is given, so it counts as 0."]
    assert (plan.people[0].person.block.losses, plan.people[0].person.block.first_year) == (3, 2016)


def test_sending_a_sheet_again_adds_only_who_is_new(sheet_of, gym):
    entered(gym, "Ada Stone")
    sheet = sheet_of("Name,Born\nADA STONE,\nNa,\n")

    assert reasons(plan_sheet(sheet).findings.skipped) == [
        "2: ADA STONE is on the roster already, and is left as they are."
    ]
    assert [place.profile.name for place in uploading.confirm(sheet)] == ["Na"]


def test_a_row_that_names_a_profile_only_invites_it_and_shows_nothing_private(api, sheet_of, coach, reviewer):
    mara = carded_fighter(reviewer, birth_date=date(1983, 7, 19))
    sheet = sheet_of("Name,Born,Wins\nMara Quill,1990-01-01,40\n", **KNOWN)
    path = f"/api/v1/organisations/{sheet.gym_id}/sheets/{sheet.pk}/"
    assert api(coach).post(f"{path}confirm/").json()["code"] == "unsettled"

    preview = api(coach).patch(path, {"answers": {"person:2": str(mara.pk)}})
    added = api(coach).post(f"{path}confirm/")

    assert (preview.json()["errors"], preview.json()["people"][0]["profile"]) == ([], mara.pk)
    assert "1983-07" not in preview.text + added.text
    mara.refresh_from_db()
    assert (added.json()["added"][0]["status"], mara.birth_date.year, mara.blocks.count()) == (
        "invited",
        1983,
        0,
    )


def test_a_column_can_be_given_its_meaning(sheet_of):
    sheet = sheet_of("Who,Wins,Won\nMara Quill,3,4\n", **KNOWN)
    assert reasons(plan_sheet(sheet).findings.errors) == [
        "None: No column gives the names. Say which one does."
    ]

    uploading.answer(sheet, {"column:1": "name", "column:3": "wins"})
    assert "Both “Wins” and “Won”" in plan_sheet(sheet).findings.errors[0].reason
    uploading.answer(sheet, {"column:2": "ignore"})

    assert uploading.confirm(sheet)[0].profile.blocks.get().wins == 4


def test_a_workbook_is_asked_about_if_it_has_several_sheets_and_says_that_its_pictures_are_not_read(sheet_of):
    book, saved = Workbook(), BytesIO()
    for page, name in ((book.active, "Al Roe"), (book.create_sheet("Seniors"), "Bo Roe")):
        page.append(["Name", "Date of birth"])
        page.append([name, date(1999, 2, 3)])
    book.active.add_image(SheetImage(BytesIO(plain_photo())), "C2")
    book.save(saved)
    sheet = sheet_of(saved.getvalue())

    plan = plan_sheet(sheet)
    uploading.answer(sheet, {"table": "2"})

    assert plan.findings.asked[0].choices == {"1": "Sheet", "2": "Seniors"}
    assert "Pictures inside a workbook are not read" in plan.findings.warnings[0].reason
    [place] = uploading.confirm(sheet)
    assert (place.profile.name, place.profile.birth_date) == ("Bo Roe", date(1999, 2, 3))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Mara Quill,3\n", "No row has headings"),
        (b"%PDF-1.4", "This file is a PDF"),
        (b"Name\n" + b"".join(b"P %d\n" % number for number in range(101)), "limit of 100 rows"),
    ],
    ids=["no headings", "a PDF", "too long"],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        content_of(data, "")


@pytest.mark.slow
def test_photos_find_their_people_by_name_and_the_rest_are_reported(
    gym, coach, uploads, django_capture_on_commit_callbacks
):
    text = "Name,Photo\nNoël Ferrão,\nMara Quill,C:\\Pictures\\IMG_7.HEIC\nAl Roe,al.jpg\n"
    sent = {
        "noel_ferrao.PNG": plain_photo("#0000c8"),
        "IMG_7.jpeg": plain_photo("#c80000"),
        "stranger.png": plain_photo(),
        "al.jpg": b"not a picture",
    }
    sheet = uploading.start(coach, gym, None, text)
    uploading.add_photos(sheet, [SimpleUploadedFile(name, data) for name, data in sent.items()])

    warnings = " ".join(reasons(plan_sheet(sheet).findings.warnings))
    with django_capture_on_commit_callbacks(execute=True):
        noel, mara, al = (place.profile for place in uploading.confirm(sheet))

    for cause in (
        "“al.jpg”: That file is not a photo",
        "4: The photo “al.jpg”",
        "“stranger.png” fits nobody",
    ):
        assert cause in warnings
    assert near(opened(noel.photo.read()).getpixel((9, 9)), (0, 0, 200))
    assert near(opened(mara.photo.read()).getpixel((9, 9)), (200, 0, 0))
    assert (bool(al.photo), len(uploads())) == (False, 2)


def test_a_sheet_that_nobody_confirms_is_deleted(sheet_of):
    old, new = sheet_of("Name\nAl Roe\n"), sheet_of("Name\nBo Roe\n")
    RosterSheet.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=3))

    sweep_imports()

    assert list(RosterSheet.objects.all()) == [new]


def test_a_thai_camps_list_gives_fight_names_and_reads_thai_digits(sheet_of):
    sheet = sheet_of(
        "ลำดับ,ชื่อมวย,ชื่อ,นามสกุล,วันเดือนปีเกิด,พิกัด（ปอนด์）,ชนะ,แพ้\n"
        "1,ฟ้าคราม ส.ลมทะเล,นายวิชัย,นามสมมติ,๒๓ มีนาคม ๒๕๔๗,118,๑๘,๔\n"
        "รวม,,,,,,๑๘,๔\n",
        **KNOWN,
    )

    [place] = uploading.confirm(sheet)

    fighter = place.profile
    assert (fighter.name, fighter.birth_date) == ("ฟ้าคราม ส.ลมทะเล", date(2004, 3, 23))
    assert (fighter.weight_class, fighter.blocks.get().record) == ("118 ปอนด์", "18–4–0")


def test_a_thai_title_is_no_part_of_a_name(sheet_of):
    plan = plan_sheet(sheet_of("ชื่อ-นามสกุล\nนายวิชัย นามสมมติ\nน.ส. มาลี ดอกสมมติ\n"))

    assert [each.person.name for each in plan.people] == ["วิชัย นามสมมติ", "มาลี ดอกสมมติ"]


def test_somebody_with_a_childs_title_needs_a_birth_date(sheet_of):
    text = "ชื่อมวย,ชื่อ,วันเกิด\nด.ญ.มะลิ,,\nเสือน้อย,เด็กชายต้น,\nด.ช.บอล,,2016-05-20\n"

    plan = plan_sheet(sheet_of(text))

    assert [each.person.name for each in plan.people] == ["บอล"]
    assert [(each.line, "child’s title" in each.reason) for each in plan.findings.errors] == [
        (2, True),
        (3, True),
    ]


def test_a_record_in_one_cell_may_label_its_numbers_or_say_that_there_is_none(sheet_of):
    records = [
        "12-3-1",
        "12W-3L-1D",
        "W12 D1 L3",
        "12 wins / 3 losses / 1 draw",
        "ชนะ ๑๒ แพ้ 3 เสมอ 1",
        "Debut",
    ]
    rows = [f"Fighter {number};{record}" for number, record in enumerate([*records, "12W 3W", "lots"])]

    plan = plan_sheet(sheet_of("\n".join(["Name;Record", *rows, ""]), **KNOWN))

    assert [each.person.block and each.person.block.record for each in plan.people] == [*["12–3–1"] * 5, None]
    assert ["Leave it empty" in reason for _, reason in plan.findings.errors] == [False, True]


def test_the_first_year_of_a_whole_sheet_is_not_given_to_somebody_who_was_a_baby_then(sheet_of):
    plan = plan_sheet(sheet_of("Name,Born,Wins\nAl Roe,1990-01-13,3\nKit Roe,2013-01-13,3\n", **KNOWN))

    assert [each.person.block.first_year for each in plan.people] == [2015, 2018]


def test_going_back_to_a_confirmed_preview_leads_to_the_roster(sheet_of, client, coach, gym):
    sheet = sheet_of("Name\nAl Roe\n")
    path = f"/organisations/{gym.pk}/sheets/{sheet.pk}/"
    client.force_login(coach)
    client.post(path, {"confirm": ""})

    again = client.post(path, {"confirm": ""})

    assert (again.url, gym.memberships.count()) == (f"/organisations/{gym.pk}/manage/", 1)
