"""schemathesis finds no server error, and no reply that breaks the schema.

Ids made up at random would reach little but "not found". So each operation starts from its requests in
`rules/`, which are known to work, and what is generated replaces some or all of their fields.
FUZZ_EXAMPLES and FUZZ_SEED give a longer run, or another.
"""

import os
import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain, product
from random import Random
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import pytest
import schemathesis
from django.core import signals
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from django.urls import is_valid_path
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from common.api.reference import openapi
from tests.access.rule import Who
from tests.access.rules import RULES
from tests.support.photos import plain_photo

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 4)), int(os.environ.get("FUZZ_SEED", 1))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# What SQLite and PostgreSQL take differently, and what seldom comes up by chance.
AWKWARD = ["\0", "\ud800", "", "²", "ß" * 80, "9" * 5000, "9999-12-31T23:59:59-23:00", "0001-01-01"]
AWKWARD += [-1, 0, 2**15, 2**31, 10**18 - 1, 10**40, 1e308, True, None, [], [[]], [2**63], {"": None}]
# The site's ids are small, so one of these is often another real thing, in another state.
OTHER_IDS = [*range(1, 9), 0, 2**31, 10**18 - 1, 10**40]


class Fuzzer:
    def __init__(self, walker):
        self.walker, self.faults, self.statuses = walker, {}, defaultdict(set)
        self.schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
        self.schema.config.generation.update(with_security_parameters=False)
        self.operations = [each.ok() for each in self.schema.get_all_operations()]
        self.rules = defaultdict(list)
        for rule in RULES:
            found = self.schema.find_operation_by_path(rule.method, urlsplit(walker.fill(rule.path)).path)
            if found:
                self.rules[found.label].append(rule)

    def fuzz(self, operation):
        chance, rules = Random(f"{SEED} {operation.label}"), self.rules[operation.label]
        for rule in rules:
            self._send(operation, rule, next(iter(rule.allowed)), self._known(operation, rule))
        for vary in self._variations(operation, chance):
            rule = chance.choice(rules)
            who = chance.choice(list(rule.allowed if chance.random() < 0.85 else Who))
            self._send(operation, rule, who, vary(self._known(operation, rule)))

    def _known(self, operation, rule):
        address, body = urlsplit(self.walker.fill(rule.path)), self.walker.fill(rule.body)
        ids = re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", operation.path), address.path).groupdict()
        request = {"path_parameters": ids, "query": dict(parse_qsl(address.query))}
        if "file" in body:
            return request | {"body": body | {"file": plain_photo()}, "media_type": "multipart/form-data"}
        return request | ({"body": body, "media_type": "application/json"} if operation.body else {})

    def _variations(self, operation, chance):
        """Yield functions that each alter a known request."""
        known = self._known(operation, self.rules[operation.label][0])
        for mode in GenerationMode if operation.body or operation.query else ():
            for case in _generated(operation.as_strategy(mode, path_parameters=known["path_parameters"])):
                yield lambda known, case=case: _mixed(known, case, chance)
        changes = [
            *product(["path_parameters"], known["path_parameters"], OTHER_IDS),
            *product(["query"], [each.name for each in operation.query], map(_as_text, AWKWARD)),
            *product(["body"], _body_fields(operation), AWKWARD),
        ]
        for part, name, value in chance.sample(changes, min(len(changes), 3 * EXAMPLES)):
            yield lambda known, part=part, change={name: value}: known | {part: known[part] | change}

    def _send(self, operation, rule, who, request):
        case = operation.Case(**request)
        cache.clear()
        with transaction.atomic():
            reply = case.call(headers=self.walker.token_header(rule, who))
            transaction.set_rollback(True)
        self.statuses[operation.label].add(reply.status_code)
        try:
            case.validate_response(reply, checks=CHECKS)
        except FailureGroup as failures:
            for failure in failures.exceptions:
                fault = f"{failure.message[:300]} as {who.name} with {ascii(request)[:300]}"
                self.faults.setdefault(f"{operation.label}: {failure.title}", fault)


def _generated(strategy):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def keep(case):
        cases.append(case)

    keep()
    return cases


def _mixed(known, case, chance):
    request = known | {"query": known["query"] | (case.query or {})}
    if "body" not in known:
        return request
    if isinstance(case.body, dict) and case.media_type == known["media_type"] and chance.random() < 0.6:
        return request | {
            "body": known["body"] | dict(each for each in case.body.items() if chance.random() < 0.5)
        }
    return request | {"body": case.body, "media_type": case.media_type}


def _body_fields(operation):
    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    return list(openapi()["components"]["schemas"][name].get("properties", ())) if name else []


def _as_text(value):
    return str(value).encode(errors="surrogatepass")


@pytest.fixture
def fuzzer(walker):
    # As Django's test client does, or a request would close the connection that holds the test's data.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield Fuzzer(walker)
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
@pytest.mark.timeout(200 * EXAMPLES)
def test_no_request_causes_a_server_error_or_a_reply_that_breaks_the_schema(fuzzer):
    for operation in fuzzer.operations:
        fuzzer.fuzz(operation)

    assert not fuzzer.faults, "\n\n".join(f"{where}\n{fault}" for where, fault in fuzzer.faults.items())
    assert [each.label for each in fuzzer.operations if min(fuzzer.statuses[each.label]) >= 300] == []


def spoiled(rule):
    """Yield the rule's request, with each id and then each field in turn made awkward."""
    for value in ("\0", "²", "9" * 30):
        for name in re.findall(r"{\w+}", rule.path):
            yield replace(rule, path=rule.path.replace(name, quote(value)))
        for name in rule.body if isinstance(rule.body, dict) else ():
            yield replace(rule, body=rule.body | {name: value})


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_no_awkward_id_or_field_causes_a_server_error_on_a_page(walker):
    pages = (rule for rule in RULES if rule.allowed and not rule.path.startswith("/api/"))
    routed, unrouted = [], {}
    for each in chain.from_iterable(map(spoiled, pages)):
        if is_valid_path(unquote(urlsplit(walker.fill(each.path)).path)):
            routed.append(each)
        else:  # No view sees these, so one of each method and spoiled id stands for the rest.
            unrouted[each.method, *re.findall(r"%\w\w|9{30}", each.path)] = each

    failed = [
        f"{each.method} {each.path} {each.body!a}"
        for each in (*routed, *unrouted.values())
        if walker.send(each, next(iter(each.allowed))).status >= 500
    ]

    assert not failed, "\n".join(failed)
