"""Each game's views, choices, actions and reviews as named parts of the OpenAPI schema.

Every object has a name of its own, from which a generated client makes one class.
"""

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from drf_spectacular.plumbing import build_array_type, build_object_type, get_doc, resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.hosted import GAMES

_PARTS = ("view", "choices", "action", "review")

Shape = dict[str, Any]


def _name(game: str, part: str) -> str:
    return f"{game.title()}{part.title()}"


def _reference(name: str) -> Shape:
    return {"$ref": f"#/components/schemas/{name}"}


def any_game_schema(part: str) -> Shape:
    """Return the schema that accepts any game's "view", "choices", "action" or "review"."""
    hints = {key: hint for key, game in GAMES.items() if (hint := getattr(game.shapes, part))}
    # A generated client takes the first shape that fits, and one that requires no field fits anything.
    games = sorted(hints, key=lambda game: _requires_nothing(hints[game]))
    return {"anyOf": [_reference(_name(game, part)) for game in games]}


def _requires_nothing(hint: Any) -> bool:
    return any(not member.__required_keys__ for member in get_args(hint) or [hint])


@extend_schema_field(any_game_schema("action"))
class ActionField(serializers.JSONField):
    pass


@extend_schema_field(any_game_schema("choices"))
class ChoicesField(serializers.JSONField):
    pass


@extend_schema_field(any_game_schema("view"))
class ViewField(serializers.JSONField):
    pass


@extend_schema_field(any_game_schema("review"))
class ReviewField(serializers.JSONField):
    pass


def add_game_shapes(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Add every game's shapes to the schema, as a post-processing hook for drf-spectacular."""
    for key, game in GAMES.items():
        shapes = _SchemaBuilder(key, result["components"]["schemas"])
        for part in _PARTS:
            if hint := getattr(game.shapes, part):
                shapes.add(_name(key, part), shapes.object(hint) if is_typeddict(hint) else shapes.of(hint))
    return result


@dataclass(frozen=True)
class _SchemaBuilder:
    """Turns one game's type hints into named schemas, where drf-spectacular would repeat each in place."""

    game: str
    components: dict[str, Shape]

    def add(self, name: str, shape: Shape) -> None:
        if self.components.setdefault(name, shape) != shape:
            raise ValueError(f"Two shapes in the API are both called {name}.")

    def object(self, hint: Any) -> Shape:
        fields = {name: self.of(field) for name, field in get_type_hints(hint).items()}
        shape: Shape = build_object_type(fields, hint.__required_keys__, get_doc(hint))
        return shape

    def of(self, hint: Any) -> Shape:
        if is_typeddict(hint):
            own_name = hint.__name__.removesuffix("Json")
            if own_name.lower().startswith(self.game):
                own_name = own_name[len(self.game) :]
            name = self.game.title() + own_name
            self.add(name, self.object(hint))
            return _reference(name)
        if get_origin(hint) is list:
            return build_array_type(self.of(*get_args(hint)))
        if get_origin(hint) in (Union, UnionType):
            return self._union(get_args(hint))
        shape: Shape = resolve_type_hint(hint)  # type: ignore[no-untyped-call]
        return shape

    def _union(self, members: tuple[Any, ...]) -> Shape:
        shapes = [self.of(member) for member in members if member is not NoneType]
        if len(shapes) > 1:
            # Members may overlap, as two actions with only optional fields do, which `oneOf` forbids.
            shape: Shape = {"anyOf": shapes}
        else:
            shape = {"allOf": shapes} if "$ref" in shapes[0] else shapes[0]
        if NoneType not in members:
            return shape
        return shape | {"nullable": True} | ({"enum": [*shape["enum"], None]} if "enum" in shape else {})
