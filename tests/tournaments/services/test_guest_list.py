"""Guest lists as organisers and bracket sites write them. Everyone in them is fictional."""

import pytest

from common.errors import Refused
from tests.tournaments.helpers import workbook
from tournaments.services.guest_list import read_guest_list

NAMES = ["Zoë Quill", "Ola Brandt", "Kit O'Neil"]


def names(text):
    return [row.name for row in read_guest_list(text.encode()).rows]


@pytest.mark.parametrize(
    "lines",
    [
        ["QY | Ostler", "Pardo", "ZN | Dunne", "QY | Voss", "Imre"],
        ["QY | Ostler", "Pardo", "Dunne"],
        ["QY|Ostler", "ZN | AB | Pardo"],
        ["Ostler#1234", "Pardo#77"],
        ["QY: Ostler", "ZN: Pardo", "~Dunne~"],
        ["QY | Ostler, Jr.", "Pardo", "Dunne"],
    ],
)
@pytest.mark.parametrize("heading", ["", "GamerTag\n"])
def test_names_with_team_tags_are_kept_as_typed(heading, lines):
    assert names(heading + "\n".join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    [
        "Id,Short GamerTag,GamerTag,First Name,Last Name\n1,Tam,QY | Tam,T,O\n2,Rui Pardo,Rui Pardo,R,P",
        "Seed,Participant Name,Challonge Username\n1,QY | Tam,tam9\n2,Rui Pardo,",
        "teamName,inGameName,checkedInAt\nQuay,QY | Tam,\nZenith,Rui Pardo,",
        "teamName,checkedInAt\nQY | Tam,\nRui Pardo,",
        "Firstname;Lastname;Club\nQY | Tam;;Quay\nRui;Pardo;Zenith",
        "Athlete\tBelt\nQY | Tam\tBlue\nRui Pardo\tWhite",
    ],
    ids=["start.gg", "Challonge", "Battlefy", "Battlefy teams", "Smoothcomp", "athletes"],
)
def test_a_bracket_sites_export_gives_the_names_that_its_bracket_shows(text):
    assert names(text) == ["QY | Tam", "Rui Pardo"]


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Club |\n|--|--|\n| Tam | Quay |\n| Rui | Zenith |",
        "1 | Tam\n2 | Rui",
        "Name|No\nTam|1\nRui|2",
    ],
)
def test_bars_between_real_columns_still_part_them(text):
    assert names(text) == ["Tam", "Rui"]


@pytest.mark.parametrize("heading", ["Club", "GYM", "Team", "School", "Academy"])
def test_each_name_comes_with_its_club(heading):
    listed = read_guest_list(f"{heading},Name\nQuay,Tam\n,Rui\nn/a,Ike".encode())
    assert [(row.name, row.club) for row in listed.rows] == [("Tam", "Quay"), ("Rui", ""), ("Ike", "")]
    assert listed.warnings == []


def test_columns_that_were_not_used_are_named():
    [warning] = read_guest_list(b"Name,Belt,Club,Paid,Team\nTam,Blue,Quay,,North,x").warnings
    assert warning.endswith("“Belt”, “Team”, column 6.")


def test_a_spreadsheets_error_is_nobodys_name():
    listed = read_guest_list(b"Name,Club\nTam,#N/A\n#REF!,Quay")
    assert [(row.name, row.club) for row in listed.rows] == [("Tam", ""), ("", "Quay")]
    assert ["#N/A" in listed.warnings[0], "#REF!" in listed.warnings[1]] == [True, True]


def test_an_encoding_can_be_named():
    assert read_guest_list("Jiří Perčić".encode("cp1250"), "windows-1250").rows[0].name == "Jiří Perčić"


@pytest.mark.parametrize("text", ["Tam,\nRui,\nIke,", "Tam, tam@example.org\nRui\nIke"])
def test_a_comma_or_an_address_after_a_name_is_dropped(text):
    assert names(text) == ["Tam", "Rui", "Ike"]


def test_a_list_of_nothing_but_clubs_is_warned_of():
    listed = read_guest_list(b"Club\nQuay\nZenith")
    assert [row.name for row in listed.rows] == ["Quay", "Zenith"]
    assert "heading of clubs" in listed.warnings[0]


@pytest.mark.parametrize(
    "data",
    [
        "Zoë Quill\nOla Brandt\nKit O'Neil".encode(),
        " Zoë  Quill \r\n\r\nOla Brandt\r\nKit O'Neil\r\n".encode("utf-16"),
        "1. Zoë Quill\n2. Ola Brandt\n3) Kit O'Neil".encode(),
        "1\tZoë Quill\tz@example.org\n2\tOla Brandt\n3\tKit O'Neil\tk@example.org".encode(),
        "Club;NAME\nNorth;Zoë Quill\nSouth;Ola Brandt\n;Kit O'Neil".encode("cp1252"),
        "Surname,First name\nQuill,Zoë\nBrandt,Ola\nO'Neil,Kit".encode("utf-8-sig"),
        workbook(["Spring Open"], [], ["No.", "Player"], *enumerate(NAMES, 1), [None, "Total: 3"]),
    ],
    ids=["plain", "utf-16", "numbered", "no headings", "excel", "two columns", "xlsx"],
)
def test_a_guest_list_reads_the_same_however_it_was_saved(data):
    assert [row.name for row in read_guest_list(data).rows] == NAMES


def test_a_comma_inside_a_name_is_kept_and_an_unclear_column_is_not_guessed():
    assert [row.name for row in read_guest_list(b"Al King, Jr.\nBo\nCy").rows] == ["Al King, Jr.", "Bo", "Cy"]
    assert "Line 2 has more than one column" in read_guest_list(b"Name\nAl;North\nBo;South").warnings[0]
    with pytest.raises(Refused, match="which column"):
        read_guest_list(b"Zoe,North\nOla,South")


@pytest.mark.parametrize(
    ("data", "names"),
    [
        (b"Al\nBo\nFighter\nCy", ["Al", "Bo", "Fighter", "Cy"]),
        (b"Spring Open\nPlayers\nAl\nBo", ["Al", "Bo"]),
        (b"Players\nName,Club\nAl,North\nBo,South", ["Al", "Bo"]),
        (b"Al <al@example.org>,\nBo (bo@example.org)\nCy (North)", ["Al", "Bo", "Cy (North)"]),
    ],
)
def test_names_are_told_from_titles_headings_and_mail_addresses(data, names):
    assert [row.name for row in read_guest_list(data).rows] == names
