"""Lists are measured before they are validated, and a reply lists only the first errors."""

import json
import unicodedata

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from rest_framework import serializers

from common.api.reference import openapi
from common.errors import Refused
from games.text import normalized
from tests.support.memory_cap import memory_cap


def check_deck(api, **body):
    return api().generic(
        "POST",
        "/api/v1/decks/check/",
        json.dumps(body, separators=",:", ensure_ascii=False),
        "application/json",
    )


@memory_cap(100)
def test_a_third_of_a_million_cards_get_one_error(api):
    reply = check_deck(api, cards=[{}] * 330_000)
    assert reply.json()["fields"] == {"cards": ["Ensure this field has no more than 300 elements."]}


def test_a_reply_lists_fifty_errors_and_counts_the_rest(api):
    error = check_deck(api, cards=[{}] * 300).json()
    assert list(error["fields"]) == [f"cards.{number}.id" for number in range(50)]
    assert error["detail"].endswith("There are 250 more errors.")


@memory_cap(100)
def test_a_deck_list_of_combining_marks_is_never_put_in_order_whole(api, monkeypatch):
    normalize, lengths = unicodedata.normalize, []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    reply = check_deck(api, list="a" + "\u0301\u0316" * 24_000)
    assert reply.json()["problems"][0]["code"] == "unknown_card"
    assert max(lengths) <= 500


@given(st.text("ae \u0301\u0316ก\u0e48\u0e38\u1100\u1161ﬁ", max_size=25), st.sampled_from(["NFC", "NFKD"]))
def test_long_ordinary_text_is_normalised_as_unicode_says(word, form):
    text = f"{word}x" * 600
    assert normalized(form, text) == unicodedata.normalize(form, text)


def parts_of(schema, path, schemas):
    """Yield the schema and all those inside it, each with its path."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    if schema.get("readOnly"):
        return
    yield path, schema
    inner = [*schema.get("allOf", ()), *schema.get("oneOf", ()), *filter(None, [schema.get("items")])]
    for part in inner:
        yield from parts_of(part, path, schemas)
    for name, part in schema.get("properties", {}).items():
        # A game's own rules check its actions, which no serializer looks into.
        if name != "action":
            yield from parts_of(part, f"{path} {name}", schemas)


def test_every_list_in_a_request_has_a_limit():
    schemas = openapi()["components"]["schemas"]
    limits = {
        path: part.get("maxItems") or part.get("maxProperties")
        for route, methods in openapi()["paths"].items()
        for operation in methods.values()
        for body in operation.get("requestBody", {}).get("content", {}).values()
        for path, part in parts_of(body["schema"], route, schemas)
        if part.get("type") == "array" or part.get("additionalProperties")
    }
    assert limits["/api/v1/decks/check/ cards"] == 300
    assert [path for path, limit in limits.items() if not limit] == []


def family_of(kind):
    return {kind}.union(*map(family_of, kind.__subclasses__()))


def test_every_serializer_refuses_a_list_past_its_limit_without_looking_at_the_items():
    openapi()  # This imports every serializer.
    fields = [
        field
        for kind in family_of(serializers.Serializer)
        for field in getattr(kind, "_declared_fields", {}).values()
    ]
    fields += [field.child for field in fields if hasattr(field, "child")]
    limited = [field for field in fields if hasattr(field, "child") and getattr(field, "max_length", None)]
    assert len(limited) > 15
    for field in limited:
        # No field takes null as an item, so one that looked would complain of that.
        with pytest.raises((serializers.ValidationError, Refused), match=r"no more than|or fewer"):
            field.run_validation([None] * (field.max_length + 1))


def test_a_form_with_too_many_values_is_refused_before_it_is_read(client, reviewer):
    client.force_login(reviewer)
    assert client.get(reverse("admin:registry_doubles"), {"entry": [1] * 1001}).status_code == 400
