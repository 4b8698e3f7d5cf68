"""Finds the ids that a file gives to plainly different people, as -1 often stands for "not known"."""

from collections import defaultdict

from django.utils.translation import gettext as _

from registry.imports.findings import MOST_WORDS_ASKED_ABOUT, Findings, quoted
from registry.imports.reading.bouts import BoutRow, Person
from registry.matching.names import names_alike
from registry.models.search_columns import search_key

_ONE_PERSON = "one_person"


def without_shared_ids(bouts: list[BoutRow], findings: Findings) -> list[BoutRow]:
    """Return the bouts without such ids, so that their people are told apart by name."""
    bearers: defaultdict[str, dict[Person, int]] = defaultdict(dict)
    on_both_sides = set()
    for bout in bouts:
        for person in (bout.fighter, bout.opponent):
            if person.ref:
                bearers[person.ref].setdefault(person, bout.line)
        if bout.fighter.ref == bout.opponent.ref:
            on_both_sides.add(bout.fighter.ref)
    shared = [ref for ref, people in bearers.items() if _are_several(ref, list(people), ref in on_both_sides)]
    no_ids = {
        ref
        for number, ref in enumerate(shared)
        if _is_no_id(ref, bearers[ref], findings, may_ask=number < MOST_WORDS_ASKED_ABOUT)
    }

    def named(person: Person) -> Person:
        return Person(person.name) if person.ref in no_ids else person

    return (
        [b._replace(fighter=named(b.fighter), opponent=named(b.opponent)) for b in bouts] if no_ids else bouts
    )


def _are_several(ref: str, people: list[Person], is_on_both_sides: bool) -> bool:
    if len(people) == 1:
        return False
    first, *others = dict.fromkeys(search_key(person.name) for person in people)
    stands_for_unknown = is_on_both_sides or ref.startswith("-") or not ref.strip("0")
    return any(stands_for_unknown or not names_alike(first, other) for other in others)


def _is_no_id(ref: str, lines: dict[Person, int], findings: Findings, *, may_ask: bool) -> bool:
    first, second, *_others = lines
    about = {"id": quoted(ref), "count": len(lines), "first": first.name, "second": second.name}
    situation = _("The id %(id)s is given to %(count)d names, such as %(first)s and %(second)s.") % about
    key, answer = f"id:{ref}", ""
    if may_ask or key in findings.answers:
        choices = {"no_id": _("Different people"), _ONE_PERSON: _("One person under several names")}
        answer = findings.ask(
            key, f"{situation} {_('Who are they?')}", choices, lines[second], required=False
        )
    if not answer:
        findings.warn(lines[second], f"{situation} {_('It is ignored, and they are told apart by name.')}")
    return answer != _ONE_PERSON
