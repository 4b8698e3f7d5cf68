"""The conventions that hold throughout the API, read from its schema."""

import io
import json
import re
from collections import defaultdict

import pytest
from django.core.management import call_command

from common.api.reference import openapi


@pytest.fixture(scope="module")
def operations():
    return {
        f"{method.upper()} {path}": operation
        for path, methods in openapi()["paths"].items()
        for method, operation in methods.items()
    }


def breaking(operations, convention):
    return [name for name, operation in operations.items() if not convention(name, operation)]


def test_the_schema_is_valid_has_no_warnings_and_is_the_one_served(client):
    out = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", "--format", "openapi-json", stdout=out)
    schema = json.loads(out.getvalue())

    assert "TradingView" in schema["components"]["schemas"]
    assert client.get("/api/v1/schema/").json() == schema


def test_every_operation_has_a_listed_group_a_short_summary_and_a_plain_id(operations):
    groups = [[tag["name"]] for tag in openapi()["tags"]]

    assert breaking(operations, lambda _, each: each["tags"] in groups) == []
    assert breaking(operations, lambda _, each: 0 < len(each["summary"]) <= 100) == []
    assert breaking(operations, lambda _, each: each["operationId"].isalpha()) == []


def test_every_path_is_lower_case_words_and_ends_in_a_slash(operations):
    assert breaking(operations, lambda name, _: re.fullmatch(r"\w+ /api/v1/(([a-z-]+|{\w+})/)+", name)) == []


def test_every_list_is_paged_and_can_be_filtered(operations):
    lists = {name: each for name, each in operations.items() if each["operationId"].endswith("List")}

    def is_paged_and_filtered(name, operation):
        asked = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
        return asked > {"page", "page_size"}

    assert len(lists) > 25
    assert breaking(lists, is_paged_and_filtered) == []


def test_posting_to_a_list_answers_201_and_deleting_204(operations):
    def successes(operation):
        return [status for status in operation["responses"] if status < "300"]

    creating = {name: each for name, each in operations.items() if each["operationId"].endswith("Create")}
    deleting = {name: each for name, each in operations.items() if name.startswith("DELETE")}

    assert breaking(creating, lambda _, each: successes(each) == ["201"]) == []
    assert breaking(deleting, lambda _, each: successes(each) == ["204"]) == []


def test_a_choice_that_is_not_made_is_null_in_a_reply_and_never_blank():
    shapes = openapi()["components"]["schemas"]
    replies = {name: shape for name, shape in shapes.items() if not name.endswith("Request")}

    assert [name for name, shape in replies.items() if "/BlankEnum" in str(shape)] == []


def test_one_thing_is_not_described_in_the_words_of_its_list(operations):
    lists = {each["summary"] for each in operations.values() if each["operationId"].endswith("List")}

    assert (
        breaking(operations, lambda name, each: not (name.endswith("}/") and each["summary"] in lists)) == []
    )


def test_a_yes_or_no_in_a_reply_is_named_without_is():
    shapes = openapi()["components"]["schemas"]
    replies = {name: shape for name, shape in shapes.items() if not name.endswith("Request")}
    fields = [f"{name}.{field}" for name, shape in replies.items() for field in shape.get("properties", ())]

    assert [field for field in fields if ".is_" in field] == []


def test_a_thing_has_the_same_path_parameter_in_all_its_routes(operations):
    parameters = defaultdict(set)
    for name in operations:
        if found := re.match(r"\w+ /api/v1/([a-z-]+)/{(\w+)}", name):
            parameters[found[1]].add(found[2])

    assert parameters["webhooks"] == {"id"}
    assert {thing: names for thing, names in parameters.items() if len(names) > 1} == {}
