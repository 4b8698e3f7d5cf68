"""Checks a JSON value against the TypedDicts that describe it, extra keys included."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

_fields = cache(get_type_hints)


def fits(value, shape):
    origin, arguments = get_origin(shape), get_args(shape)
    if shape is Any:
        return True
    if origin in (Union, UnionType):
        return any(fits(value, argument) for argument in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return isinstance(value, list) and all(fits(item, arguments[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, arguments[1]) for item in value.values())
    if is_typeddict(shape):
        fields = _fields(shape)
        return (
            isinstance(value, dict)
            and shape.__required_keys__ <= value.keys() <= fields.keys()
            and all(fits(item, fields[key]) for key, item in value.items())
        )
    if issubclass(shape, Enum):
        return value in list(shape)
    assert shape in (str, int, bool, NoneType), f"{shape} is not JSON"
    return type(value) is shape
