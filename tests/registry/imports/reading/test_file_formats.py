"""How a file's encoding, separator and JSON objects reach an import. All are fictional."""

from tests.registry.imports.reading.helpers import CAREER, stored


def test_the_report_names_the_encoding_which_can_be_overruled(run):
    data = "Date,Opponent,Result\n2018,Łucja Żak,W\n".encode("cp1250")
    report = run(data, *CAREER, "--encoding", "windows-1250")
    assert ("1250" in report["encoding"], stored("opponent_name")) == (True, ["Łucja Żak"])


def test_a_table_with_no_separator_is_told_so(run):
    assert "separator" in run("Date*Opponent*Result\n2018*Oda Pike*W\n", *CAREER)["errors"][0]["reason"]


def test_the_objects_and_lists_inside_a_json_row_are_read(run):
    text = """[{"opponent": {"id": 4, "name": "Oda Pike"}, "event": {"name": "Quay 2", "date": "2018-02-10"},
        "result": "win", "notes": ["Debut", "Short notice"]}]"""
    run(text, *CAREER)
    assert stored("opponent_name", "event", "day", "notes") == [
        ("Oda Pike", "Quay 2", 10, "Debut, Short notice")
    ]
