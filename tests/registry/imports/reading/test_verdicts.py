"""Cells that say which of a bout's two sides won, as promoters write them."""

import pytest

from tests.registry.imports.reading.helpers import read


def reading(text, heading="Result", red="Ada Reyes", blue="Ivo Brandt"):
    return read(f"Date;Red;Blue;{heading}\n2019-05-03;{red};{blue};{text}\n")


@pytest.mark.parametrize("heading", ["Result", "Winner"])
@pytest.mark.parametrize(
    ("text", "result", "method"),
    [
        ("Red by TKO", "win", "tko"),
        ("Blue pts", "loss", "decision"),
        ("BLUE CORNER - KO R2", "loss", "ko"),
        ("Brandt UD", "loss", "decision"),
        ("Reyes by DQ", "win", "disqualification"),
        ("Reyes lost by KO", "loss", "ko"),
        ("Ivo Brandt won on points", "loss", "decision"),
        ("Brandt", "loss", ""),
        ("แดงชนะคะแนน", "win", "decision"),
        ("น้ำเงิน ชนะน็อกยก 3", "loss", "ko"),
    ],
)
def test_a_side_is_known_by_its_corner_or_one_end_of_its_name(heading, text, result, method):
    found = reading(text, heading)

    assert found.findings.errors == []
    assert [(bout.result, bout.method) for bout in found.bouts] == [(result, method)]


@pytest.mark.parametrize(
    ("text", "blue"),
    [
        ("Brandt DQ", "Ivo Brandt"),
        ("Brandt retired", "Ivo Brandt"),
        ("Brandt KO'd", "Ivo Brandt"),
        ("Reyes UD", "Nia Reyes"),
        ("Red UD", "Ivo Red"),
        ("Win by KO", "Aung Win"),
        ("KO", "Min Ko"),
        ("a decision", "Ivo Brandt"),
    ],
)
def test_words_that_could_be_about_either_side_are_asked_about(text, blue):
    assert reading(text, blue=blue).findings.errors
