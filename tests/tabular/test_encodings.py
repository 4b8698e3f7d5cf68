"""Reading text in whatever encoding it was saved. All are fictional."""

import pytest

from tabular import Limits, read_tables
from tests.tabular.helpers import BOUTS, as_text, cells


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван Морозов", "Пётр Соколов", "Алексей Кузнецов"]),
        ("cp874", ["สมชาย ศิษย์ครูดำ", "เพชรน้อย ลูกเจ้าพ่อ", "ยอดขุนพล เกียรติชัย"]),
    ],
)
def test_another_script_in_a_windows_encoding_is_read_and_marked_as_a_guess(encoding, names):
    data = as_text([("Name", "Seed"), *((name, "1") for name in names)]).encode(encoding)
    assert [name for name, _ in cells(data)[1:]] == names
    assert read_tables(data, Limits()).encoding_is_a_guess


def test_an_encoding_can_be_named():
    assert cells("Perčić".encode("cp1250"), encoding="windows-1250") == [("Perčić",)]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp874", "สมชาย ศิษย์ครูดำ"),
        ("cp932", "たなか ゆうき"),
        ("cp1251", "Анна Белова"),
        ("cp1252", "José Ferrão"),
    ],
)
def test_one_name_in_a_windows_encoding_is_read(encoding, name):
    data = as_text([*BOUTS, ("Win", name, "July 5, 2021", "0:30")]).encode(encoding)
    assert cells(data)[-1][1] == name
    assert read_tables(data, Limits()).encoding_is_a_guess == (encoding != "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_read(encoding):
    data = as_text([*BOUTS * 3_000, ("Win", "José Ferrão")]).encode(encoding)
    assert cells(data)[-1][1] == "José Ferrão"
