"""Every route, by every method, as every kind of person, against the tables in `rules/`.

A new route fails here until a table has a line for it. The very same request must work for those allowed
and be refused to the rest, so a wrong id or a bad body cannot pass for a refusal.

CI runs it on SQLite, and the other walks take each route to PostgreSQL.
"""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, resolve

from tests.access.rule import ADMIN, NOBODY, OWNER, PLAYER, SUSPENDED, Who, get, post
from tests.access.rules import RULES, SECRETS
from tests.access.walk import Verdict

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
# The views of Django's admin and of allauth take a method that they have no use for as a GET.
LENIENT = ("/admin/", "/accounts/")


def all_routes(patterns, prefix=""):
    for each in patterns:
        route = URLResolver._join_route(prefix, str(each.pattern))
        yield from all_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def part_of(route):
    first = route.partition("/")[0]
    return first if first in ("api", "admin") else "pages"


def fault_in(rule, who, outcome):
    if outcome.status >= 500:
        return "failed"
    if outcome.may_be_framed and not rule.path.startswith("/embed/"):
        return "may be framed"
    if who is SUSPENDED:
        rule = rule.for_suspended()
    if who in rule.allowed:
        if outcome.verdict is not Verdict.WORKED:
            return f"is allowed, but {outcome.verdict.value}"
        writes = rule.method != "GET" if rule.writes is None else rule.writes
        changed = outcome.changed if writes else outcome.changed - {"django_session"}
        return "" if bool(changed) == writes else f"worked, and changed {changed or 'nothing'}"
    if outcome.changed:
        return f"is not allowed, but changed {outcome.changed}"
    if who in rule.moot:
        return ""
    if outcome.verdict is not Verdict.REFUSED:
        return f"is not allowed, but {outcome.verdict.value}"
    # Nobody's success vouches for the ids here, so "not found" proves nothing.
    return "was not found" if rule.allowed is NOBODY and outcome.status == 404 and not rule.moot else ""


def faults_in(walker, rule):
    for who in Who:
        outcome = walker.send_once(rule, who)
        faults = [fault_in(rule, who, outcome)]
        for secret, keepers in SECRETS.items():
            if walker.fill(secret) in outcome.text and secret not in rule.path:
                faults.append("" if who in keepers else f"shows {secret}")
        for fault in filter(None, faults):
            yield f"{rule.method} {rule.path} as {who.name} {fault} ({outcome.status})"


def faults_by_other_methods(walker, rules):
    """A route must not answer to a method that has no rule."""
    rule = rules[0]
    is_lenient = rule.path.startswith(LENIENT)
    for method in METHODS - {each.method for each in rules}:
        other = replace(rule, method=method)
        if walker.send(other, [ADMIN, *rule.allowed][-1]).status == 405:
            continue
        if not is_lenient:
            yield f"{method} {rule.path} has no rule"
            continue
        for who in Who:
            outcome = walker.send(other, who)
            own = rule.for_suspended() if who is SUSPENDED else rule
            let_in = who not in own.allowed | own.moot and outcome.verdict is Verdict.WORKED
            if let_in or outcome.changed or outcome.status >= 500:
                yield f"{method} {rule.path} has no rule, and does something for {who.name}"


@pytest.mark.sqlite
@pytest.mark.timeout(900)
@pytest.mark.slow
@pytest.mark.parametrize("part", ["api", "admin", "pages"])
def test_every_route_has_a_rule_and_keeps_to_it(walker, part):
    by_route = {route: [] for route in all_routes(get_resolver().url_patterns)}
    for rule in RULES:
        by_route[resolve(urlsplit(walker.fill(rule.path)).path).route].append(rule)
    in_part = {route: rules for route, rules in by_route.items() if part_of(route) == part}
    faults = []

    for route, rules in in_part.items():
        faults += faults_by_other_methods(walker, rules) if rules else [f"{route} has no rule"]
        for rule in rules:
            faults += faults_in(walker, rule)

    assert in_part
    assert not faults, "\n".join(faults)


@pytest.mark.sqlite
@pytest.mark.timeout(900)
@pytest.mark.slow
def test_each_secret_that_the_walk_looks_for_is_shown_to_somebody_who_may_see_it(walker):
    def is_shown(secret, keepers):
        asked = ((rule, who) for rule in RULES if secret not in rule.path for who in keepers & rule.allowed)
        return any(walker.fill(secret) in walker.send_once(rule, who).text for rule, who in asked)

    assert [secret for secret, keepers in SECRETS.items() if keepers and not is_shown(secret, keepers)] == []


def test_every_action_in_the_admin_has_a_rule(administrator):
    request = RequestFactory().get("/")
    request.user = administrator
    offered = {
        (f"/admin/{model._meta.app_label}/{model._meta.model_name}/", action)
        for model, model_admin in admin.site._registry.items()
        for action in model_admin.get_actions(request)
    }

    assert offered - {(rule.path, rule.body.get("action")) for rule in RULES if "admin" in rule.path} == set()


@pytest.mark.slow
def test_the_walk_catches_a_false_rule_and_a_request_that_proves_nothing(walker):
    false_rules = {
        "as PLAYER is not allowed, but worked": get("/decks/{published_deck}/", OWNER),
        "as PLAYER is not allowed, but changed": post("/api/v1/decks/{published_deck}/copy/", OWNER),
        "as PLAYER is allowed, but was refused": get("/decks/{deck}/", OWNER | PLAYER),
        "as OWNER is allowed, but was refused": post("/decks/999999/delete/", OWNER),
        "as OWNER is allowed, but neither": post("/api/v1/decks/{deck}/cards/", OWNER),
        "as ADMIN was not found": post("/api/v1/decks/999999/copy/", NOBODY),
    }

    for expected, rule in false_rules.items():
        assert expected in "\n".join(faults_in(walker, rule))
