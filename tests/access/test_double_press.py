"""Sending any form twice has one effect. The forms come from `rules/`, so a new one is tested too."""

from dataclasses import replace

import pytest

from tests.access.rules import RULES

POSTS = [
    rule for rule in RULES if rule.method == "POST" and rule.allowed and not rule.path.startswith("/api/")
]


def faults_of_pressing_twice(walker, rules, page):
    for rule in rules:
        pressed = replace(
            rule, body=walker.fill(rule.body) | page if isinstance(rule.body, str) else rule.body | page
        )
        first, second, written = walker.send_twice(pressed, next(iter(rule.allowed)))
        if written:
            yield f"{rule.path} wrote to {sorted(written)} again"
        if first.status_code != second.status_code:
            yield f"{rule.path} answered {first.status_code}, and then {second.status_code}"
        elif first.get("Location") != second.get("Location"):
            yield f"{rule.path} answered {first.status_code} to another address the second time"


@pytest.mark.sqlite
@pytest.mark.slow
def test_every_form_that_is_pressed_twice_has_one_effect_and_the_same_reply(walker):
    assert len(POSTS) > 80
    assert list(faults_of_pressing_twice(walker, POSTS, {"csrfmiddlewaretoken": "one page's token"})) == []

    # Two requests that do not say that they come from one page are two, so the walk can see a second effect.
    some = [rule for rule in POSTS if rule.path in ("/decks/new/", "/decks/{published_deck}/delete/")]
    assert list(faults_of_pressing_twice(walker, some, {})) == [
        "/decks/new/ wrote to ['decks_deck', 'decks_deckversion'] again",
        "/decks/new/ answered 302 to another address the second time",
        "/decks/{published_deck}/delete/ answered 302, and then 404",
    ]
