"""Each game's views, choices and actions as named parts of the OpenAPI schema."""

from typing import Any

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.hosted import GAMES

_PARTS = ("view", "choices", "action")


def _name(game: str, part: str) -> str:
    return f"{game.title()}{part.title()}"


def any_games(part: str) -> dict[str, Any]:
    return {"anyOf": [{"$ref": f"#/components/schemas/{_name(game, part)}"} for game in GAMES]}


@extend_schema_field(any_games("action"))
class ActionField(serializers.JSONField):
    pass


@extend_schema_field(any_games("choices"))
class ChoicesField(serializers.JSONField):
    pass


@extend_schema_field(any_games("view"))
class ViewField(serializers.JSONField):
    pass


def add_game_shapes(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """A post-processing hook for drf-spectacular."""
    for key, game in GAMES.items():
        for part in _PARTS:
            shape = resolve_type_hint(getattr(game.shapes, part))  # type: ignore[no-untyped-call]
            result["components"]["schemas"][_name(key, part)] = _any_of(shape)
    return result


def _any_of(schema: Any) -> Any:
    """A union's members may overlap, as two actions with only optional fields do, which `oneOf` forbids."""
    if isinstance(schema, dict):
        return {"anyOf" if key == "oneOf" else key: _any_of(value) for key, value in schema.items()}
    return [_any_of(item) for item in schema] if isinstance(schema, list) else schema
