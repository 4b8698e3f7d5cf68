"""Lists what a column of a roster's spreadsheet can mean, and the headings of each meaning."""

from functools import cache

from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override

from tabular import Headings, Row


class Column(TextChoices):
    NAME = "name", _("Name")
    FIRST_NAME = "first_name", _("First name")
    LAST_NAME = "last_name", _("Last name")
    NICKNAME = "nickname", _("Nickname")
    NATIVE_NAME = "native_name", _("Name in own script")
    BIRTH_DATE = "birth_date", _("Date of birth")
    COUNTRY = "country", _("Country")
    WEIGHT_CLASS = "weight_class", _("Weight class")
    ROLE = "role", _("Role")
    DISCIPLINE = "discipline", _("Discipline")
    CLASS = "bout_class", _("Pro or amateur")
    RECORD = "record", _("Record")
    WINS = "wins", _("Wins")
    LOSSES = "losses", _("Losses")
    DRAWS = "draws", _("Draws")
    STOPPAGES = "wins_by_stoppage", _("Wins by stoppage")
    FIRST_YEAR = "first_year", _("Year of first bout")
    LAST_YEAR = "last_year", _("Year of last bout")
    PHOTO = "photo", _("Photo")


NAMES = (Column.NAME, Column.FIRST_NAME, Column.LAST_NAME)

# A Thai boxer is known by a fight name, so that is the name for the card, even beside the legal one.
_FIGHT_NAMES = "ชื่อมวย, ชื่อในการชก, ชื่อชกมวย"
_FIGHT_NAME_HEADINGS = Headings({Column.NAME: _FIGHT_NAMES.split(", ")})
_NAMES_OF_COLUMNS = {
    Column.NAME: (
        f"{_FIGHT_NAMES}, full name, name, fighter name, fighter, athlete, boxer, member, "
        "nombre completo, naam, ชื่อ-นามสกุล, ชื่อ-สกุล, ชื่อนักมวย, ชื่อนักกีฬา, นักมวย, ชื่อ"
    ),
    Column.FIRST_NAME: "first name, given name, given names, forename, first, prénom, vorname, voornaam",
    Column.LAST_NAME: "last name, surname, family name, last, apellido, apellidos, nachname, achternaam, สกุล",
    Column.NICKNAME: "nickname, ring name, fight name, alias, aka, apodo, surnom, apelido, ชื่อเล่น",
    Column.NATIVE_NAME: "name in own script, native name, thai name, local name",
    Column.BIRTH_DATE: (
        "date of birth, birth date, dob, born, birthday, fecha de nacimiento, date de naissance, "
        "data de nascimento, geburtsdatum, geboortedatum, วันเกิด, วันเดือนปีเกิด, ว/ด/ป เกิด"
    ),
    Column.COUNTRY: "country, nationality, país, pays, land, สัญชาติ",
    Column.WEIGHT_CLASS: (
        "weight class, weight division, division, weight category, weight, peso, poids, รุ่น, พิกัด, น้ำหนัก"
    ),
    Column.ROLE: "role, crew role, position, ตำแหน่ง, หน้าที่",
    Column.DISCIPLINE: "discipline, sport, style, martial art, ชนิดกีฬา",
    Column.CLASS: "pro or amateur, pro/amateur, amateur/pro, pro/am, am/pro, class",
    Column.RECORD: "record, fight record, w-l-d, w-l, สถิติการชก",
    Column.WINS: "wins, won, win, w, victorias, victoires, siege",
    Column.LOSSES: "losses, lost, loss, l, derrotas, défaites, niederlagen",
    Column.DRAWS: "draws, drawn, draw, d, empates, nuls, unentschieden",
    Column.STOPPAGES: "wins by stoppage, stoppages, wins by ko, ko wins, knockouts, kos, ko, ชนะน็อก, ชนะน็อค",
    Column.FIRST_YEAR: "year of first bout, first bout, first fight, first year, debut, fighting since",
    Column.LAST_YEAR: "year of last bout, last bout, last fight, last year, latest bout",
    Column.PHOTO: "photo, photo file, picture, image, headshot, foto, รูปถ่าย",
}


@cache
def known_headings() -> Headings[Column]:
    """Return the headings that are known. They include each language's labels, which head the empty sheet."""
    known = {column: names.split(", ") for column, names in _NAMES_OF_COLUMNS.items()}
    for language, _name in settings.LANGUAGES:
        with override(language):
            for column, names in known.items():
                names.append(column.label.casefold())
    return Headings({column: list(dict.fromkeys(names)) for column, names in known.items()})


def usual_meanings(headings: list[str]) -> dict[int, Column]:
    """Return what each column means by its heading, by the column's index."""
    known = known_headings().columns(Row(0, tuple(headings)))
    if any(map(_FIGHT_NAME_HEADINGS.look_up, headings)):
        known.pop(Column.FIRST_NAME, None)
        known.pop(Column.LAST_NAME, None)
    return {index: meaning for meaning, indexes in known.items() for index in indexes}


BLANK_SHEET = (
    *(Column.NAME, Column.NICKNAME, Column.BIRTH_DATE, Column.COUNTRY, Column.WEIGHT_CLASS),
    *(Column.DISCIPLINE, Column.CLASS, Column.WINS, Column.LOSSES, Column.DRAWS, Column.STOPPAGES),
    *(Column.FIRST_YEAR, Column.ROLE, Column.PHOTO),
)
"""The columns of the empty sheet. It has no Record, since a spreadsheet would make 5-3 a date."""
