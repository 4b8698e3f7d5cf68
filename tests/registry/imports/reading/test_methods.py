"""How a table's methods, rounds and times are read. All are fictional."""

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

METHODS = {
    "ko": ["KO", "K.O.", "Knockout", "KO (doctor present)"],
    "tko": [
        "TKO (punches)",
        "KO/TKO",
        "RTD",
        "RSC",
        "TKO - Doctor's Stoppage",
        "TKO (submission to punches)",
    ],
    "submission": ["Submission (punches)", "SUB", "Technical Submission", "Armbar"],
    "decision": [
        "UD",
        "SD",
        "MD",
        "PTS",
        "Decision - Split",
        "2nd extra round decision",
        "Technical decision (cut)",
    ],
    "disqualification": ["DQ", "Disqualification (knees)"],
    "other": ["Overturned", "Could Not Continue", "NC (KO overturned)", "Ippon"],
    "": ["", "N/A", "-"],
}


@pytest.mark.parametrize(("text", "method"), spellings(METHODS))
def test_a_method_is_read_in_its_usual_spellings(text, method):
    assert one(Method=text).method == method


@pytest.mark.parametrize("text", ["Submission", "SUBMISSION", "Submission.", "Ｓubmission"])
def test_a_methods_plain_name_adds_no_detail(text):
    assert (one(Method=text).method, one(Method=text).method_text) == ("submission", "")


def test_a_method_may_share_the_results_cell_and_a_time_the_rounds():
    bout = one(Result="Win (TKO)", **{"Round, time": "3 (12), 2:10"})
    assert (bout.method, bout.round, bout.time) == ("tko", 3, "2:10")
    assert one(Result="W by TKO (cut)").method_text == "TKO (cut)"


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2:26", "0:33"], ["2:26", "0:33"]),
        (["02:26:00", "00:03:00"], ["2:26", "0:03"]),
        (["2:26:00 AM", "12:33:00 AM"], ["2:26", "0:33"]),
        (["00:02:26", "00:03:00"], ["2:26", "3:00"]),
        (["00:03:00"], [""]),
    ],
)
def test_a_time_survives_a_spreadsheets_clock(times, expected):
    found = read("Date,Opponent,Result,Time\n" + "".join(f"2019,Ivo,W,{time}\n" for time in times))
    assert [bout.time for bout in found.bouts] == expected
    assert len(found.findings.warnings) == expected.count("")


LANGUAGES = {
    "portuguese": "Res.|Cartel|Oponente|Método|Evento|Data|Round|Tempo|Local|Notas\n"
    "Vitória|1-0|Oda Pike|Nocaute (socos)|Cais 1|10 de fevereiro de 2018|1|1:10|Natal|\n"
    "Vitória|2-0|Pia Rusk|Nocaute Técnico (desistência)|Cais 2|15/09/2018|2|2:26|Natal|\n"
    "Derrota|2-1|Tor Ulme|Finalização (mata-leão)|Cais 3|13/04/2019|1|3:05|Natal|\n"
    "Empate|2-1-1|Vera Wynn|Decisão (dividida)|Cais 4|19/10/2019|3|5:00|Natal|\n",
    "spanish": "N.º|Resultado|Récord|Oponente|Tipo|Asalto, tiempo|Fecha|Localización\n"
    "1|Victoria|1-0|Oda Pike|Nocaut|1 (4), 1:10|10 de febrero de 2018|Vigo\n"
    "2|Victoria|2-0|Pia Rusk|Nocaut técnico|2 (6)|15 de septiembre del 2018|Vigo\n"
    "3|Derrota|2-1|Tor Ulme|Sumisión (guillotina)|1|13 abr. 2019|Vigo\n"
    "4|Empate|2-1-1|Vera Wynn|Decisión (dividida)|3|19 oct. 2019|Vigo\n",
    "french": "Résultat|Record|Adversaire|Méthode|Événement|Date|Round|Temps|Lieu\n"
    "Victoire|1-0|Oda Pike|KO (coup de poing)|Quai 1|10 février 2018|1|1:10|Brest\n"
    "Victoire|2-0|Pia Rusk|KO technique|Quai 2|15 septembre 2018|2|2:26|Brest\n"
    "Défaite|2-1|Tor Ulme|Soumission (clé de bras)|Quai 3|13 avril 2019|1|3:05|Brest\n"
    "Égalité|2-1-1|Vera Wynn|Décision partagée|Quai 4|19 octobre 2019|3|5:00|Brest\n",
    "russian": "Результат|Рекорд|Соперник|Способ|Турнир|Дата|Раунд|Время|Место\n"
    "Победа|1-0|Ода Пайк|Нокаутом (удар)|Причал 1|10 февраля 2018|1|1:10|Омск\n"
    "Победа|2-0|Пия Раск|Техническим нокаутом (удары)|Причал 2|15 сентября 2018 года|2|2:26|Омск\n"
    "Поражение|2-1|Тор Ульме|Сдача (рычаг локтя)|Причал 3|13.04.2019|1|3:05|Омск\n"
    "Ничья|2-1-1|Вера Винн|Раздельное решение|Причал 4|19 октября 2019|3|5:00|Омск\n",
    "thai": "วันที่|คู่ชก|ผล|ยก\n10 ก.พ. 2561|โอดา|ชนะน็อก|1\n15/09/2561|เปีย|ชนะทีเคโอ|2\n"
    "13 เมษายน พ.ศ. 2562|ทอร์|แพ้ซับมิชชัน|1\n19/10/2562|วีรา|เสมอคะแนน|3\n",
    "japanese": "勝敗|対戦相手|試合結果|大会名|開催年月日\n"
    "○|小田ぱいく|1R 1:10 KO（右フック）|波止場1|2018年2月10日\n"
    "○|ピア・ラスク|2R 2:26 TKO（パウンド）|波止場2|平成30年9月15日\n"
    "×|トル・ウルメ|1R 3:05 腕ひしぎ十字固め|波止場3|2019年4月13日（土）\n"
    "△|ヴェラ・ウィン|5分3R終了 判定1-1|波止場4|令和元年10月19日\n",
    "japanese in words": "日付|対戦相手|結果\n2018/2/10|小田ぱいく|1R KO勝ち\n"
    "2018/9/15|ピア・ラスク|2RTKO勝ち\n"
    "2019/4/13|トル・ウルメ|1R 一本負け\n2019/10/19|ヴェラ・ウィン|3R 判定ドロー\n",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_results_methods_rounds_and_dates_are_known_in_each_language(run, language):
    report = run(LANGUAGES[language].replace("|", "\t"), *CAREER)
    assert (report["errors"], report["warnings"]) == ([], [])
    assert stored("day", "result", "method", "round") == [
        (10, "win", "ko", 1),
        (15, "win", "tko", 2),
        (13, "loss", "submission", 1),
        (19, "draw", "decision", 3),
    ]


def test_a_grappling_table_keeps_how_each_match_was_won(run):
    text = (
        "winner_name;loser_name;win_type;submission;year\nNia Holt;Oda Pike;SUBMISSION;Toe hold;2017\n"
        "Nia Holt;Pia Rusk;POINTS;N/A;2019\nTor Ulme;Nia Holt;;Kneebar;2022\n"
    )
    assert run(text, *TABLE)["warnings"] == []
    assert stored("method", "method_text") == [
        ("submission", "SUBMISSION (Toe hold)"),
        ("decision", "POINTS"),
        ("submission", "Kneebar"),
    ]


def test_an_unknown_method_is_counted_and_can_be_answered(run):
    text = coded("Date;Opponent;Result;Method", "W W L", "Snoozer Snoozer UD")
    report = run(text, *CAREER, "--dry-run")
    assert "2 rows" in warnings(report, "“Snoozer”")[0]["reason"]
    assert not asked(report)["method:snoozer"]["required"]
    assert [(word["text"], word["meaning"], word["count"]) for word in report["methods"]] == [
        ("Snoozer", "", 2),
        ("UD", "decision", 1),
    ]
    assert run(text, *CAREER, *answers("method:snoozer=ko", "method:ud=other"))["warnings"] == []
    assert stored("method") == ["ko", "ko", "other"]


def test_endless_unknown_methods_do_not_crowd_out_a_question_that_must_be_answered(run):
    rows = "".join(f"{1900 + n},Oda Pike,W,Trick {chr(0x4E00 + n)}\n" for n in range(70))
    report = run(f"Date,Opponent,Result,Method\n{rows}2018,Pia Rusk,Huzzah,KO\n", *CAREER)
    assert [key for key, question in asked(report).items() if question["required"]] == ["result:huzzah"]
    assert warnings(report, "40 more rows")


@pytest.mark.parametrize("cell", ["3", "3 (8), ?", "3, ?:??", "R3", "3/8"])
def test_a_round_with_no_time_is_kept(run, cell):
    report = run(f"Date;Opponent;Result;Round, time\n2018;Oda Pike;W;{cell}\n", *CAREER)
    assert (stored("round", "time"), report["warnings"]) == ([(3, "")], [])


def test_an_unknown_method_in_brackets_leaves_the_result_plain(run):
    report = run("Date,Opponent,Result\n2018,Oda Pike,Loss (Snoozer)\n", *CAREER)
    assert (record(report), list(asked(report))) == ((0, 1, 0, 0), ["method:snoozer"])
