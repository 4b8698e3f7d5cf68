"""Fictional tables, and short ways to read them and to look into their reports."""

from datetime import date

from registry.imports.findings import Options
from registry.imports.reading import records_file
from registry.models import RecordEntry


def read(text, fighter="", **answers):
    return records_file.records_in(text.encode(), Options(fighter, answers=answers), date(2026, 6, 1))


def one(**cells):
    cells = {"Date": "2019-05-03", "Opponent": "Ivo Brandt", "Result": "W"} | cells
    found = read("\t".join(cells) + "\n" + "\t".join(cells.values()))
    assert found.findings.errors == []
    return found.bouts[0]


def dates(*texts, **answers):
    found = read("Date;Opponent;Result\n" + "".join(f"{text};Ivo;W\n" for text in texts), **answers)
    return [bout.date.isoformat() for bout in found.bouts], found.findings


def spellings(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts]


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


def coded(headings, codes, methods="KO KO TKO PTS"):
    rows = zip(codes.split(), methods.split(), strict=False)
    return f"{headings}\n" + "".join(f"201{n};Rival {n};{code};{how}\n" for n, (code, how) in enumerate(rows))
