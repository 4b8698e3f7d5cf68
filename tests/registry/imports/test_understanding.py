"""How tables of the kinds that people have are understood. All the people and events here are fictional."""

import pytest

from registry.models import RecordEntry

CAREER = ("--fighter", "Nia Holt", "--discipline", "mma")
TABLE = ("--discipline", "mma")


def record(report, name="Nia Holt"):
    assert report["errors"] == []
    [fighter] = [fighter for fighter in report["fighters"] if fighter["name"] == name]
    return fighter["wins"], fighter["losses"], fighter["draws"], fighter["no_contests"]


def stored(*fields):
    entries = RecordEntry.objects.order_by("year", "month", "day", "pk")
    return list(entries.values_list(*fields, flat=len(fields) == 1))


def answers(*pairs):
    return [argument for pair in pairs for argument in ("--answer", pair)]


def asked(report):
    return {question["key"]: question for question in report["questions"] if not question["answer"]}


def warnings(report, words=""):
    return [warning for warning in report["warnings"] if words in warning["reason"]]


def page(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row.split("|")) for row in rows) + "</table>"


SEVERAL = (
    "2018-02-10,71,Nia Holt,81,Oda Pike,W,ko\n2018-09-15,71,Nia Holt,82,Pia Rusk,W,tko\n"
    "2019-04-13,72,Ravi Sole,83,Tor Ulme,L,ko\n2019-10-19,73,Vera Wynn,84,Yan Zeller,L,ko\n"
)


def test_a_table_of_several_boxers_gives_each_their_own_bouts(run):
    text = f"fight_date,boxer_id,boxer_name,opp_id,opp_name,result,method\n{SEVERAL}"
    report = run(text, *TABLE, "--dry-run")
    assert (report["added"], record(report)) == (4, (2, 0, 0, 0))
    report = run(text, *CAREER, *answers("column:5=opponent"))
    assert (report["added"], record(report)) == (2, (2, 0, 0, 0))


def test_an_unknown_column_of_varying_names_stops_a_table_being_taken_as_one_career(run):
    text = f"date,k1,pugil,k2,foe,result,method\n{SEVERAL}"
    report = run(text, *CAREER, *answers("column:5=opponent"))
    assert (list(asked(report)), stored("pk")) == (["column:2", "column:3"], [])
    report = run(text, *CAREER, *answers("column:5=opponent", "column:3=fighter"))
    assert record(report) == (2, 0, 0, 0)


@pytest.mark.parametrize(("heading", "given"), [("boxer_id", []), ("subject", ["column:2=fighter_id"])])
def test_a_career_whose_own_ids_vary_asks_which_id_is_meant(run, heading, given):
    text = f"date,{heading},opponent,result\n2018,71,Oda Pike,W\n2019,71,Pia Rusk,W\n2020,72,Tor Ulme,L\n"
    assert run(text, *CAREER)["errors"]
    assert list(asked(run(text, *CAREER, *answers(*given)))["own_id"]["choices"]) == ["71", "72"]
    report = run(text, *CAREER, *answers(*given, "own_id=71"))
    assert (record(report), [skipped["line"] for skipped in report["skipped"]]) == ((2, 0, 0, 0), [4])


def test_a_careers_referees_and_row_numbers_are_not_taken_for_fighters(run):
    text = "No.,Date,Opponent,Result,Referee\n1,2018,Oda Pike,W,Abe Cole\n2,2019,Pia Rusk,L,Dee Eske\n"
    report = run(text, *CAREER)
    assert (record(report), report["warnings"]) == ((1, 1, 0, 0), [])
    assert [column["filled"] for column in report["columns"] if column["meaning"] == "ignore"] == [2, 2]


def test_unused_columns_of_ids_and_of_unknown_things_are_reported_with_a_count(run):
    text = "date,winner,loser,w_pid,mood\n2018,Nia Holt,Oda Pike,71,calm\n2019,Nia Holt,Pia Rusk,71,\n"
    ids, unknown = run(text.replace("w_pid", "champ_id"), *TABLE)["warnings"]
    assert "“champ_id”" in ids["reason"]
    assert "2 ids" in ids["reason"]
    assert "“mood”" in unknown["reason"]
    assert "1 value" in unknown["reason"]


def test_a_winners_id_is_not_taken_for_the_first_corners(run):
    text = "date,boxer_a,boxer_a_id,boxer_b,boxer_b_id,winner_id\n2018,Nia Holt,71,Oda Pike,81,81\n"
    report = run(text, *TABLE)
    assert [(fighter["ref"], fighter["wins"]) for fighter in report["fighters"]] == [("71", 0), ("81", 1)]


def coded(headings, codes, methods="KO KO TKO PTS"):
    rows = zip(codes.split(), methods.split(), strict=False)
    return f"{headings}\n" + "".join(f"201{n};Rival {n};{code};{how}\n" for n, (code, how) in enumerate(rows))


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


def test_an_answer_that_fits_nothing_is_reported(run):
    text = coded("Date;Opponent;Result;Method", "W L")
    report = run(text, *CAREER, *answers("result:q=loss", "column:9=notes"))
    assert (len(warnings(report, "result:q")), len(warnings(report, "column:9"))) == (1, 1)
    assert "must be one of" in run(text, *CAREER, *answers("method:ko=nap"))["errors"][0]["reason"]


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


RECORD_SITE = (
    "Result|Fighter|Event|Method/Referee|R|Time",
    "win|Oda Pike 4-1-0|Pier 1 - Dawn<br>Feb / 10 / 2018|KO (Punch)<br>Abe Points|1|2:42",
    "loss|Pia Rusk<br>(9-2)|Pier 2<br>Sep / 15 / 2018|Decision (Split)<br>Abe Points|3|5:00",
    "win|#3 Tor Ulme (c)|Pier 3<br>Apr / 13 / 2019|Submission (Kimura)<br>Abe Points|2|1:18",
)


@pytest.mark.parametrize(
    "text",
    [
        page(*RECORD_SITE),
        "\n".join(RECORD_SITE).replace("|", "\t").replace("<br>", " "),
        "\n".join('"' + row.replace("|", '","').replace("<br>", "\n") + '"' for row in RECORD_SITE),
    ],
    ids=["page", "flattened", "quoted"],
)
def test_a_record_sites_cells_are_taken_apart(run, text):
    assert record(run(text, *CAREER)) == (2, 1, 0, 0)
    assert stored("day", "opponent_name", "event", "method", "method_text") == [
        (10, "Oda Pike", "Pier 1 - Dawn", "ko", "KO (Punch)"),
        (15, "Pia Rusk", "Pier 2", "decision", "Decision (Split)"),
        (13, "Tor Ulme", "Pier 3", "submission", "Submission (Kimura)"),
    ]


def test_what_stands_under_a_name_is_left_out_and_reported(run):
    text = page(
        "Date|Opponent|Result",
        "2018|Oda Pike<br>Pier Gym|W",
        "2019|Norway<br>Tor Ulme|L",
        "2020|Pia<br>Rusk|L",
    )
    [warning] = run(text, *CAREER)["warnings"]
    assert stored("opponent_name") == ["Oda Pike", "Tor Ulme", "Pia Rusk"]
    assert "“Pier Gym”" in warning["reason"]


def test_a_lone_fighter_column_is_asked_about(run):
    text = "Date,Fighter,Result\n2018,Oda Pike,W\n2019,Pia Rusk,L\n"
    assert list(asked(run(text, *CAREER))) == ["column:2"]
    assert record(run(text, *CAREER, *answers("column:2=opponent"))) == (1, 1, 0, 0)


def test_a_statistics_page_with_both_names_one_under_the_other_is_read(run):
    text = page(
        "W/L|Fighter|Kd|Str|Event|Method|Round|Time",
        "win|Nia Holt<br>Oda Pike|1<br>0|20<br>9|Pier 1<br>Feb. 10, 2018|SUB<br>Armbar|1|2:42",
        "loss|Nia Holt<br>Pia Rusk|0<br>0|31<br>44|Pier 2<br>Sep. 15, 2018|U-DEC|3|5:00",
    )
    assert record(run(text, *CAREER)) == (1, 1, 0, 0)
    assert stored("opponent_name", "method") == [("Oda Pike", "submission"), ("Pia Rusk", "decision")]


def test_both_names_and_both_results_may_each_share_a_cell(run):
    text = (
        "EVENT,BOUT,OUTCOME,METHOD,DATE\nPier 1,Nia Holt vs. Oda Pike,W/L,KO/TKO,2018-02-10\n"
        "Pier 2,Pia Rusk  vs. Nia Holt,L/W,Submission,2018-09-15\n"
        "Pier 3,Nia Holt v Tor Ulme,D/D,Decision - Split,2019-04-13\n"
        "Pier 4,Nia Holt vs Vera Wynn,NC/NC,Overturned,2019-10-19\n"
    )
    assert record(run(text, *TABLE, "--dry-run")) == record(run(text, *CAREER)) == (2, 0, 1, 1)
    assert "two names" in run(f"{text}Pier 5,Nia Holt,W/L,KO,2020\n", *TABLE)["errors"][0]["reason"]


def test_a_verb_between_two_names_gives_the_result(run):
    text = "Date,Bout,Method\n2018,Nia Holt def. Oda Pike,KO\n2019,Nia Holt lost to Pia Rusk,UD\n"
    assert record(run(text, *TABLE)) == (1, 1, 0, 0)


def test_of_two_columns_headed_as_results_the_one_that_holds_methods_is_the_method(run):
    run("Date,Opponent,W/L,Result\n2018,Oda Pike,W,KO\n2019,Pia Rusk,L,UD\n", *CAREER)
    assert stored("result", "method") == [("win", "ko"), ("loss", "decision")]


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


@pytest.mark.parametrize(
    ("text", "month"),
    [(text, None) for text in ("2018-??-??", "2018-?-?", "??/??/2018", "00.00.2018", "2018-??-15", "2018?")]
    + [(text, 3) for text in ("??/03/2018", "xx.03.2018", "?? March 2018", "2018 Mar ?", "2018-03-?")],
)
def test_a_date_with_unknown_parts_keeps_those_it_gives(run, text, month):
    run(f"Date,Opponent,Result\n{text},Oda Pike,W\n", *CAREER)
    assert stored("year", "month", "day") == [(2018, month, None)]


@pytest.mark.parametrize("cell", ["3", "3 (8), ?", "3, ?:??", "R3", "3/8"])
def test_a_round_with_no_time_is_kept(run, cell):
    report = run(f"Date;Opponent;Result;Round, time\n2018;Oda Pike;W;{cell}\n", *CAREER)
    assert (stored("round", "time"), report["warnings"]) == ([(3, "")], [])


def test_the_counts_add_up_to_the_file_and_every_row_can_be_listed(run):
    headings = "Date,Fighter,Opponent,Result,Method\n"
    run(f"{headings}2017,Nia Holt,Yan Zeller,W,KO\n", *CAREER)
    text = (
        f"Pier results\n{headings}2017,Nia Holt,Yan Zeller,W,KO\n2018,Nia Holt,Oda Pike,W,Nocaute\n"
        f"Won the Pier title\n2019,Ravi Sole,Tor Ulme,L,KO\n{headings}2020,Vera Wynn,Tor Ulme,L,KO\nTotal,4\n"
    )
    report = run(text, *CAREER, "--rows")
    assert [row["status"] for row in report["rows"]] == [
        *("heading", "heading", "duplicate", "new", "note", "skipped", "heading", "skipped", "skipped")
    ]
    assert (report["row_count"], sum(report["counts"].values()), report["counts"]["skipped"]) == (9, 9, 3)
    assert (report["rows"][3]["method"], report["rows"][3]["method_group"]) == ("Nocaute", "ko")


def test_a_bout_above_the_headings_is_reported(run):
    report = run("2017,Yan Zeller,W\nDate,Opponent,Result\n2018,Oda Pike,W\n", *CAREER)
    assert [skipped["line"] for skipped in report["skipped"]] == [1]


def test_the_report_names_the_encoding_which_can_be_overruled(run):
    data = "Date,Opponent,Result\n2018,Łucja Żak,W\n".encode("cp1250")
    report = run(data, *CAREER, "--encoding", "windows-1250")
    assert ("1250" in report["encoding"], stored("opponent_name")) == (True, ["Łucja Żak"])


def test_an_invisible_name_is_an_unknown_opponent(run):
    run("Date,Opponent,Result\n2018,\u3164,W\n2019,Oda Pike,W\n", *CAREER)
    assert stored("opponent_name") == ["", "Oda Pike"]


def test_names_that_head_each_run_of_rows_are_not_taken_as_one_career(run):
    rows = "Nia Holt,2017,Oda Pike,W\n,2018,Pia Rusk,L\n,2019,Pia Rusk,L\n"
    rows += "Ravi Sole,2019,Tor Ulme,W\n,2021,Yan Zeller,L\n"
    assert list(asked(run(f"Who,Date,Opponent,Result\n{rows}", *CAREER))) == ["column:1"]
    assert warnings(run(f"Fighter,Date,Opponent,Result\n{rows}", *CAREER), "3 rows do not name")


def test_a_boxing_sites_columns_without_headings_are_read_or_reported(run):
    text = (
        "date\topponent\tw-l-d\t\tresult\t\trounds\n"
        "2018-02-10\tOda Pike *\t12 3 0\tPier Hall, Hull\tW\tTKO\t4/10\n"
        "2019-04-13\tPia Rusk\tdebut\tDock Arena, Leith\tL\tUD\t10/10\n"
    )
    report = run(text, *CAREER)
    assert stored("opponent_name", "method", "round") == [
        ("Oda Pike", "tko", 4),
        ("Pia Rusk", "decision", 10),
    ]
    assert warnings(report, "Pier Hall")


def test_an_unknown_column_of_methods_is_offered_as_the_method(run):
    text = coded("Date;Opponent;Result;Manner", "W L")
    question = asked(run(text, *CAREER, "--dry-run"))["column:4"]
    assert (list(question["choices"]), question["required"]) == (["method", "ignore"], False)


def test_a_verdict_that_names_its_winner_is_read(run):
    text = (
        "Opponent 1,Opponent 2,Date,Verdict\nNia Holt,Oda Pike,2018,Nia Holt won via TKO in round 3\n"
        "Nia Holt,Pia Rusk,2019,Pia Rusk won via UD\nTor Ulme,Nia Holt,2020,Split draw\n"
    )
    assert record(run(text, *TABLE)) == (1, 1, 1, 0)
    assert stored("method", "round")[:2] == [("tko", 3), ("decision", None)]


def test_an_unknown_method_in_brackets_leaves_the_result_plain(run):
    report = run("Date,Opponent,Result\n2018,Oda Pike,Loss (Snoozer)\n", *CAREER)
    assert (record(report), list(asked(report))) == ((0, 1, 0, 0), ["method:snoozer"])


def test_a_table_with_no_separator_is_told_so(run):
    assert "separator" in run("Date*Opponent*Result\n2018*Oda Pike*W\n", *CAREER)["errors"][0]["reason"]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [("Year", "2018.0", (2018, None, None)), ("Year,Month,Day", "2018.0,2.0,10.0", (2018, 2, 10))],
)
def test_a_date_in_whole_numbers_with_a_point_is_read(run, headings, cells, expected):
    run(f"{headings},Opponent,Result\n{cells},Oda Pike,W\n", *CAREER)
    assert stored("year", "month", "day") == [expected]


def test_runs_of_surnames_under_an_unknown_heading_are_not_taken_as_one_career(run):
    text = "Who,Date,Opponent,Result\nHolt,2018,Oda Pike,W\nHolt,2019,Pia Rusk,W\nSole,2019,Tor Ulme,L\n"
    assert list(asked(run(text, *CAREER))["column:1"]["choices"]) == ["fighter", "ignore"]


def test_headings_with_no_rows_are_told_that_there_are_no_bouts(run):
    assert "no bouts" in run("Date,Bout,Outcome\n", *TABLE)["errors"][0]["reason"]


@pytest.mark.parametrize(
    ("heading", "row", "values"),
    [
        ("date,lic,opponent,result", "{date},{value},{opponent},W", ("71", "72")),
        ("date,who,opponent,result", "{date},{value},{opponent},W", ("holt", "sole")),
        ("date,opponent,result,lic", "{date},{opponent},W,{value}", ("GB40171", "GB40172")),
    ],
)
def test_fighters_whose_rows_are_mixed_together_are_not_taken_as_one_career(run, heading, row, values):
    rows = (
        row.format(date=2015 + number, value=values[number % 2], opponent=opponent)
        for number, opponent in enumerate(("Oda Pike", "Pia Rusk", "Tor Ulme", "Yan Zeller"))
    )
    report = run("\n".join([heading, *rows, ""]), *CAREER)
    assert "several fighters" in report["errors"][0]["reason"]
    assert stored("pk") == []


def test_small_numbers_and_single_words_after_the_opponent_do_not_stop_a_career(run):
    text = (
        "date,opponent,result,sched,belt\n"
        "2015,Oda Pike,W,3,blue\n2016,Pia Rusk,W,5,brown\n2017,Tor Ulme,L,3,blue\n"
    )
    assert record(run(text, *CAREER)) == (2, 1, 0, 0)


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


def test_a_row_that_heads_a_section_gives_the_class_and_discipline_of_the_bouts_below_it(run):
    text = (
        "Date,Opponent,Result\n2015,Oda Pike,W\nAmateur record\n2016,Pia Rusk,W\n"
        "Professional boxing career\n2017,Tor Ulme,W\nJudo Night in Leeds\n2018,Yan Zeller,W\n"
    )
    report = run(text, *CAREER)
    assert stored("bout_class", "discipline") == [
        ("pro", "mma"),
        ("amateur", "mma"),
        ("pro", "boxing"),
        ("pro", "boxing"),
    ]
    assert [warning["line"] for warning in warnings(report, "bouts below")] == [3, 5]
    assert [skipped["line"] for skipped in report["skipped"]] == [7]


@pytest.mark.parametrize(
    "text",
    [
        "Nia Holt\nDate,Opponent,Result\n2018,Oda Pike,W\nRavi Sole\nDate,Opponent,Result\n2019,Tor Ulme,L\n",
        "Date,Opponent,Result\nNia Holt\n2018,Oda Pike,W\nRavi Sole\n2019,Tor Ulme,L\n",
    ],
)
def test_careers_one_under_another_are_not_taken_as_one_without_asking(run, text):
    report = run(text, *CAREER)
    assert ("“Nia Holt” and “Ravi Sole”" in asked(report)["one_career"]["text"], stored("pk")) == (True, [])
    assert record(run(text, *CAREER, *answers("one_career=yes"))) == (1, 1, 0, 0)


def test_the_objects_and_lists_inside_a_json_row_are_read(run):
    text = """[{"opponent": {"id": 4, "name": "Oda Pike"}, "event": {"name": "Quay 2", "date": "2018-02-10"},
        "result": "win", "notes": ["Debut", "Short notice"]}]"""
    run(text, *CAREER)
    assert stored("opponent_name", "event", "day", "notes") == [
        ("Oda Pike", "Quay 2", 10, "Debut, Short notice")
    ]


def test_a_bout_won_by_the_opponent_is_not_read_as_a_win(run):
    report = run("Date,Opponent,Result,Method\n2018,Oda Pike,Won by opponent,KO\n", *CAREER)
    assert list(asked(report)) == ["result:won by opponent"]


def test_a_no_contest_is_found_in_a_method_that_opens_with_the_round_and_time(run):
    text = "勝敗,対戦相手,試合結果,開催年月日\n－,Oda Pike,1R 0:30 ノーコンテスト,2018年2月10日\n"
    assert record(run(text, *CAREER)) == (0, 0, 0, 1)
