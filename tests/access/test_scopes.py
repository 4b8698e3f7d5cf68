"""Every route of the API with a token of each scope, against the table here.

One token that has all the scopes which should not open a route stands for each of them.
"""

import json
import re
from functools import cache

import pytest

from accounts.scopes import Scope
from accounts.services.tokens import issue_token
from tests.access.rule import ORGANISER, OWNER, STAFF, STRANGER
from tests.access.rules import RULES, SECRETS
from tests.access.walk import Verdict

# The requests that each scope opens, as `METHOD path`. Every other is closed to it.
_NEWS = r"GET (me/|me/stream/|notifications/)"
_OWN_MATCHES = r"GET tournaments/(ID/matches/.*)?"
_COLLECTION = r"(packs|copies|binders|wants|trades|printed-codes|feed|following)/.*"
OPENS = {
    Scope.READ: [
        *(_NEWS, _OWN_MATCHES, f"GET {_COLLECTION}"),
        r"GET (?!.*/review/)(bouts|lesson|campaign|daily|decks|lab-runs)/.*",
    ],
    Scope.PLAY: [
        _NEWS,
        _OWN_MATCHES,
        r"GET decks/.*",
        r"\w+ (?!.*/void/)(bouts|queue|lesson|campaign|daily)/.*",
    ],
    Scope.DECKS: [_NEWS, r"\w+ (decks|lab-runs)/.*"],
    Scope.EVENTS: [_NEWS, r"GET decks/.*", r"\w+ (?!.*/(appoint|dismiss)/)(tournaments|leagues)/.*"],
    Scope.COLLECT: [_NEWS, rf"\w+ {_COLLECTION}", r"\w+ \w+/ID/follow/"],
}
# Whoever reads one of these can act as somebody else.
KEYS = ["{guest_key}", "{league_key}", "{league_key}", "{roster_code}"]
API_RULES = [rule for rule in RULES if rule.path.startswith("/api/") and rule.allowed & ~STRANGER]


def scopes_that_open(rule):
    path = re.sub(r"\{\w+\}", "ID", rule.path.removeprefix("/api/v1/").partition("?")[0])
    return [
        scope for scope in Scope if any(re.fullmatch(each, f"{rule.method} {path}") for each in OPENS[scope])
    ]


def caller_for(rule):
    """Return the one who is likeliest to be shown something private there."""
    is_event = rule.path.startswith(("/api/v1/tournaments/", "/api/v1/leagues/"))
    likeliest = ORGANISER if is_event else OWNER
    return likeliest if likeliest in rule.allowed else list(rule.allowed)[-1]


def faults_outside_scope(walker, rule, outcome):
    if outcome.changed:
        yield f"changed {outcome.changed}"
    if rule.method == "GET" and STRANGER in rule.allowed:
        if outcome.verdict is not Verdict.WORKED:
            yield "was refused what a visitor may read"
    elif not (outcome.status == 404 and rule.method == "GET") and '"out_of_scope"' not in outcome.text:
        yield f"was answered {outcome.status}"
    yield from (
        f"was shown {each}" for each in SECRETS if each not in rule.path and walker.fill(each) in outcome.text
    )


def faults_inside_scope(walker, scope, outcome):
    if outcome.verdict is not Verdict.WORKED:
        yield f"was answered {outcome.status}"
    if scope is not Scope.EVENTS:
        yield from (f"was shown {key}" for key in KEYS if walker.fill(key) in outcome.text)


@pytest.mark.sqlite
@pytest.mark.slow
def test_each_scope_opens_its_own_routes_and_no_others(walker):
    @cache
    def token(account, *scopes):
        return issue_token(walker.site.users[account], scopes=scopes)

    def send(rule, *scopes):
        who = caller_for(rule)
        account = rule.owner if who is OWNER else who.name.lower()
        walker.tokens[account] = token(account, *scopes)
        return walker.send(rule, who)

    faults = []
    for rule in API_RULES:
        request, opening = f"{rule.method} {rule.path}", scopes_that_open(rule)
        if others := [scope.value for scope in Scope if scope not in opening]:
            found = faults_outside_scope(walker, rule, send(rule, *others))
            faults += [f"{request} with {others} {fault}" for fault in found]
        for scope in opening:
            found = faults_inside_scope(walker, scope, send(rule, scope))
            faults += [f"{request} with {scope} {fault}" for fault in found]

    assert not faults, "\n".join(faults)
    # The keys are there to be found.
    entries = next(rule for rule in API_RULES if rule.path.endswith("{event_ahead}/entries/"))
    assert any(row["link"] for row in json.loads(send(entries, Scope.EVENTS).text)["results"])


def test_no_scope_opens_what_only_staff_may_do_or_lets_a_reader_write():
    assert [rule.path for rule in API_RULES if rule.allowed in STAFF and scopes_that_open(rule)] == []
    writing = [rule for rule in API_RULES if rule.method != "GET" or rule.writes]
    assert [rule.path for rule in writing if Scope.READ in scopes_that_open(rule)] == []
