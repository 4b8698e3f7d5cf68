"""However a history is written down, importing it gives that history or a question. All are fictional.

`HISTORIES=500` in the environment tries that many seeds.
"""

import os
import re
from collections import Counter, defaultdict
from random import Random

import pytest
from django.db import transaction

from games.text import fold
from registry.models import Profile, RecordEntry
from tests.registry.imports.histories import IN_OWN_SCRIPT, PEOPLE, random_file, random_history

SEEDS = range(int(os.environ.get("HISTORIES", 24)))
VOUCHED = ("--discipline", "mma", "--verify-as", "reviewer")
WHO = {fold(name): person for person, names in enumerate(PEOPLE) for name in names}
WHO |= {fold(name): person for person, name in IN_OWN_SCRIPT.items()}
RESULTS = ["win", "loss", "draw"]
FOR_ALL_ROWS = ("same_bouts", "both_sides")


def fight_of(entry, history):
    return history[int(entry.notes.split()[1])]


def records(history):
    """Return each person's record in the history's terms, having checked what each entry says."""
    people = {profile.pk: WHO[profile.search_name] for profile in Profile.objects.current()}
    assert len(set(people.values())) == len(people), "Somebody has two profiles."
    found = defaultdict(Counter)
    for entry in RecordEntry.objects.standing().select_related("fighter", "opponent"):
        fight = fight_of(entry, history)
        assert entry.status == "verified"
        assert abs(entry.date.earliest - fight.night).days <= 1
        for pk in entry.profile_ids:
            side = entry.seen_by(pk)
            told = fight.night, WHO[fold(side.opponent_name)], RESULTS.index(side.result)
            found[people[pk]][told] += 1
    return found


def true_answer(question, file, history, answers):
    kind, _, about = question["key"].partition(":")
    if kind == "person":
        named = (re.split(r" \[|, of line", label)[0] for label in question["choices"].values())
        fitting = [
            value
            for value, name in zip(question["choices"], named, strict=True)
            if WHO.get(fold(name)) == WHO[about]
        ]
        return next(iter(fitting), "new")
    if kind == "same_bout":
        fight, person = file.rows[int(about.partition(":")[0])]
        for entry in RecordEntry.objects.filter(pk__in=set(question["choices"]) - {"new", *answers.values()}):
            other = fight_of(entry, history)
            if {other.first, other.second} == {fight.first, fight.second} and other.seen_by(
                person
            ) == fight.seen_by(person):
                return str(entry.pk)
        return "new"
    if kind == "both_sides":
        (one, person), (other, _) = (
            file.rows[int(line)] for line in re.findall(r"\d+", question["text"])[:2]
        )
        return (
            "one"
            if one == other
            or (len(file.rows) == len(file.told) and one.seen_by(person) == other.seen_by(person))
            else "two"
        )
    assert kind == "repeated_rows", f"The file leaves no room for this question: {question}"
    return "two"


def import_truthfully(run, file, history):
    """Import a file, answering whatever the preview asks. Return whether it asked anything."""
    answers = {}
    while True:
        given = [f"--answer={key}={value}" for key, value in answers.items()]
        preview = run(file.text, *VOUCHED, *file.arguments, *given, "--dry-run")
        asked = [q for q in preview["questions"] if not q["answer"] and q["key"] not in FOR_ALL_ROWS]
        if not asked:
            assert run(file.text, *VOUCHED, *file.arguments, *given)["errors"] == []
            return bool(answers)
        if asked[0]["required"] and not answers:
            entries = RecordEntry.objects.count()
            assert run(file.text, *VOUCHED, *file.arguments)["errors"]
            assert RecordEntry.objects.count() == entries
        # Who the people are decides what else is asked.
        for question in [q for q in asked if q["key"].startswith("person:")] or asked:
            answers[question["key"]] = true_answer(
                question, file, history, {k: v for k, v in answers.items() if k.startswith("same_bout")}
            )


def try_history(run, seed):
    """Check the records after each file of one history. Return whether anything was asked."""
    random = Random(seed)
    history = random_history(random)
    files = [random_file(random, history, careless=seed % 4 == 0) for _ in range(random.randint(2, 4))]
    told, asked = set(), False
    for file in random.sample(files, len(files)):
        asked |= import_truthfully(run, file, history)
        told |= file.told
        expected = defaultdict(Counter)
        for person, fight in told:
            expected[person][fight.seen_by(person)] += 1
        assert records(history) == expected
    return asked


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_history_in_any_dialects_and_order_gives_that_history_or_questions_whose_answers_do(run, reviewer):
    asked = 0
    for seed in SEEDS:
        with transaction.atomic():
            try:
                asked += try_history(run, seed)
            except AssertionError as error:
                error.add_note(f"The seed was {seed}.")
                raise
            transaction.set_rollback(True)
    assert 0 < asked < len(SEEDS) / 2
