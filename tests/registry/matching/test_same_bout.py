"""The one definition of "these may be the same fight". Everybody here is fictional."""

import pytest

from games.text import fold
from registry.careers.dates import PartialDate
from registry.matching import one_to_one
from registry.matching.names import AlikeNames, names_alike
from registry.matching.one_to_one import pair_off
from registry.matching.same_bout import BoutFacts, Likeness, likeness

DIFFERENT, SUSPECTED, CERTAIN = Likeness


def told(name="Teo Varga", date=(2018, 12, 31), result="win", **facts):
    return BoutFacts(PartialDate(*date), result, names=(fold(name),) if name else (), **facts)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Maxim Zhukov", "Maksim Zhukoff"),
        ("Maxim Zhukov", "Максим Жуков"),
        ("Yuki Sato", "Satou Yuuki"),
        ("Niran Phetmai", "Thailand Niran Phetmai"),
        ("Niran Phetmai", "Niran Petmai (Lantern Gym 13)"),
        ("Niran Phetmai", "Niran Phet Mai"),
        ("Teo Varga", 'Teo "The Kiln" Varga'),
    ],
)
def test_a_name_respelt_transliterated_or_added_to_is_alike_and_is_found_among_many(one, other):
    index = AlikeNames()
    for name in ("Ona Pell", one, "Rui Tavares"):
        index.add(name, name)
    assert set(index.like(other)) == {one}


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Teo Varga", "T. Varga", True),
        ("Teo Varga", "Teo Vagra", True),
        ("Teo Varga", "Milo Varga", False),
        ("Antony Varga", "Jonatan Varga", False),
        ("Lantern 7", "Lantern 7: The Return", True),
        ("Lantern 7", "Lantern 17", False),
        ("???", "!!!", False),
    ],
)
def test_initials_and_slips_are_alike_but_brothers_and_other_numbers_are_not(one, other, alike):
    assert names_alike(one, other) == names_alike(other, one) == alike


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (told("TEO VARGÁ"), CERTAIN),
        (told(result="loss"), CERTAIN),
        (told(date=(2018,)), CERTAIN),
        (told(date=(2018,), method="decision"), SUSPECTED),
        (told(date=(2019, 1, 1)), SUSPECTED),
        (told(date=(2019, 1)), SUSPECTED),
        (told(date=(2019, 1, 2)), DIFFERENT),
        (told("Theo Warga"), SUSPECTED),
        (told("Theo Warga", (2018, 12, 30)), SUSPECTED),
        (told(""), SUSPECTED),
        (told("เตโอ"), SUSPECTED),
        (told("The Kiln", method="tko"), SUSPECTED),
        (told("The Kiln", event="Lantern 7"), SUSPECTED),
        (told("The Kiln", (2019, 1, 1), event="Lantern 7"), SUSPECTED),
        (told("The Kiln", (2019, 1, 1), method="ko", event="Quay 2"), DIFFERENT),
        (told("The Kiln", result="loss", method="ko", event="Lantern 7"), DIFFERENT),
        (told("The Kiln", (2018,), method="ko", event="Lantern 7"), DIFFERENT),
        (told("The Kiln"), DIFFERENT),
    ],
)
def test_how_alike_two_entries_are_does_not_depend_on_their_order(other, expected):
    one = told(method="ko", event="Lantern 7")
    assert likeness(one, other) == likeness(other, one) == expected


def test_two_profiles_of_one_name_are_only_suspected_to_be_one_opponent():
    assert likeness(told(opponent=1), told(opponent=2)) == SUSPECTED
    assert likeness(told(opponent=1), told("The Kiln", opponent=1)) == CERTAIN


def test_one_files_tournament_and_rematch_are_separate_bouts_but_its_mirrored_row_is_not():
    night = told(method="ko", event="Lantern 7", source=1)
    assert likeness(night, night._replace(names=("ona pell",))) == DIFFERENT
    assert likeness(night, night._replace(method="decision")) == DIFFERENT
    assert likeness(night, night._replace(told_by_opponent=True)) == CERTAIN


def test_pairing_off_a_crowded_record_compares_each_bout_with_a_bounded_number(monkeypatch):
    compared = []
    monkeypatch.setattr(one_to_one, "likeness", lambda *two: compared.append(1) or likeness(*two))

    def comparisons(size):
        compared.clear()
        ours = {("ours", n): told(f"Rival {n}", method="ko") for n in range(size)}
        theirs = {("theirs", n): told(f"Rival {n}", method="tko") for n in range(size)}
        pairs = pair_off(ours, theirs, lambda pair: pair.is_certain)
        assert sorted((pair.ours[1], pair.theirs[1]) for pair in pairs) == [(n, n) for n in range(size)]
        return len(compared)

    assert comparisons(400) < 2.2 * comparisons(200)
