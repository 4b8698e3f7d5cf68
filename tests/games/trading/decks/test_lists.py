import codecs
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.text import fold
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import fighter_card, house_fighter
from games.trading.decks.lists import BadDeck, PeopleLookup, format_list, parse_list, read_deck
from games.trading.decks.rules import Entry, assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, Tier
from tests.support.decks import cards_of

BOXER = house_fighter(Discipline.BOXING)


def person(number, name):
    return fighter_card(f"fighter-{number}", name, Tier.PROSPECT, BOXER.disciplines, BOXER.stats)


def registry_of(*cards):
    return PeopleLookup(
        with_ids=lambda ids: [card for card in cards if card.id in ids],
        named=lambda names: [card for card in cards if fold(card.name) in set(map(fold, names))],
        named_like=lambda names: cards,
    )


def read(text, *people):
    deck_list = parse_list(text, registry_of(*people))
    assert deck_list.problems == []
    return {entry.card.name: entry.count for entry in deck_list.assess().entries}


def only_problem(text, *people):
    [problem] = parse_list(text, registry_of(*people)).problems
    return problem


@pytest.mark.parametrize("count", [1, 2, 8])
def test_every_card_of_the_catalogue_survives_export_and_import(count):
    names = [card.name for card in catalogue().values()]
    assert any(":" in name for name in names)
    assert any(name[0].isdigit() for name in names)

    text = format_list(Entry(card, count) for card in catalogue().values())
    assert read(text) == dict.fromkeys(names, count)


def test_every_card_is_found_by_its_bare_name():
    names = [card.name for card in catalogue().values()]
    assert read("\n".join(names)) == dict.fromkeys(names, 1)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(st.sampled_from("aé3x #/:,[]()\"'-.*ก"), min_size=1, max_size=12).filter(str.strip))
def test_a_person_survives_export_and_import_whatever_their_name(name):
    card = person(7, name)
    deck_list = parse_list(format_list([Entry(card)], "A\nname"), registry_of(card))
    assert ([(e.card, e.count) for e in deck_list.entries], deck_list.title) == ([(card, 1)], "A name")


def test_a_name_that_begins_another_stays_distinct():
    assert read("2 Jab\n3 Jab Cross") == {"Jab": 2, "Jab Cross": 3}


def test_lines_are_summed_before_limits_are_checked():
    problems = parse_list("2 Jab\n1 Pad Work\njab x2").assess().problems
    [problem] = [problem for problem in problems if problem.code == "too_many_copies"]
    assert (problem.card, problem.line) == ("Jab", 1)
    assert "4 copies" in problem.message


@pytest.mark.parametrize(
    "line",
    [
        *("3 Jab", "3x Jab", "3X JAB", "3 x jab", "3×Jab", "x3 Jab", "3xJab", "03 Jab", "(3) Jab"),
        *("Jab x3", "Jab X 3", "Jab ×3", "Jab (3)", "Jab (x3)", "Jab: 3", "Jab 3", "Jab - 3", "Jab 3x"),
        *(
            "3\tJab",
            "Jab\t3",
            "3,Jab",
            '"3","Jab"',
            "3;Jab;;",
            "3,,Jab",
            "| 3 | Jab |",
            "3.0,Jab",
            "3\u00a0Jab",
            "  3   Jab  ",
        ),
        *("- 3 Jab", "* 3 Jab", "• 3x Jab", "1. 3 Jab", "3 - Jab", "Techniques: 3 Jab", "3 Jab [jab]"),
        *("3 Jab # my best", "3 Jab // my best", "３ Jab", "Jab\nJab\nJab", "\u200b3 Jab"),
        "3 \x1b[1;31mJab\x1b[0m",
    ],
)
def test_a_count_is_read_however_it_is_typed(line):
    assert read(line) == {"Jab": 3}


@pytest.mark.parametrize(
    "heading",
    [
        *("Techniques", "TECHNIQUE:", "[Gear]", "Fight cards (30)", "== Corner ==", "## Fighter", "-----"),
        *(
            "Technique and Training - 30 cards",
            "count,name",
            "Deck: Southpaw",
            "// a note",
            "sep=;",
            "```text",
            ",,",
        ),
    ],
)
def test_headings_and_comments_are_passed_over(heading):
    assert read(f"{heading}\n\n2 Jab") == {"Jab": 2}


def test_apostrophes_accents_and_case_make_no_difference():
    quoted = next(card.name for card in catalogue().values() if {"'", "’"} & set(card.name))
    accented = next(card.name for card in catalogue().values() if not card.name.replace("’", "").isascii())
    for typed in (quoted.replace("’", "'"), quoted.replace("'", "’"), fold(quoted).replace("'", "")):
        assert read(f"1 {typed}") == {quoted: 1}
    assert read(f"1 {fold(accented).upper()}") == {accented: 1}
    assert read("1 sean o'neill", person(1, "Seán O’Neill")) == {"Seán O’Neill": 1}


@pytest.mark.parametrize(
    ("line", "name", "meant"),
    [
        ("3 Jab Crosss", "Jab Crosss", "Jab Cross"),
        ("Flim Study x2", "Flim Study", "Film Study"),
        ("1 Mara Quin", "Mara Quin", "Mara Quinn"),
    ],
)
def test_an_unknown_name_gets_its_line_number_and_a_suggestion(line, name, meant):
    problem = only_problem(f"# A note\r\n\r\n1 Jab\r\n{line}", person(1, "Mara Quinn"))
    assert (problem.code, problem.card, problem.line) == ("unknown_card", name, 4)
    assert f"Did you mean “{meant}”?" in problem.message


def test_every_problem_comes_at_once_and_names_its_card():
    gear, event = cards_of("gear")[0], cards_of("event")[0]
    text = f"1 {BOXER.name}\n1 Mara Quinn\n4 Jab\n2 {gear.name}\n1 {event.name}\n0 Pad Work\n2 Jabb"
    problems = parse_list(text, registry_of(person(1, "Mara Quinn"))).assess().problems
    assert {(problem.code, problem.card, problem.line) for problem in problems} == {
        ("too_many_fighters", "Mara Quinn", 2),
        ("too_many_copies", "Jab", 3),
        ("taken_twice", gear.name, 4),
        ("event_card", event.name, 5),
        ("bad_count", "Pad Work", 6),
        ("unknown_card", "Jabb", 7),
        ("too_few_fight_cards", None, None),
    }
    assert all(problem.card in problem.message for problem in problems if problem.card)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("á", "a\u0301").encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(save):
    data = save("# Seán’s\n1 Seán O’Neill\n3 Jab\n")
    assert read(data, person(1, "Seán O’Neill")) == {"Seán O’Neill": 1, "Jab": 3}


@pytest.mark.parametrize("count", ["0", "-1", "−1", "100", "999999", "1.5", "9" * 200])
@pytest.mark.parametrize("form", ["{} Jab", "Jab x{}"])
def test_a_count_out_of_range_is_named(form, count):
    problem = only_problem(form.format(count))
    assert (problem.code, problem.card, problem.line) == ("bad_count", "Jab", 1)
    assert f"from 1 to 99, not {count[:20]}" in problem.message


def test_a_number_that_may_only_number_the_line_is_not_taken_for_a_count():
    assert only_problem("2. Jab").code == "bad_count"


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"3 Jab\n#" + b"." * 99_994, "too_large", "100 kB"),
        (b"Jab\n" * 301, "too_large", "300 lines"),
        (b"", "unreadable", "empty"),
        (b"# Only a note", "unreadable", "empty"),
        (b"%PDF-1.7", "unreadable", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unreadable", "not text"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_deck_list_is_refused_with_the_cause(data, code, cause):
    with pytest.raises(BadDeck, match=cause) as refused:
        parse_list(data)
    assert [problem.code for problem in refused.value.problems] == [code]


@pytest.mark.parametrize("line", ["fight cards deck cards " * 12 + "z", "3", "3 Gear"])
def test_a_line_that_only_resembles_a_heading_is_reported(line):
    assert only_problem(line).code == "unknown_card"


def test_a_list_of_exactly_100_kb_is_read():
    assert read(b"3 Jab\n#" + b"." * 99_993) == {"Jab": 3}


def test_namesakes_are_never_guessed_and_an_id_settles_them():
    twins = person(1, "Mara Quinn"), person(2, "Mara Quinn")
    problem = only_problem("1 Mara Quinn", *twins)
    assert problem.code == "ambiguous_name"
    assert "[fighter-1]" in problem.message
    assert "[fighter-2]" in problem.message
    for line in ("1 Mara Quinn [fighter-2]", "mara quinn (fighter-2) x1", "1 [fighter-2]", "[fighter-2]"):
        assert [entry.card for entry in parse_list(line, registry_of(*twins)).entries] == [twins[1]]


def test_an_id_that_belongs_to_somebody_else_is_reported():
    assert only_problem("1 Ada Lane [fighter-1]", person(1, "Mara Quinn")).code == "wrong_id"
    assert only_problem("1 Mara Quinn [fighter-9]", person(1, "Mara Quinn")).code == "unknown_card"


def test_a_person_cannot_take_over_a_house_fighters_name():
    deck_list = parse_list(f"1 {BOXER.name}", registry_of(replace(person(1, ""), name=BOXER.name)))
    assert [entry.card for entry in deck_list.entries] == [BOXER]
    assert [warning.code for warning in deck_list.warnings] == ["namesake"]


def test_read_deck_gives_a_legal_deck_or_every_cause():
    starter = assess_cards(starter_deck(Discipline.JUDO).cards)
    assert read_deck(format_list(starter.entries).encode()).cards == starter.cards
    with pytest.raises(BadDeck, match=r"(?s)Line 1: .*Jabb.*no Fighter.*30 fight cards"):
        read_deck(b"3 Jabb")


@pytest.mark.parametrize(
    "text",
    [
        *("```3 Jab\n```", "``` 3 Jab\n```", "```text 3 Jab\n```", "```\n3 Jab```", "```3 Jab```", "`3 Jab`"),
        *("~~~3 Jab\n~~~", "```jab\nJab\nJab\n```", "```Jab x3\n```", "Deck: 3 Jab", "1 Jab\f2 Jab"),
    ],
)
def test_a_card_that_shares_its_line_with_a_fence_or_a_label_is_read(text):
    assert read(text) == {"Jab": 3}
    assert parse_list(text).title is None


def test_a_title_may_begin_with_a_number_or_follow_a_fence():
    assert parse_list("```Deck: 3 Kings\n3 Jab\n```").title == "3 Kings"


@pytest.mark.parametrize(
    "line", ["```2 Jabb", "```jabb", "Name: Mara Quinn", "#2 Jab", "2 Jab" + "," * 300 + "1 Hook"]
)
def test_no_line_that_may_hold_a_card_is_dropped_in_silence(line):
    deck_list = parse_list(f"Deck: Southpaw\n{line}\n1 Jab")
    assert [finding.line for finding in (*deck_list.problems, *deck_list.warnings)] == [2]
    assert [entry.count for entry in deck_list.entries] == [1]


def test_a_name_in_another_script_is_read_from_a_windows_file():
    data = "1 Анна Белова\n3 Jab\n".encode("cp1251")
    assert read(data, person(1, "Анна Белова")) == {"Анна Белова": 1, "Jab": 3}
