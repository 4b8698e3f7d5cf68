"""How a table's results are read. All are fictional."""

import pytest

from tests.registry.imports.reading.helpers import (
    CAREER,
    TABLE,
    answers,
    asked,
    coded,
    one,
    read,
    record,
    spellings,
    stored,
    warnings,
)

RESULTS = {
    "win": [
        "W",
        "win",
        "WON",
        "def.",
        "Win.",
        "Ｗ",
        "Win[3]",
        "W-KO",
        "WKO",
        "Win (TKO)",
        "Won by decision",
        "ชนะ",
    ],
    "loss": ["L", "Loss", "lost to", "def. by", "L UD", "Defeat"],
    "draw": ["D", "Draw", "Split draw", "Draw (majority)", "tie"],
    "no_contest": ["NC", "N/C", "No Contest", "ND", "NC (accidental clash of heads)"],
}


@pytest.mark.parametrize(("text", "result"), spellings(RESULTS))
def test_a_result_is_read_in_its_usual_spellings(text, result):
    assert (one(Result=text).result, one(Result=text).kind) == (result, "contest")


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ({"Result": "Exhibition"}, "exhibition"),
        ({"Notes": "Exhibition bout."}, "exhibition"),
        ({"Notes": "Held at the exhibition centre", "Event": "Exhibition Hall Gala"}, "contest"),
        ({"Result": "Cancelled"}, "cancelled"),
        ({"Result": "W/O"}, "walkover"),
        ({"Method": "Walkover"}, "walkover"),
        ({"Result": "", "Method": "No contest"}, "contest"),
    ],
)
def test_what_was_not_a_contest_is_marked(cells, kind):
    assert one(**cells).kind == kind


@pytest.mark.parametrize("word", ["V", "KO", "Win/Loss", "W L", "Wet", "Lost?W"])
def test_an_unknown_result_is_asked_about_and_never_guessed(word):
    text = f"Date,Opponent,Result\n2019,Ivo,{word}\n2020,Ada,W\n"
    [error] = read(text).findings.errors
    assert error.line == 2
    [key] = read(text).findings.questions
    assert [bout.result for bout in read(text, **{key: "loss"}).bouts] == ["loss", "win"]
    assert [remark.line for remark in read(text, **{key: "skip"}).findings.skipped] == [2]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Fighter,Opponent,Result\n2019,Ada,Ivo,W\n2020,Ada,Ivo,D\n",
        "Date,Winner,Loser,Method\n2019,Ada,Ivo,KO\n2020,Ada,Ivo,Draw (split)\n",
        "Date,Winner,Loser,Result\n2019,Ada,Ivo,KO\n2020,Ada,Ivo,Draw\n",
        "Date,Red corner,Blue corner,Winner\n2019,Ada,Ivo,ADA\n2020,Ada,Ivo,Draw\n",
        "Date,Red,Blue,Winner,Result\n2019,Ada,Ivo,Red,UD\n2020,Ada,Ivo,,Draw\n",
        "Date,Fighter 1,Result,Fighter 2\n2019,Ada,def.,Ivo\n2020,Ada,drew with,Ivo\n",
    ],
)
def test_a_results_table_says_who_won_in_any_of_its_layouts(text):
    found = [(bout.fighter.name, bout.result, bout.opponent.name) for bout in read(text).bouts]
    assert found == [("Ada", "win", "Ivo"), ("Ada", "draw", "Ivo")]


@pytest.mark.parametrize(
    ("headings", "codes", "expected"),
    [
        ("Date;Adversaire;Résultat;Méthode", "V D D N", (1, 2, 1, 0)),
        ("Date;Opponent;Result;Method", "V D D N", (1, 2, 1, 0)),
        ("Date;Adversaire;Résultat;Méthode", "D", (0, 1, 0, 0)),
        ("Date;Adversaire;Résultat;Méthode", "W L L D", (1, 2, 1, 0)),
        ("Data;Oponente;Resultado;Método", "V V D E", (2, 1, 1, 0)),
        ("Fecha;Rival;Resultado;Método", "G P P E", (1, 2, 1, 0)),
        ("Datum;Gegner;Ergebnis;Methode", "S N N U", (1, 2, 1, 0)),
        ("Дата;Соперник;Результат;Способ", "В П П Н", (1, 2, 1, 0)),
        ("Date;Opponent;Result;Method", "V-KO D-KO D-TKO", (1, 2, 0, 0)),
    ],
)
def test_a_columns_codes_are_read_together(run, headings, codes, expected):
    assert record(run(coded(headings, codes), *CAREER)) == expected


def test_codes_of_two_languages_in_one_column_are_asked_about(run):
    assert set(asked(run(coded("Date;Opponent;Result;Method", "W V D"), *CAREER))) == {"result:v", "result:d"}


@pytest.mark.parametrize("key", ["result:d", "result:D"])
def test_a_draw_by_knockout_is_remarked_on_and_an_answer_overrules_a_known_code(run, key):
    text = coded("Date;Opponent;Result;Method", "W D D")
    assert [warning["line"] for warning in warnings(run(text, *CAREER, "--dry-run"), "draw")] == [3, 4]
    report = run(text, *CAREER, *answers(f"{key}=loss"))
    assert (record(report), report["warnings"]) == ((1, 2, 0, 0), [])


@pytest.mark.parametrize("method", ["Draw (split)", "No contest", "แพ้คะแนน"])
def test_a_win_whose_method_gives_another_result_is_remarked_on(run, method):
    assert warnings(run(f"Date,Opponent,Result,Method\n2018,Oda Pike,Win,{method}\n", *CAREER), method)


def test_a_decision_with_no_winner_asks_whether_it_is_a_draw(run):
    text = (
        "fight_date,boxer_a,boxer_b,winner,method\n2018,Nia Holt,Oda Pike,Nia Holt,ko\n"
        "2019,Nia Holt,Pia Rusk,,decision_split\n2020,Nia Holt,Tor Ulme,,decision_majority\n"
        "2021,Nia Holt,Vera Wynn,,\n"
    )
    assert (list(asked(run(text, *TABLE))), stored("pk")) == (["no_winner"], [])
    report = run(text, *TABLE, *answers("no_winner=draw"))
    assert (record(report), len(report["skipped"])) == ((1, 0, 2, 0), 1)


@pytest.mark.parametrize("method", ["Double disqualification", "Double KO", "両者失格"])
def test_nobody_wins_a_bout_that_both_lost(run, method):
    report = run(f"Date,Fighter,Opponent,Result,Method\n2018,Nia Holt,Oda Pike,L,{method}\n", *TABLE)
    assert record(report) == record(report, "Oda Pike") == (0, 0, 0, 1)
    assert [warning["line"] for warning in report["warnings"]] == [2]


def test_the_running_record_gives_results_where_the_table_has_only_methods(run):
    text = (
        "Бой;Рекорд;Дата;Соперник;Результат\n4;2-1-1;2021;Вера Винн;SD (8)\n3;2-1;2020;Тор Ульме;UD (6)\n"
        "2;2(1)-0;2019;Пия Раск;TKO 3 (6), 1:20\n1;1-0;2018;Ода Пайк;UD (4)\n"
    )
    assert warnings(run(text, *CAREER), "running record")
    assert stored("result", "method", "round", "time") == [
        ("win", "decision", None, ""),
        ("win", "tko", 3, "1:20"),
        ("loss", "decision", None, ""),
        ("draw", "decision", None, ""),
    ]


@pytest.mark.parametrize("kind", ["exhibition", "walkover", "cancelled"])
def test_every_kind_of_entry_is_among_the_answers_for_a_result(run, kind):
    text = coded("Date;Opponent;Result;Method", "Win Demo Loss")
    assert kind in asked(run(text, *CAREER))["result:demo"]["choices"]
    assert record(run(text, *CAREER, *answers(f"result:demo={kind}"))) == (1, 1, 0, 0)
    assert stored("kind") == ["contest", kind, "contest"]


def test_a_verdict_that_names_its_winner_is_read(run):
    text = (
        "Opponent 1,Opponent 2,Date,Verdict\nNia Holt,Oda Pike,2018,Nia Holt won via TKO in round 3\n"
        "Nia Holt,Pia Rusk,2019,Pia Rusk won via UD\nTor Ulme,Nia Holt,2020,Split draw\n"
    )
    assert record(run(text, *TABLE)) == (1, 1, 1, 0)
    assert stored("method", "round")[:2] == [("tko", 3), ("decision", None)]


def test_exch_is_known_as_an_exhibition(run):
    report = run("Result,Opponent,Method,Date\nWin,Oda Pike,KO,2018\nExch,Pia Rusk,KO,2019\n", *CAREER)
    assert (record(report), stored("kind")) == ((1, 0, 0, 0), ["contest", "exhibition"])


def test_a_language_with_no_codes_of_its_own_does_not_borrow_anothers(run):
    # An Italian P is a draw (pareggio) in some tables and a loss (persa) in others.
    text = "Data;Avversario;Risultato\n2018;Oda Pike;V\n2019;Pia Rusk;P\n"
    assert "result:p" in asked(run(text, *CAREER))
    assert record(run(text, *CAREER, *answers("result:v=win", "result:p=draw"))) == (1, 0, 1, 0)


@pytest.mark.parametrize("row", ["Nia Holt,BYE,W", "(bye),Nia Holt,L", "Nia Holt,Walkover,W"])
def test_a_bye_is_neither_a_person_nor_a_win(run, row):
    report = run(f"Date,Fighter,Opponent,Result\n2018,Nia Holt,Oda Pike,W\n2019,{row}\n", *TABLE)
    assert [fighter["name"] for fighter in report["fighters"]] == ["Nia Holt", "Oda Pike"]
    assert (record(report), stored("kind")) == ((1, 0, 0, 0), ["contest", "walkover"])
    assert [warning["line"] for warning in warnings(report, "walkover")] == [3]


def test_a_bout_won_by_the_opponent_is_not_read_as_a_win(run):
    report = run("Date,Opponent,Result,Method\n2018,Oda Pike,Won by opponent,KO\n", *CAREER)
    assert list(asked(report)) == ["result:won by opponent"]


def test_a_no_contest_is_found_in_a_method_that_opens_with_the_round_and_time(run):
    text = "勝敗,対戦相手,試合結果,開催年月日\n－,Oda Pike,1R 0:30 ノーコンテスト,2018年2月10日\n"
    assert record(run(text, *CAREER)) == (0, 0, 0, 1)
