"""What a version offers to programs, as sets of short facts, so that a removal is a missing fact."""

from functools import reduce
from operator import getitem

from celery import current_app
from django.core.management import get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

from common.commands import Command

REQUIRES = " requires "


def api_schema():
    return SchemaGenerator().get_schema(public=True)


def api_breaks(old, new):
    """What the old schema had and the new one lacks, and what a request must now send that it need not."""
    before, now = _api_facts(old), _api_facts(new)
    gone = [fact for fact in before - now if REQUIRES not in fact]
    demanded = [fact for fact in now - before if REQUIRES in fact and fact.partition(REQUIRES)[0] in before]
    return sorted([*(f"gone: {fact}" for fact in gone), *(f"new: {fact}" for fact in demanded)])


def _api_facts(schema):
    facts = set()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {path}"
            facts |= {call, f"{call} is named {operation['operationId']}"}
            for parameter in operation.get("parameters", []):
                facts.update(_shape(schema, f"{call} ?{parameter['name']}", parameter["schema"], sent=True))
                if parameter.get("required"):
                    facts.add(f"{call}{REQUIRES}?{parameter['name']}")
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                facts.update(_shape(schema, f"{call} takes {kind}", body["schema"], sent=True))
            for status, reply in operation["responses"].items():
                facts.add(f"{call} gives {status}")
                for kind, body in _followed(schema, reply).get("content", {}).items():
                    facts.update(_shape(schema, f"{call} gives {status} {kind}", body["schema"], sent=False))
    return facts


def _followed(schema, part):
    return reduce(getitem, part["$ref"].split("/")[1:], schema) if "$ref" in part else part


def _shape(schema, place, shape, *, sent, inside=()):
    if reference := shape.get("$ref"):
        if reference not in inside:
            yield from _shape(schema, place, _followed(schema, shape), sent=sent, inside=(*inside, reference))
        return
    yield place
    if "type" in shape:
        yield f"{place} is {shape['type']}"
    yield from (f"{place} may be {value!r}" for value in shape.get("enum", []))
    for name in shape.get("required", []):
        yield f"{place}{REQUIRES}{name}" if sent else f"{place} always has {name}"
    parts = [(f"{place}.{name}", part) for name, part in shape.get("properties", {}).items()]
    parts += [(place, part) for key in ("allOf", "oneOf", "anyOf") for part in shape.get(key, [])]
    parts += [(f"{place}[]", shape[key]) for key in ("items", "additionalProperties") if key in shape]
    for where, part in parts:
        if isinstance(part, dict):
            yield from _shape(schema, where, part, sent=sent, inside=inside)


def commands():
    """Return our own commands, with their options and the values that those list."""
    facts = set()
    for name, app in get_commands().items():
        command = load_command_class(app, name)
        if not (isinstance(command, Command) or name == "serve"):
            continue
        for action in command.create_parser("ringside", name)._actions:
            for option in action.option_strings or [action.dest.upper()]:
                if option not in command.suppressed_base_arguments:
                    facts.add(f"ringside {name} {option}")
                    facts.update(f"ringside {name} {option} {value}" for value in action.choices or [])
    return facts


def tasks():
    """Return the names of our Celery tasks, which messages left in a broker by an older release hold."""
    current_app.loader.import_default_modules()
    return {name for name in current_app.tasks if not name.startswith(("celery.", "tests."))}
